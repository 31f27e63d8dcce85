// A control for each kind of JSON Schema. Each has an `element`, and `set` to show a value.

import { h } from "./dom.js";
import { number } from "./format.js";

const TYPING = 300; // Milliseconds to wait for the next key or the slider's next step.
const WIDEST_SLIDER = 100;
let lastId = 0;

/** `onChange` is given the new value, and how long to wait before applying it. */
export function control(caption, schema, onChange) {
  const kind = schema.enum ? "choice" : [schema.type].flat()[0];
  const build = { choice, boolean, integer: numeric, number: numeric, string: text, array: lines }[kind];
  const id = `control-${++lastId}`;
  const { input, extra, read, write } = build(schema, onChange);
  input.id = id;
  input.setAttribute("aria-describedby", `${id}-help`);
  const element = h(
    `div.control.${kind}`,
    {},
    h("label", { for: id }, caption),
    input,
    extra,
    h("p", { id: `${id}-help` }, schema.description),
  );
  function set(value) {
    // Text that already means this value is left as it is being typed: "0." or a new, empty line.
    if (JSON.stringify(read()) !== JSON.stringify(value)) write(value);
    element.classList.toggle("changed", JSON.stringify(value) !== JSON.stringify(schema.default));
  }
  return { element, set };
}

function choice(schema, onChange) {
  const options = schema.enum.map((value) => h("option", { value }, schema.captions?.[value] ?? value));
  const input = h("select", { onchange: () => onChange(input.value) }, options);
  return { input, read: () => input.value, write: (value) => Object.assign(input, { value }) };
}

function boolean(_schema, onChange) {
  const input = h("input", { type: "checkbox", onchange: () => onChange(input.checked) });
  return { input, read: () => input.checked, write: (checked) => Object.assign(input, { checked }) };
}

function text(_schema, onChange) {
  const input = h("input", { type: "text", dir: "auto", oninput: () => onChange(input.value, TYPING) });
  return { input, read: () => input.value, write: (value) => Object.assign(input, { value }) };
}

// As on the command line, commas part the entries too, except in a pattern.
function lines({ keepsCommas }, onChange) {
  const entries = (line) => (keepsCommas || line.trim().startsWith("re:") ? line : line.split(/[,，、]/));
  const read = () =>
    input.value
      .split("\n")
      .flatMap(entries)
      .flatMap((entry) => entry.trim() || []);
  const oninput = () => onChange(read(), 2 * TYPING);
  const input = h("textarea", { rows: 1, dir: "auto", placeholder: "One on each line", spellcheck: "false", oninput });
  return { input, read, write: (entries) => Object.assign(input, { value: entries.join("\n") }) };
}

function numeric({ type, minimum: min, maximum: max, default: standard }, onChange) {
  const isWhole = [type].flat().includes("integer");
  const read = () => (input.value === "" ? standard : input.valueAsNumber);
  const write = (value) => {
    input.value = value ?? "";
    showFault(false);
    if (slider) slider.value = value;
  };
  const fault = h("p.fault", { role: "alert" });
  const showFault = (isBad) => {
    fault.textContent = isBad ? `Not applied. Type one number, from ${number(min)} to ${number(max)}.` : "";
    input.setAttribute("aria-invalid", isBad);
  };
  const ontype = () => {
    showFault(input.validity.badInput);
    if (input.validity.badInput) return;
    if (slider) slider.value = read();
    onChange(read(), TYPING);
  };
  const onslide = () => {
    write(slider.valueAsNumber);
    onChange(read(), TYPING);
  };
  const placeholder = standard ?? "auto";
  const input = h("input", { type: "number", min, max, step: isWhole ? 1 : "any", placeholder, oninput: ontype });
  // The number field serves the keyboard and screen readers.
  const range = { type: "range", min, max, step: isWhole ? 1 : 0.01, tabindex: -1, "aria-hidden": true };
  const slider = standard !== null && max - min <= WIDEST_SLIDER && h("input", { ...range, oninput: onslide });
  write(standard);
  return { input, extra: [slider, fault], read, write };
}
