// Ticking documents in the list, to move them to another topic.

import { h } from "./dom.js";
import { number } from "./format.js";
import { icon, tool } from "./icons.js";

/** `onMove` is given the positions, and `onClear` is told when the bar goes. */
export function createTicking({ onMove, onClear }) {
  const ticked = new Set();
  const boxes = new Map();
  let listed = [];
  const count = h("span");
  const all = h("button.link", { onclick: tickAll });
  const element = h(
    "div.selection",
    { hidden: true },
    count,
    all,
    h("button.primary", { title: "Move the ticked documents (M)", onclick: () => move() }, icon("move"), "Move to…"),
    tool("close", "Untick all", () => {
      start(listed);
      onClear();
    }),
  );

  function update() {
    element.hidden = !ticked.size;
    count.textContent = `${number(ticked.size)} ticked`;
    all.textContent = `Tick all ${number(listed.length)}`;
    for (const [position, box] of boxes) box.checked = ticked.has(position);
  }

  function toggle(position) {
    if (!ticked.delete(position)) ticked.add(position);
    update();
  }

  function tickAll() {
    for (const position of listed) ticked.add(position);
    update();
  }

  /** Moves the ticked documents, or else the one given. */
  function move(position) {
    onMove(ticked.size ? [...ticked] : [position]);
  }

  /** The card is the stop for the keyboard, which ticks it with Space. */
  function box(position, name) {
    const attributes = { type: "checkbox", tabindex: -1, "aria-label": `Tick ${name}`, checked: ticked.has(position) };
    boxes.set(position, h("input.tick", { ...attributes, onchange: () => toggle(position) }));
    return boxes.get(position);
  }

  /** Begins again, with nothing ticked. */
  function start(positions) {
    ticked.clear();
    update();
    if (positions !== listed) boxes.clear();
    listed = positions;
  }

  return { element, box, toggle, move, start };
}
