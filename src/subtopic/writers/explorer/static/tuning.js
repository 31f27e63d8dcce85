// The panel of settings. The algorithm's controls are generated from its schema.

import { createColumns } from "./columns.js";
import { control } from "./controls.js";
import { fill, h, segmented } from "./dom.js";
import { icon } from "./icons.js";
import { copy } from "./notices.js";
import { algorithmOf, captionOf, isShared, optionValue, withAlgorithm, withOption } from "./options.js";
import { snippet } from "./snippets.js";

const UNSET = { algorithm: undefined, language: undefined, query: undefined, fields: undefined, options: undefined };

export function createTuning(catalogue, { state, tune, settled }, onClose) {
  const names = catalogue.algorithms.map(({ name }) => name);
  const algorithm = control("Algorithm", { enum: names, default: catalogue.default }, (name) =>
    tune(withAlgorithm(catalogue, state.wanted, name, state.frame.work.tunings)),
  );
  const languages = catalogue.languages.toSorted((a, b) => a.name.localeCompare(b.name));
  const captions = { "": "Detect", ...Object.fromEntries(languages.map(({ code, name }) => [code, name])) };
  const language = control("Language", { enum: Object.keys(captions), captions, default: "" }, (code) =>
    tune({ language: code || undefined }),
  );
  const query = control(
    "Query",
    { type: "string", default: "", description: "What was searched for. Its words alone never make a label." },
    (text, delay) => tune({ query: text === state.frame.query ? undefined : text }, delay),
  );
  const columns = createColumns((fields) => tune({ fields }));
  const [common, own, lists] = [h("div"), h("div"), h("div")];
  const onclick = () => {
    state.frame.work.tunings.clear();
    built = null; // Clears what was typed and never applied, too.
    tune(UNSET);
  };
  const reset = h("button.quiet", { onclick }, "Reset");
  const code = createCode(state, settled);
  const section = (heading, ...content) =>
    h("details", { open: true }, h("summary", {}, heading, icon("chevron")), content);
  const [finding, wording] = [section("Topics", algorithm.element, common, own), section("Words and labels", lists)];
  const element = h(
    "aside.pane.tuning",
    { id: "tuning", "aria-label": "Tuning", hidden: true, onkeydown: ({ key }) => key === "Escape" && onClose() },
    h(
      "header.pane-bar",
      {},
      h("h2", {}, "Tuning"),
      reset,
      h("button.quiet.square", { "aria-label": "Close tuning", onclick: onClose }, icon("close")),
    ),
    h("div.scroller", {}, finding, section("Texts", columns.element, language.element, query.element), wording),
    code.element,
  );
  let built = null;
  let controls = [];

  function build(chosen) {
    built = chosen;
    algorithm.element.querySelector("p").textContent = chosen.description;
    for (const group of [common, own, lists]) fill(group);
    controls = Object.entries(chosen.schema.properties).map(([name, schema]) => {
      const made = control(captionOf(name), { ...schema, keepsCommas: name === "preferred_labels" }, (value, delay) =>
        tune(withOption(catalogue, state.wanted, name, value), delay),
      );
      made.element.firstChild.title = name;
      (isShared(catalogue, name) ? (schema.type === "array" ? lists : common) : own).append(made.element);
      return [name, made];
    });
  }

  function update() {
    const { frame, wanted } = state;
    const chosen = algorithmOf(catalogue, wanted);
    if (chosen !== built) build(chosen);
    algorithm.set(chosen.name);
    for (const [name, made] of controls) made.set(optionValue(catalogue, wanted, name));
    columns.show(frame, wanted);
    language.set(wanted.language ?? "");
    query.set(wanted.query ?? frame.query);
    query.element.classList.toggle("changed", "query" in wanted);
    // Saved topics bring their own settings.
    for (const part of [finding, wording, language.element]) part.hidden = frame.isAssigned;
    query.element.hidden = Boolean(frame.origin.source) || frame.isAssigned;
    code.update();
  }

  function showColumns() {
    columns.element.closest("details").open = true;
    columns.element.querySelector("input").focus();
  }

  return { element, update, showColumns };
}

function createCode(state, settled) {
  let chosen = "python";
  const text = h("pre", { tabindex: 0, role: "group", "aria-label": "Settings as code" });
  const note = h("p");
  const languages = segmented("Copy as", { python: "Python", cli: "CLI", json: "JSON" }, (language) => {
    chosen = language;
    update();
  });
  const onclick = async () => (await settled()) && copy(text.textContent, "Settings copied");
  const button = h("button", { onclick }, icon("copy"), "Copy");

  function update() {
    const made = snippet(chosen, state.frame);
    languages.press(chosen);
    text.textContent = made.code;
    note.textContent = made.note;
  }

  const summary = h("summary", {}, "Copy as code", icon("chevron"));
  return { element: h("details.code", {}, summary, h("div", {}, languages.element, button), text, note), update };
}
