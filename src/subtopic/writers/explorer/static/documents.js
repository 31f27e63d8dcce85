// The documents of a node, drawn a batch at a time as the reader scrolls.

import { card } from "./card.js";
import { emptyState, fill, h, refill } from "./dom.js";
import { matching, soughtIn } from "./filter.js";
import { counted, number } from "./format.js";
import { tieFinder } from "./highlight.js";
import { lineage, paint } from "./topics.js";

const BATCH = 40;

/** `toolsFor` gives the buttons for a node, given what the list shows of it. */
export function createDocuments({ onPick, onFilter, toolsFor }) {
  const names = h("div.names");
  const tools = h("div.tools");
  const status = h("span.status", { role: "status" });
  const oninput = () => {
    onFilter?.(filter.value);
    restart();
  };
  const filter = h("input", {
    type: "search",
    dir: "auto",
    placeholder: "Filter",
    "aria-label": "Filter documents",
    oninput,
  });
  const list = h("ol.cards");
  const more = h("button.more", { onclick: () => focusCard(list.childElementCount) }, "Show more");
  const note = h("div");
  const scroller = h("div.scroller", { tabindex: 0, role: "group", "aria-label": "Document list" }, list, more, note);
  const element = h(
    "section.pane.documents",
    { "aria-label": "Documents" },
    h("header", {}, h("div.heading", {}, names, tools), h("div.facts", {}, status, filter)),
    scroller,
  );
  let shown = null;
  let positions = [];
  const nearEnd = ([entry]) => entry.isIntersecting && extend();
  new IntersectionObserver(nearEnd, { root: scroller, rootMargin: "400px" }).observe(more);

  // The button that was pressed goes with the list, so the list takes the focus.
  function follow(node) {
    onPick(node);
    scroller.focus();
  }

  function extend() {
    const { topics, node, core, ties } = shown;
    const above = lineage(node);
    const sought = soughtIn(filter.value);
    for (const position of positions.slice(list.childElementCount, list.childElementCount + BATCH)) {
      const details = {
        patterns: { ties: ties(position), sought },
        membership: node.memberships?.[node.documents.indexOf(position)],
        isBoundary: node.isTopic && !core.has(position),
        others: topics.topicsAt[position].filter((topic) => !above.includes(topic)),
        onPick: follow,
      };
      list.append(card(topics.documents[position], details));
    }
    more.hidden = list.childElementCount >= positions.length;
  }

  function restart() {
    const { topics, node } = shown;
    const sought = filter.value.trim();
    positions = matching(topics.documents, node.documents, sought);
    fill(list);
    scroller.scrollTop = 0;
    extend();
    status.textContent = sought ? `${number(positions.length)} of ${number(node.documents.length)}` : facts(node);
    refill(tools, toolsFor?.(node, { positions, filter: sought }));
    fill(note, !positions.length && (sought ? noMatch(sought) : nothing(node)));
  }

  function noMatch(sought) {
    const { all, documents } = shown.topics;
    const elsewhere = shown.node === all ? 0 : matching(documents, all.documents, sought).length;
    if (!elsewhere) return emptyState("No document has those words", "Try fewer words, or just the start of one.");
    const showAll = h("button", { onclick: () => follow(all) }, "Filter all documents");
    return emptyState(
      "No document here has those words",
      `Elsewhere they are in ${counted(elsewhere, "document")}.`,
      showAll,
    );
  }

  function focusCard(index) {
    while (list.childElementCount <= index && !more.hidden) extend();
    list.children[index]?.focus();
  }

  /** The filter stays as it is, unless another is given. */
  function show(topics, node, sought = filter.value) {
    if (node === shown?.node && sought === filter.value) return;
    shown = { topics, node, core: new Set(node.core), ties: tieFinder(node) };
    filter.value = sought;
    paint(element, node);
    fill(
      names,
      h("h2", {}, h("span.dot"), h("bdi", {}, node.label)),
      node.labels.length > 1 && h("p.also", {}, "Also: ", h("bdi", {}, node.labels.slice(1).join(" · "))),
    );
    restart();
  }

  /** Moves to one of the documents of the node that is shown. */
  function reveal(position) {
    if (!positions.includes(position)) {
      filter.value = "";
      oninput();
    }
    focusCard(positions.indexOf(position));
  }

  return { element, show, reveal, focus: () => scroller.focus() };
}

function facts(node) {
  const count = counted(node.documents.length, "document");
  if (!node.parent) return `${count}, in their original order`;
  if (!node.isTopic)
    return node.parent.isTopic ? `${count} in the rest of ${node.parent.label}` : `${count} in no topic`;
  const boundary = node.documents.length - node.core.length;
  // A result made with order="rank" keeps the input's order.
  const isSorted = node.memberships.every((value, place, all) => !place || value <= all[place - 1]);
  return `${count}, ${isSorted ? "most typical first" : "in their original order"}${boundary ? ` · ${number(boundary)}\u00a0on\u00a0the\u00a0boundary` : ""}`;
}

function nothing(node) {
  if (node.isTopic || !node.parent) return emptyState("No documents", "There is nothing to show here.");
  return emptyState("Nothing is unclustered", "Every document is in a topic.");
}
