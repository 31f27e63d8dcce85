// Choosing which columns are clustered.

import { h, refill } from "./dom.js";

/** `onChange` is given the columns, or undefined for the ones that were guessed. */
export function createColumns(onChange) {
  const list = h("div.columns");
  const element = h("fieldset.control", {}, h("legend", {}, "Columns to cluster"), list);

  function show({ columns, fields, guessedFields }, settings) {
    const chosen = settings.fields ?? guessedFields ?? fields;
    const examples = new Map(columns.map(({ name, example }) => [name, example]));
    const names = [...new Set([...(guessedFields ?? []), ...examples.keys(), ...chosen])];
    const toggle = (name) => {
      const toggled = names.filter((each) => chosen.includes(each) !== (each === name));
      onChange(JSON.stringify(toggled) === JSON.stringify(guessedFields) ? undefined : toggled);
    };
    const row = (name) =>
      h(
        "label",
        {},
        h("input", {
          type: "checkbox",
          "aria-label": name,
          "data-focus": name,
          checked: chosen.includes(name),
          onclick: (event) => (chosen.length === 1 && chosen[0] === name ? event.preventDefault() : toggle(name)),
        }),
        h("bdi", {}, name),
        h("span", { dir: "auto" }, examples.get(name)),
      );
    refill(list, names.map(row));
    element.classList.toggle("changed", "fields" in settings);
  }

  return { element, show };
}
