// Renaming a topic where its label stands.

import { h } from "./dom.js";

/** Puts a field in the place of a label. Enter, or leaving the field, keeps the new name, and Escape the old. */
export function renameInPlace(label, onRename) {
  const focused = document.activeElement;
  const old = label.textContent;
  const stop = (event) => event.stopPropagation();
  const onkeydown = (event) => {
    stop(event);
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Escape") field.value = old;
    field.blur();
    focused.focus();
  };
  const onblur = () => {
    row.draggable = true;
    // A redraw may be taking the field away at this moment.
    queueMicrotask(() => field.replaceWith(label));
    if (field.value.trim() && field.value.trim() !== old) onRename(field.value.trim());
  };
  const attributes = { type: "text", dir: "auto", value: old, "aria-label": "Topic's name" };
  const field = h("input.name", { ...attributes, onkeydown, onblur, onclick: stop, ondblclick: stop });
  // Within an element that can be dragged, the mouse selects no text.
  const row = label.closest("[draggable]") ?? {};
  row.draggable = false;
  label.replaceWith(field);
  field.focus();
  field.select();
}
