// The tree, the treemap and the documents of one result, kept in step.

import { createDocuments } from "./documents.js";
import { emptyState, fill, h, segmented } from "./dom.js";
import { counted, number } from "./format.js";
import { captioned, icon, tool } from "./icons.js";
import { nodeAt, union } from "./topics.js";
import { createTree } from "./tree.js";
import { createTreemap } from "./treemap.js";

const NO_TOPICS = "These texts share too few words. Try more documents, other columns or another algorithm.";

/** Without a server there are no `actions`, and their controls are left out. */
export function createExplorer(actions) {
  const checked = new Set();
  let topics = null;
  let picked = null;
  let place = {};

  const onCheck = actions && check;
  const tree = createTree({ onPick: pick, onOpen: open, onCheck, onBan: actions?.ban });
  const map = createTreemap({ onPick: pick, onCheck, onDocument });
  const documents = createDocuments({ onPick: pick, onFilter, toolsFor: actions && toolsFor });
  const panes = segmented("Pane", { topics: "Topics", map: "Map", documents: "Documents" }, turnTo);
  const noTopics = h("div");
  const hint = h("p.hint", {}, "Tick topics to cluster just those again.");
  const ticked = h("span");
  const gather = () => actions.gather({ keys: [...checked].map((node) => node.key) });
  const selection = h(
    "div.selection",
    {},
    ticked,
    h("button.primary", { onclick: gather }, icon("gather"), "Cluster again"),
    tool("close", "Clear the selection", clear),
  );
  const element = h(
    "div.explorer",
    {},
    h(
      "div.panes",
      {},
      panes.element,
      h("section.pane.topics", {}, h("h2.pane-bar", {}, "Topics"), tree.element, noTopics, actions && hint),
      selection,
      map.element,
      documents.element,
    ),
  );
  turnTo("topics");

  function toolsFor(node, { positions, filter }) {
    const button = (symbol, caption, title, onclick) =>
      h("button.quiet", { title, "aria-label": caption, "data-focus": symbol, onclick }, captioned(symbol, caption));
    const gathers = positions.length > 1 && positions.length < topics.documents.length;
    const gatherShown = () => actions.gather({ keys: [node.key], filter: filter || undefined });
    return [
      gathers && button("gather", "Cluster these", "Cluster just these documents again", gatherShown),
      node.isTopic && button("ban", "Ban label", "Never use this label", () => actions.ban(node)),
    ];
  }

  // A small screen shows one pane at a time.
  function turnTo(pane) {
    element.dataset.pane = pane;
    panes.press(pane);
  }

  function onFilter(filter) {
    place.filter = filter;
  }

  function pick(node) {
    picked = node;
    place.key = node.key;
    update();
  }

  function open(node) {
    pick(node);
    turnTo("documents");
    if (!tree.element.offsetParent) documents.focus();
  }

  function onDocument(node, position) {
    open(node);
    documents.reveal(position);
  }

  function check(node) {
    if (!checked.delete(node)) checked.add(node);
    update();
  }

  function clear() {
    checked.clear();
    update();
    if (tree.element.offsetParent) tree.focus();
    else panes.element.querySelector("[aria-pressed=true]").focus();
  }

  function update() {
    tree.show(topics, picked, checked);
    map.show(topics, picked, checked);
    documents.show(topics, picked, place.filter ?? "");
    selection.hidden = !checked.size;
    hint.hidden = !selection.hidden || !topics.all.children.length;
    ticked.textContent = `${number(checked.size)} selected · ${counted(union([...checked]).length, "document")}`;
  }

  /** The reader's `place` is taken up and kept current. `whyNone` is said if there are no topics. */
  function show(newTopics, newPlace = {}, whyNone = NO_TOPICS) {
    if (newTopics === topics) return;
    [topics, place] = [newTopics, newPlace];
    picked = nodeAt(topics, place.key) ?? topics.all;
    fill(noTopics, !topics.all.children.length && emptyState("No topics found", whyNone));
    if (!picked.parent) turnTo("topics");
    checked.clear();
    update();
  }

  return { element, show, open };
}

/** The counts of a result. The unclustered documents are a click away from here, whatever else is in view. */
export function summary({ topics, total }, onOpen, ...details) {
  const { all, unclustered } = topics;
  const count = all.documents.length;
  const onclick = () => onOpen(unclustered);
  const parts = [
    total > count ? `${number(count)} of ${counted(total, "result")}` : counted(count, "document"),
    counted(all.children.length, "topic"),
    h("button.link", { "data-focus": "unclustered", onclick }, `${number(unclustered.documents.length)} unclustered`),
    ...details,
  ];
  return parts.filter(Boolean).map((part) => h("span", {}, part));
}
