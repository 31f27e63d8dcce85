// Choosing which columns are clustered.

import { h, refill } from "./dom.js";
import { fieldsOf } from "./frames.js";
import { lineage } from "./topics.js";

const SAMPLE = 500;
const DEPTH = 4;

/** The dotted paths that lead to text, each with its first value. */
function columnsOf(records) {
  const examples = new Map();
  const visit = (value, path) => {
    if (Array.isArray(value)) for (const inner of value) visit(inner, path);
    else if (typeof value === "string" && value.trim() && !examples.has(path.join("."))) {
      examples.set(path.join("."), value.slice(0, 100));
    } else if (value && typeof value === "object" && !JSON.isRawJSON?.(value) && path.length < DEPTH) {
      for (const [key, inner] of Object.entries(value)) visit(inner, [...path, key]);
    }
  };
  for (let place = 0; place < records.length; place += Math.ceil(records.length / SAMPLE)) visit(records[place], []);
  return examples;
}

/** `onChange` is given the columns, or undefined for the ones that were guessed. */
export function createColumns(onChange) {
  const list = h("div.columns");
  const element = h("fieldset.control", {}, h("legend", {}, "Columns to cluster"), list);
  let known = {};

  function show(frame, settings) {
    const { records, layout } = lineage(frame)[0];
    const chosen = fieldsOf(frame, settings);
    if (known.records !== records) known = { records, examples: columnsOf(records) };
    const names = [...new Set([...layout.fields, ...known.examples.keys(), ...chosen])];
    const toggle = (name) => {
      const fields = names.filter((each) => chosen.includes(each) !== (each === name));
      onChange(JSON.stringify(fields) === JSON.stringify(layout.fields) ? undefined : fields);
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
        h("span", { dir: "auto" }, known.examples.get(name)),
      );
    refill(list, names.map(row));
    element.classList.toggle("changed", "fields" in settings);
  }

  return { element, show };
}
