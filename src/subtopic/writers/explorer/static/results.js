// The page of a result: its toolbar, and below it the explorer or the comparison, and the tuning panel.

import { isShareable } from "./address.js";
import { createCompare } from "./compare.js";
import { emptyState, fill, h, refill, segmented } from "./dom.js";
import { createEditing, undoButton } from "./editing.js";
import { createExplorer, summary } from "./explorer.js";
import { createExporting } from "./exporting.js";
import { duration } from "./format.js";
import { figuresOf } from "./frames.js";
import { captioned, tool } from "./icons.js";
import { copy, dropToast, toast } from "./notices.js";
import { captionOf, exactEntry, isBest, optionValue, withAlgorithm, withBest, withOption } from "./options.js";
import { lineage } from "./topics.js";
import { createTuning } from "./tuning.js";

/** `onReadAgain` is given the origin of a file whose sheet, header row or encoding is to be chosen. */
export function createResults(catalogue, session, onReadAgain) {
  const { state } = session;
  let isComparing = false;
  let shown = null;

  const topicActions = { ...createEditing(session), gather: session.gather };
  const explorer = createExplorer(topicActions);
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
  const steps = new Map([
    [-1, tool("undo", "Undo the last change", () => session.take(-1))],
    [1, tool("redo", "Redo", () => session.take(1))],
  ]);
  const onchange = () => session.tune(withBest(catalogue, state.wanted, best.checked, state.frame.work.tunings));
  const best = h("input", { type: "checkbox", role: "switch", onchange });
  const bestSwitch = h(
    "label.switch",
    { title: "A transformer reads the texts. It takes longer." },
    best,
    "Best topics",
  );
  const actions = h(
    "div.actions",
    {},
    h("div.steps", {}, [...steps.values()]),
    bestSwitch,
    modes.element,
    tune,
    share,
    createExporting(session),
  );
  const element = h(
    "main.results",
    {},
    h("header.toolbar", {}, h("div.subject", {}, h("nav", { "aria-label": "Breadcrumbs" }, crumbs), facts), actions),
    h("div.workspace", {}, nothing, explorer.element, compare.element, tuning.element),
  );

  addEventListener("keydown", (event) => {
    const step = { z: event.shiftKey ? 1 : -1, y: 1 }[event.key?.toLowerCase()];
    const isTyping = event.target.matches("textarea, input:not([type=checkbox]), dialog *");
    if (!step || !(event.ctrlKey || event.metaKey) || event.altKey || isTyping || !state.frame) return;
    event.preventDefault();
    session.take(step);
  });

  function setMode(mode) {
    isComparing = mode === "compare";
    update();
  }

  function setTuning(isOpen) {
    tuning.element.hidden = !isOpen;
    tune.setAttribute("aria-expanded", isOpen);
    update();
    (isOpen ? tuning.element.querySelector("details:not([hidden]) :is(select, input)") : tune).focus();
  }

  async function ban({ label }) {
    const banned = new Set([...optionValue(catalogue, state.wanted, "banned_labels"), exactEntry(label)]);
    if (await session.tune(withOption(catalogue, state.wanted, "banned_labels", [...banned]))) {
      const loss = state.frame.dropsEdits && ", and found topics afresh, without your edits";
      toast(["Banned “", h("bdi", {}, label), "”", loss], undoButton(session));
    }
  }

  async function onShare() {
    const frame = await session.settled();
    if (!isShareable(frame)) return toast("No link was copied, as the last change wasn't applied.");
    copy(
      location.href,
      frame.isEdited ? "Link copied, without your edits. To send those, export HTML." : "Link copied",
    );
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
      frame.guide ? ["by ", h("bdi", {}, frame.guide.name)] : `${result.algorithm} in ${duration(milliseconds)}`,
      frame.isEdited && "edited",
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
    // Saved topics bring their own settings, so nothing is clustered.
    topicActions.ban = frame.isAssigned ? undefined : ban;
    modes.element.hidden = frame.isAssigned;
    bestSwitch.hidden = frame.isAssigned || !catalogue.best;
    explorer.show({
      topics: frame.topics,
      place: frame.work.place,
      figures: figuresOf(frame),
      whyNone: whyNoTopics(frame),
    });
    if (frame.dropsEdits) toast("These topics were found afresh, without your edits.", undoButton(session));
    // New documents start the reader at the top, but tuning leaves them where they are.
    if (frame.work !== shown?.work && !document.activeElement.matches("input")) crumbs.focus();
  }

  function update() {
    const { frame, wanted } = state;
    element.hidden = !frame;
    isComparing &&= !frame?.isAssigned;
    nothing.hidden = frame?.topics.documents.length > 0;
    actions.hidden = facts.hidden = !nothing.hidden;
    explorer.element.hidden = isComparing || !nothing.hidden;
    compare.show(isComparing && nothing.hidden ? frame : null);
    if (shown && frame !== shown) dropToast();
    if (frame && frame !== shown) showFrame(frame);
    shown = frame;
    if (!frame) return;
    for (const [step, button] of steps) button.setAttribute("aria-disabled", !frame.work.canTake(step));
    best.checked = isBest(wanted);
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
