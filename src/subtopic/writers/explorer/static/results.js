// The page of a result: its toolbar, and below it the explorer or the comparison, and the tuning panel.

import { isShareable } from "./address.js";
import { createCompare } from "./compare.js";
import { emptyState, fill, h, refill, segmented } from "./dom.js";
import { createExplorer, summary } from "./explorer.js";
import { exportMenu, exportName, save } from "./exports.js";
import { duration } from "./format.js";
import { fieldsOf, recordsOf, requestOf, subjectOf } from "./frames.js";
import { captioned } from "./icons.js";
import { copy, sentence, toast } from "./notices.js";
import { exactEntry, optionValue, withAlgorithm, withOption } from "./options.js";
import { clusterAsFile } from "./server.js";
import { lineage } from "./topics.js";
import { createTuning } from "./tuning.js";

export function createResults(catalogue, session) {
  const { state } = session;
  // By the documents, which tuning leaves as they are, so that both it and Back return to the same topic.
  const pickedKeys = new WeakMap();
  let isComparing = false;
  let shown = null;

  const explorer = createExplorer({
    onGather: session.gather,
    onBan: ban,
    onPick: (node) => pickedKeys.set(state.frame.records, node.key),
  });
  const compare = createCompare(catalogue, (name) => {
    setMode("explore");
    session.tune(withAlgorithm(catalogue, state.wanted, name));
  });
  const tuning = createTuning(catalogue, session, () => setTuning(false));
  const modes = segmented("View", { explore: "Explore", compare: "Compare" }, setMode);
  const button = (symbol, caption, attributes) => h("button", attributes, captioned(symbol, caption));
  const changes = h("span.changes");
  const tune = button("tune", "Tune", { "aria-expanded": false, onclick: () => setTuning(tuning.element.hidden) });
  tune.append(changes);
  const share = button("link", "Share", { onclick: () => copy(location.href, "Link copied") });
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

  function changeBans(change) {
    const banned = optionValue(catalogue, state.wanted, "banned_labels");
    session.tune(withOption(catalogue, state.wanted, "banned_labels", change(banned)));
  }

  function ban({ label }) {
    const entry = exactEntry(label);
    const undo = () => state.frame && changeBans((banned) => banned.filter((each) => each !== entry));
    changeBans((banned) => [...new Set([...banned, entry])]);
    toast(["Banned “", h("bdi", {}, label), "”"], h("button.link", { onclick: undo }, "Undo"));
  }

  async function onExport(format) {
    const { frame } = state;
    const name = exportName(subjectOf(frame), format);
    toast("Exporting…");
    try {
      const content =
        format === "json"
          ? JSON.stringify({ ...frame.result, documents: recordsOf(frame) })
          : await clusterAsFile(requestOf(frame, frame.settings, { whole: format === "csv" }), format);
      save(name, content);
      toast(["Saved ", h("bdi", {}, name)]);
    } catch (error) {
      toast(`Nothing was exported. ${sentence(error)}`);
    }
  }

  function openNode(node) {
    setMode("explore");
    explorer.open(node);
  }

  function showFrame(frame) {
    const crumb = (each) =>
      each === frame
        ? h("bdi", { "aria-current": "page" }, each.name)
        : h("button", { onclick: () => session.visit(each) }, h("bdi", {}, each.name));
    fill(crumbs, lineage(frame).map(crumb));
    const onclick = () => {
      setTuning(true);
      tuning.showColumns();
    };
    const columns = h(
      "button.link",
      { title: "Change the columns", onclick },
      h("bdi", {}, fieldsOf(frame).join(", ")),
    );
    const timing = `${frame.result.algorithm} in ${duration(frame.milliseconds)}`;
    refill(facts, summary(frame.topics, openNode, timing, ...(frame.origin.lines ? [] : [["from ", columns]])));
    fill(
      nothing,
      frame.origin.source
        ? emptyState("The search found nothing", "Check the spelling, or try fewer or more general words.")
        : emptyState("There are no documents in it", "Open a file with a row or a line for each document."),
    );
    share.hidden = !isShareable(frame);
    explorer.show(frame.topics, pickedKeys.get(frame.records));
    // New documents start the reader at the top, but tuning leaves them where they are.
    if (frame.records !== shown?.records && !document.activeElement.matches("input")) crumbs.focus();
  }

  function update() {
    const { frame, wanted } = state;
    element.hidden = !frame;
    nothing.hidden = frame?.records.length > 0;
    actions.hidden = facts.hidden = !nothing.hidden;
    explorer.element.hidden = isComparing || !nothing.hidden;
    compare.show(isComparing && nothing.hidden ? frame : null);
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
