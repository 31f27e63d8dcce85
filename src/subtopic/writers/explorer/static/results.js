// The page of a result: its toolbar, and below it the explorer or the comparison, and the tuning panel.

import { isShareable } from "./address.js";
import { createCompare } from "./compare.js";
import { emptyState, fill, h, refill, segmented } from "./dom.js";
import { createExplorer, summary } from "./explorer.js";
import { exportMenu, exportName, save } from "./exports.js";
import { duration } from "./format.js";
import { exported, subjectOf } from "./frames.js";
import { captioned } from "./icons.js";
import { copy, dropToast, sentence, toast } from "./notices.js";
import { captionOf, exactEntry, optionValue, withAlgorithm, withOption } from "./options.js";
import { lineage } from "./topics.js";
import { createTuning } from "./tuning.js";

/** `onReadAgain` is given the origin of a file whose sheet, header row or encoding is to be chosen. */
export function createResults(catalogue, session, onReadAgain) {
  const { state } = session;
  let isComparing = false;
  let shown = null;

  const explorer = createExplorer({ gather: session.gather, ban });
  const compare = createCompare(catalogue, (name) => {
    setMode("explore");
    session.tune(withAlgorithm(catalogue, state.wanted, name, state.frame.work.tunings));
  });
  const tuning = createTuning(catalogue, session, () => setTuning(false));
  const modes = segmented("View", { explore: "Explore", compare: "Compare" }, setMode);
  const button = (symbol, caption, attributes) => h("button", attributes, captioned(symbol, caption));
  const changes = h("span.changes");
  const tune = button("tune", "Tune", { "aria-expanded": false, onclick: () => setTuning(tuning.element.hidden) });
  tune.append(changes);
  const share = button("link", "Share", { onclick: onShare });
  const crumbs = h("h1.trail", { tabindex: -1 });
  const facts = h("p.summary");
  const nothing = h("div.pane.nothing");
  const actions = h("div.actions", {}, modes.element, tune, share, exportMenu(["csv", "json", "html"], onExport));
  const element = h(
    "main.results",
    {},
    h("header.toolbar", {}, h("div.subject", {}, h("nav", { "aria-label": "Breadcrumbs" }, crumbs), facts), actions),
    h("div.workspace", {}, nothing, explorer.element, compare.element, tuning.element),
  );

  function setMode(mode) {
    isComparing = mode === "compare";
    update();
  }

  function setTuning(isOpen) {
    tuning.element.hidden = !isOpen;
    tune.setAttribute("aria-expanded", isOpen);
    update();
    (isOpen ? tuning.element.querySelector("select") : tune).focus();
  }

  async function ban({ label }) {
    const banned = new Set([...optionValue(catalogue, state.wanted, "banned_labels"), exactEntry(label)]);
    if (await session.tune(withOption(catalogue, state.wanted, "banned_labels", [...banned]))) {
      toast(["Banned “", h("bdi", {}, label), "”"], h("button.link", { onclick: () => session.take(-1) }, "Undo"));
    }
  }

  async function onShare() {
    if (isShareable(await session.settled())) copy(location.href, "Link copied");
    else toast("No link was copied, as the last change wasn't applied.");
  }

  async function onExport(format) {
    await session.settled();
    const { frame } = state;
    const name = exportName(subjectOf(frame), format);
    toast("Exporting…");
    try {
      save(name, await exported(frame, format));
      toast(["Saved ", h("bdi", {}, name)]);
    } catch (error) {
      toast(`Nothing was exported. ${sentence(error.message)}`);
    }
  }

  function openNode(node) {
    setMode("explore");
    explorer.open(node);
  }

  function details(frame) {
    const link = (title, text, onclick) =>
      h("button.link", { title, "data-focus": title, onclick }, h("bdi", {}, text));
    const showColumns = () => {
      setTuning(true);
      tuning.showColumns();
    };
    const { origin, parent, fields, result, milliseconds } = frame;
    return [
      `${result.algorithm} in ${duration(milliseconds)}`,
      ["from ", link("Change the columns", fields.join(", "), showColumns)],
      origin.file &&
        !parent &&
        link("Choose the sheet, header row or encoding", "File options", () => onReadAgain(origin)),
    ];
  }

  function showFrame(frame) {
    const crumb = (each) =>
      each === frame
        ? h("bdi", { "aria-current": "page" }, each.name)
        : h("button", { onclick: () => session.visit(each) }, h("bdi", {}, each.name));
    fill(crumbs, lineage(frame).map(crumb));
    refill(facts, summary(frame, openNode, ...details(frame)));
    fill(
      nothing,
      frame.origin.source
        ? emptyState("The search found nothing", "Check the spelling, or try fewer or more general words.")
        : emptyState("There are no documents in it", "Open a file with a row or a line for each document."),
    );
    share.hidden = !isShareable(frame);
    explorer.show(frame.topics, frame.work.place, whyNoTopics(frame));
    // New documents start the reader at the top, but tuning leaves them where they are.
    if (frame.work !== shown?.work && !document.activeElement.matches("input")) crumbs.focus();
  }

  function update() {
    const { frame, wanted } = state;
    element.hidden = !frame;
    nothing.hidden = frame?.topics.documents.length > 0;
    actions.hidden = facts.hidden = !nothing.hidden;
    explorer.element.hidden = isComparing || !nothing.hidden;
    compare.show(isComparing && nothing.hidden ? frame : null);
    if (shown && frame !== shown) dropToast();
    if (frame && frame !== shown) showFrame(frame);
    shown = frame;
    if (!frame) return;
    modes.press(isComparing ? "compare" : "explore");
    const { options = {}, ...others } = wanted;
    changes.textContent = Object.keys({ ...options, ...others }).length || "";
    element.setAttribute("aria-busy", Boolean(state.busy));
    if (!tuning.element.hidden) tuning.update();
  }

  return { element, update };
}

/** Changed options are a likelier cause than the texts. */
function whyNoTopics({ settings }) {
  const changed = Object.keys(settings.options ?? {}).map((name) => `“${captionOf(name)}”`);
  return changed.length ? `Your settings may rule them all out. Under Tune, look at ${changed.join(", ")}.` : undefined;
}
