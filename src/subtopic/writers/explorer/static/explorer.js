// The tree, the pictures and the documents of one result, kept in step.

import { createDocuments } from "./documents.js";
import { emptyState, fill, h, segmented } from "./dom.js";
import { counted, number } from "./format.js";
import { captioned, icon, tool } from "./icons.js";
import { canMerge, nodeAt, union } from "./topics.js";
import { createTree } from "./tree.js";
import { createViews } from "./views.js";

const NO_TOPICS = "These texts share too few words. Try more documents, other columns or another algorithm.";

/** Without a server there are no `actions`, and their controls are left out. */
export function createExplorer(actions) {
  const checked = new Set();
  let topics = null;
  let picked = null;
  let place = null;
  let figures = null;

  const onCheck = actions && check;
  const tree = createTree({ onPick: pick, onOpen: open, onCheck, actions });
  const views = createViews({ onPick: pick, onCheck, onDocument, onNarrow });
  const documents = createDocuments({
    onPick: pick,
    onList: showViews,
    toolsFor: actions && toolsFor,
    onMove: actions?.move,
  });
  const panes = segmented("Pane", { topics: "Topics", views: "Pictures", documents: "Documents" }, turnTo);
  const noTopics = h("div");
  const hint = h("p.hint", {}, "Tick topics, or drag one onto another to merge them.");
  const ticked = h("span");
  const gather = () => actions.gather({ keys: [...checked].map((node) => node.key) });
  const merge = h("button", { onclick: () => actions.merge([...checked]) }, icon("merge"), "Merge");
  const selection = h(
    "div.selection",
    {},
    ticked,
    h("button.primary", { onclick: gather }, icon("gather"), "Cluster again"),
    merge,
    tool("close", "Clear the selection", clear),
  );
  const treePane = h(
    "section.pane.topics",
    {},
    h("h2.pane-bar", {}, "Topics"),
    tree.element,
    noTopics,
    actions && hint,
  );
  const layout = h("div.panes", {}, panes.element, treePane, selection, views.element, documents.element);
  const element = h("div.explorer", {}, h("div.room", {}, layout));
  turnTo("topics");

  function toolsFor(node, listed) {
    const button = (symbol, caption, title, onclick) =>
      h("button.quiet", { title, "aria-label": caption, "data-focus": symbol, onclick }, captioned(symbol, caption));
    const gatherListed = () =>
      actions.gather({ keys: [node.key], filter: place.filter?.trim() || undefined, within: place.narrowing });
    const gathers = listed.length > 1 && listed.length < topics.documents.length;
    return [
      gathers && button("gather", "Cluster these", "Cluster just these documents again", gatherListed),
      node.isTopic && [
        button("rename", "Rename", "Rename the topic", () => documents.rename((label) => actions.rename(node, label))),
        node.documents.length > 1 &&
          button("split", "Split", "Split it into several topics", () => actions.split(node)),
        button("remove", "Remove", "Remove the topic, and keep its documents", () => actions.remove(node)),
        actions.ban && button("ban", "Ban label", "Cluster again, never using this label", () => actions.ban(node)),
      ],
    ];
  }

  // A small screen shows one pane at a time.
  function turnTo(pane) {
    element.dataset.pane = pane;
    panes.press(pane);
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

  /** Lists only the documents of a part of a picture. Choosing the same part again lists all, unless it `replaces`. */
  function onNarrow(node, label, holds, { replaces = false, uncounted } = {}) {
    const isRepeated = !replaces && node === picked && place.narrowing?.label === label;
    const positions = new Set(topics.all.documents.filter(holds));
    place.narrowing = isRepeated ? undefined : { label, positions, uncounted };
    (isRepeated || documents.element.offsetParent ? pick : open)(node);
  }

  function check(node) {
    if (!checked.delete(node)) checked.add(node);
    update();
  }

  function clear() {
    checked.clear();
    update();
  }

  function showViews() {
    views.show({ topics, picked, checked, place, figures, listed: documents.listed() });
  }

  function update() {
    const losesFocus = !checked.size && selection.contains(document.activeElement);
    tree.show(topics, picked, checked);
    documents.show(topics, picked, place);
    showViews();
    selection.hidden = !checked.size;
    hint.hidden = !selection.hidden || !topics.all.children.length;
    merge.hidden = !canMerge([...checked]);
    ticked.textContent = `${number(checked.size)} selected · ${counted(union([...checked]).length, "document")}`;
    if (losesFocus && tree.element.offsetParent) tree.focus();
    else if (losesFocus) panes.element.querySelector("[aria-pressed=true]").focus();
  }

  /** The reader's `place` is taken up and kept current. `whyNone` is said if there are no topics. */
  function show({ whyNone = NO_TOPICS, ...given }) {
    if (given.topics === topics) return;
    const wasIn = element.contains(document.activeElement);
    if (given.place !== place) turnTo("topics");
    ({ topics, figures, place = {} } = given);
    picked = nodeAt(topics, place.key) ?? topics.all;
    fill(noTopics, !topics.all.children.length && emptyState("No topics found", whyNone));
    clear();
    // The button that made an edit may have gone with its topic.
    if (wasIn && !element.contains(document.activeElement)) (tree.element.offsetParent ? tree : documents).focus();
  }

  return { element, show, open };
}

/** The counts of a result. New topics and unclustered documents are a click away from here, whatever else is in view. */
export function summary({ topics, total }, onOpen, ...details) {
  const { all, unclustered } = topics;
  const count = all.documents.length;
  const fresh = all.children.filter((node) => node.new);
  const link = (node, text) => h("button.link", { "data-focus": node.key, onclick: () => onOpen(node) }, text);
  const parts = [
    total > count ? `${number(count)} of ${counted(total, "result")}` : counted(count, "document"),
    counted(all.children.length, "topic"),
    fresh.length > 0 && link(fresh[0], `${number(fresh.length)} new`),
    link(unclustered, `${number(unclustered.documents.length)} unclustered`),
    ...details,
  ];
  return parts.filter(Boolean).map((part) => h("span", {}, part));
}
