// The documents of a node, drawn a batch at a time as the reader scrolls.

import { card } from "./card.js";
import { emptyState, fill, h, refill } from "./dom.js";
import { counted, number } from "./format.js";
import { tieFinder } from "./highlight.js";
import { captioned } from "./icons.js";
import { lineage, paint } from "./topics.js";

const BATCH = 40;

/** `onGather` and `onBan` may be missing. */
export function createDocuments({ onPick, onGather, onBan }) {
  const heading = h("div.heading");
  const status = h("span.status", { role: "status" });
  const filter = h("input", { type: "search", dir: "auto", placeholder: "Filter", "aria-label": "Filter documents" });
  const list = h("ol.cards");
  const more = h("button.more", { onclick: () => focusCard(list.childElementCount) }, "Show more");
  const note = h("div");
  const scroller = h("div.scroller", { tabindex: 0, role: "group", "aria-label": "Document list" }, list, more, note);
  const element = h(
    "section.pane.documents",
    { "aria-label": "Documents" },
    h("header", {}, heading, h("div.facts", {}, status, filter)),
    scroller,
  );
  let shown = null;
  let places = [];
  filter.addEventListener("input", restart);
  const nearEnd = ([entry]) => entry.isIntersecting && extend();
  new IntersectionObserver(nearEnd, { root: scroller, rootMargin: "400px" }).observe(more);

  function extend() {
    const { topics, node, core, ties } = shown;
    const above = lineage(node);
    for (const place of places.slice(list.childElementCount, list.childElementCount + BATCH)) {
      const position = node.documents[place];
      const details = {
        ties: ties(place),
        membership: node.memberships?.[place],
        isBoundary: node.isTopic && !core.has(position),
        others: topics.topicsAt[position].filter((topic) => !above.includes(topic)),
        onPick,
      };
      list.append(card(topics.documents[position], details));
    }
    more.hidden = list.childElementCount >= places.length;
  }

  function restart() {
    const { topics, node } = shown;
    const sought = filter.value.trim().toLowerCase();
    const holds = ({ title, text, citation }) => [title, text, citation].join("\n").toLowerCase().includes(sought);
    places = [...node.documents.keys()].filter((place) => !sought || holds(topics.documents[node.documents[place]]));
    fill(list);
    scroller.scrollTop = 0;
    extend();
    status.textContent = sought ? `${number(places.length)} of ${number(node.documents.length)}` : facts(node);
    fill(note, !places.length && nothing(node, sought));
  }

  function focusCard(index) {
    while (list.childElementCount <= index && !more.hidden) extend();
    list.children[index]?.focus();
  }

  function action(symbol, caption, title, onclick) {
    return h(
      "button.quiet",
      { title, "aria-label": caption, "data-focus": symbol, onclick },
      captioned(symbol, caption),
    );
  }

  function show(topics, node) {
    if (node === shown?.node) return;
    shown = { topics, node, core: new Set(node.core), ties: tieFinder(node) };
    paint(element, node);
    const gathers = onGather && node.parent && node.documents.length > 1;
    refill(
      heading,
      h(
        "div.names",
        {},
        h("h2", {}, h("span.dot"), h("bdi", {}, node.label)),
        node.labels.length > 1 && h("p.also", {}, "Also: ", h("bdi", {}, node.labels.slice(1).join(" · "))),
      ),
      gathers && action("gather", "Cluster these", "Cluster just these documents again", () => onGather([node])),
      onBan && node.isTopic && action("ban", "Ban label", "Never use this label", () => onBan(node)),
    );
    filter.value = "";
    restart();
  }

  /** Moves to the document at a place in the node that is shown. */
  function reveal(place) {
    filter.value = "";
    restart();
    focusCard(place);
  }

  return { element, show, reveal, focus: () => scroller.focus() };
}

function facts(node) {
  const count = counted(node.documents.length, "document");
  if (!node.isTopic) return node.parent ? `${count} in no topic` : `${count}, in their original order`;
  const boundary = node.documents.length - node.core.length;
  // A result made with order="rank" keeps the input's order.
  const isSorted = node.memberships.every((value, place, all) => !place || value <= all[place - 1]);
  return `${count}, ${isSorted ? "most typical first" : "in their original order"}${boundary ? ` · ${number(boundary)}\u00a0on\u00a0the\u00a0boundary` : ""}`;
}

function nothing(node, sought) {
  if (sought) return emptyState("No document here has that text", "Shorten the filter, or pick All documents.");
  if (node.isTopic || !node.parent) return emptyState("No documents", "There is nothing to show here.");
  return emptyState("Nothing is unclustered", "Every document is in a topic.");
}
