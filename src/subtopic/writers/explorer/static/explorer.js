// The tree, the treemap and the documents of one result, kept in step.

import { createDocuments } from "./documents.js";
import { emptyState, h, refill, segmented } from "./dom.js";
import { counted, number } from "./format.js";
import { icon } from "./icons.js";
import { union } from "./topics.js";
import { createTree } from "./tree.js";
import { createTreemap } from "./treemap.js";

/** Without a server there is no `onGather` or `onBan`, and their controls are left out. */
export function createExplorer({ onGather, onBan, onPick } = {}) {
  const checked = new Set();
  let topics = null;
  let picked = null;

  const onCheck = onGather && check;
  const tree = createTree({ onPick: pick, onOpen: open, onCheck, onBan });
  const map = createTreemap({ onPick: pick, onCheck, onDocument });
  const documents = createDocuments({ onPick: pick, onGather, onBan });
  const panes = segmented("Pane", { topics: "Topics", map: "Map", documents: "Documents" }, turnTo);
  const noTopics = emptyState(
    "No topics found",
    "These texts share too few words. Try more documents, other columns or another algorithm.",
  );
  const hint = h("p.hint", {}, "Tick topics to cluster just those again.");
  const selection = h("div.selection");
  const element = h(
    "div.explorer",
    {},
    h(
      "div.panes",
      {},
      panes.element,
      h("section.pane.topics", {}, h("h2.pane-bar", {}, "Topics"), tree.element, noTopics, onGather && hint),
      map.element,
      documents.element,
      selection,
    ),
  );
  turnTo("topics");

  // A narrow screen shows one pane at a time.
  function turnTo(pane) {
    element.dataset.pane = pane;
    panes.press(pane);
  }

  function pick(node) {
    picked = node;
    onPick?.(node);
    update();
  }

  function open(node) {
    pick(node);
    turnTo("documents");
    if (!tree.element.offsetParent) documents.focus();
  }

  function onDocument(node, place) {
    open(node);
    documents.reveal(place);
  }

  function check(node) {
    if (!checked.delete(node)) checked.add(node);
    update();
  }

  function clear() {
    checked.clear();
    update();
  }

  function update() {
    tree.show(topics, picked, checked);
    map.show(topics, picked, checked);
    documents.show(topics, picked);
    const nodes = [...checked];
    selection.hidden = !nodes.length;
    hint.hidden = !selection.hidden || !noTopics.hidden;
    refill(
      selection,
      h("span", {}, `${number(nodes.length)} selected · ${counted(union(nodes).length, "document")}`),
      h("button.primary", { onclick: () => onGather(nodes) }, icon("gather"), "Cluster again"),
      h("button.quiet.square", { "aria-label": "Clear the selection", onclick: clear }, icon("close")),
    );
  }

  /** Shows a result, with the topic of that key picked if there is one. */
  function show(newTopics, key) {
    if (newTopics === topics) return;
    topics = newTopics;
    picked = topics.byKey.get(key) ?? topics.all;
    noTopics.hidden = topics.all.children.length > 0;
    if (!picked.parent) turnTo("topics");
    clear();
  }

  return { element, show, open };
}

/** The counts of a result. The unclustered documents are a click away from here, whatever else is in view. */
export function summary(topics, onOpen, ...details) {
  const { all, unclustered } = topics;
  const onclick = () => onOpen(unclustered);
  const parts = [
    counted(all.documents.length, "document"),
    counted(all.children.length, "topic"),
    h("button.link", { "data-focus": "unclustered", onclick }, `${number(unclustered.documents.length)} unclustered`),
    ...details,
  ];
  return parts.map((part) => h("span", {}, part));
}
