// The documents of a node, drawn a batch at a time as the reader scrolls.

import { card } from "./card.js";
import { assign, emptyState, fill, h, refill } from "./dom.js";
import { matching, narrowed, soughtIn } from "./filter.js";
import { counted, number } from "./format.js";
import { tieFinder } from "./highlight.js";
import { icon } from "./icons.js";
import { renameInPlace } from "./renaming.js";
import { badge, lastTime } from "./standing.js";
import { createTicking } from "./ticking.js";
import { colourOf, lineage } from "./topics.js";

const BATCH = 40;

/**
 * `onList` is told when the reader changes what is listed. `toolsFor` gives the buttons for a node, given the positions
 * that are listed. `onMove` is given positions and the node. Any of these may be missing.
 */
export function createDocuments({ onPick, onList, toolsFor, onMove }) {
  const names = h("div.names");
  const tools = h("div.tools");
  const status = h("span.status", { role: "status" });
  const oninput = () => change({ filter: filter.value });
  const filter = h("input", {
    type: "search",
    dir: "auto",
    placeholder: "Filter",
    "aria-label": "Filter documents",
    oninput,
  });
  const narrowing = h("div.narrowing");
  const list = h("ol.cards");
  const more = h("button.more", { onclick: () => focusCard(list.childElementCount) }, "Show more");
  const note = h("div");
  const scroller = h(
    "div.scroller",
    { tabindex: 0, role: "group", "aria-label": "Document list", onkeydown },
    list,
    more,
    note,
  );
  const focus = () => scroller.focus();
  const ticking = onMove && createTicking({ onMove: (positions) => onMove(positions, shown.node), onClear: focus });
  const element = h(
    "section.pane.documents",
    { "aria-label": "Documents" },
    h("header", {}, h("div.heading", {}, names, tools), h("div.facts", {}, status, filter), narrowing),
    ticking?.element,
    scroller,
  );
  let shown = null;
  let positions = [];
  const nearEnd = ([entry]) => entry.isIntersecting && extend();
  new IntersectionObserver(nearEnd, { root: scroller, rootMargin: "400px" }).observe(more);

  // The button that was pressed goes with the list, so the list takes the focus.
  function follow(node) {
    onPick(node);
    focus();
  }

  function change(changes) {
    Object.assign(shown.place, changes);
    restart();
    onList?.();
  }

  function extend() {
    const { topics, node, core, ties } = shown;
    const above = lineage(node);
    const sought = soughtIn(filter.value);
    for (const position of positions.slice(list.childElementCount, list.childElementCount + BATCH)) {
      const [document, place] = [topics.documents[position], node.documents.indexOf(position)];
      const details = {
        patterns: { ties: ties(position), sought },
        passage: node.passages?.[place],
        membership: node.memberships?.[place],
        isBoundary: node.isTopic && !core.has(position),
        others: topics.topicsAt[position].filter((topic) => !above.includes(topic)),
        tick: ticking?.box(position, (document.title || document.text).slice(0, 80)),
        onPick: follow,
      };
      list.append(card(document, details));
    }
    more.hidden = list.childElementCount >= positions.length;
  }

  function listedIn(node) {
    return matching(shown.topics.documents, narrowed(node, shown.place.narrowing), filter.value);
  }

  function restart() {
    const { node, place } = shown;
    filter.value = place.filter ?? "";
    shown.narrowing = place.narrowing;
    positions = listedIn(node);
    const isPart = filter.value.trim() || place.narrowing;
    if (list.contains(document.activeElement) || ticking?.element.contains(document.activeElement)) focus();
    ticking?.start(positions);
    fill(list);
    scroller.scrollTop = 0;
    extend();
    status.textContent = isPart ? `${number(positions.length)} of ${number(node.documents.length)}` : facts(node);
    refill(tools, toolsFor?.(node, positions));
    fill(narrowing, place.narrowing && narrowingChip(place.narrowing.label));
    fill(note, !positions.length && (isPart ? noMatch() : nothing(node)));
  }

  function narrowingChip(label) {
    const onclick = () => {
      change({ narrowing: undefined });
      focus();
    };
    return h(
      "button.chip",
      { "aria-label": `Stop listing only ${label}`, onclick },
      h("bdi", {}, label),
      icon("close"),
    );
  }

  function noMatch() {
    const { all } = shown.topics;
    const elsewhere = shown.node === all ? 0 : listedIn(all).length;
    if (!elsewhere) return emptyState("No document matches", "Try fewer words, or just the start of one.");
    const showAll = h("button", { onclick: () => follow(all) }, "Filter all documents");
    return emptyState(
      "No document here matches",
      `Elsewhere, ${number(elsewhere)} ${elsewhere > 1 ? "do" : "does"}.`,
      showAll,
    );
  }

  function focusCard(index) {
    while (list.childElementCount <= index && !more.hidden) extend();
    list.children[index]?.focus();
  }

  function onkeydown(event) {
    const index = [...list.children].indexOf(event.target.closest(".card"));
    const onCard = ticking && index >= 0;
    const action = {
      ArrowDown: () => focusCard(index + 1),
      ArrowUp: () => focusCard(index - 1),
      " ": onCard && event.target.matches(".card") && (() => ticking.toggle(positions[index])),
      m: onCard && (() => ticking.move(positions[index])),
    }[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }

  /** The reader's `place` has the `filter` and the `narrowing`, which stay as other nodes are picked. */
  function show(topics, node, place = shown?.place ?? {}) {
    if (node === shown?.node && place.narrowing === shown.narrowing) return;
    shown = { topics, node, place, core: new Set(node.core), ties: tieFinder(node) };
    assign(element, colourOf(node));
    const related = [...new Set([...node.labels.slice(1), ...(node.keywords ?? [])])].filter(
      (each) => each !== node.label,
    );
    fill(
      names,
      h("h2", {}, h("span.dot"), h("bdi", {}, node.label), badge(node)),
      lastTime(node),
      node.summary && h("p.also", { dir: "auto" }, node.summary),
      related.length > 0 && h("p.also", {}, "Also: ", h("bdi", {}, related.slice(0, 6).join(" · "))),
    );
    restart();
  }

  /** Moves to one of the documents of the node that is shown. */
  function reveal(position) {
    if (!positions.includes(position)) change({ filter: "", narrowing: undefined });
    focusCard(positions.indexOf(position));
  }

  const rename = (onRename) => renameInPlace(names.querySelector("bdi"), onRename);
  return { element, show, reveal, focus, rename, listed: () => positions };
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
