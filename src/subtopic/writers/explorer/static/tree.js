// Topics as a tree with counts, following the WAI-ARIA tree pattern.

import { fill, h } from "./dom.js";
import { counted, number } from "./format.js";
import { icon } from "./icons.js";
import { renameInPlace } from "./renaming.js";
import { badge, standingOf } from "./standing.js";
import { canMerge, colourOf, lineage } from "./topics.js";

/**
 * `onOpen` is a click or Enter, `onPick` a move by arrow keys. Without a server there is no `onCheck`, and no `actions`
 * on topics.
 */
export function createTree({ onPick, onOpen, onCheck, actions }) {
  const element = h("div.tree", { role: "tree", "aria-label": "Topics", onkeydown });
  let dragged = null;
  const expanded = new Set();
  let rows = new Map();
  let shown = {};

  function visible(nodes) {
    return nodes.flatMap((node) => [node, ...(expanded.has(node.key) ? visible(node.children) : [])]);
  }

  function toggle(node) {
    if (!expanded.delete(node.key)) expanded.add(node.key);
    draw();
    if (rows.has(shown.picked)) mark();
    else onPick(node);
  }

  // The row is the one stop for the keyboard, which has a key for each of these.
  function part(name, title, action, symbol) {
    const onclick = (event) => {
      event.stopPropagation();
      action();
    };
    return h(`span.${name}`, { title, "aria-hidden": true, onclick }, icon(symbol));
  }

  function rename(node) {
    rows.get(node).focus();
    renameInPlace(rows.get(node).querySelector(".label"), (label) => actions.rename(node, label));
  }

  /** A double click renames a topic, and dropping another on it merges the two. */
  function editable(node) {
    const accepts = () => dragged && canMerge([dragged, node]);
    const mark = (isTarget) => rows.get(node).classList.toggle("target", isTarget);
    return {
      draggable: "true",
      ondblclick: ({ target }) => target.matches(".label") && rename(node),
      ondragstart({ dataTransfer }) {
        dragged = node;
        dataTransfer.setData("text/plain", node.label);
      },
      ondragend() {
        dragged = null;
      },
      ondragover: (event) => accepts() && mark(true) && event.preventDefault(),
      ondragleave: () => mark(false),
      ondrop(event) {
        if (!accepts()) return;
        event.preventDefault();
        mark(false);
        actions.merge([dragged, node], node);
      },
    };
  }

  function row(node, largest) {
    const opens = node.isTopic && node.children.length > 0;
    const depth = node.isTopic ? node.path.length : 1;
    const standing = standingOf(node);
    const checkable = onCheck && node.parent && node.documents.length > 0;
    return h(
      node.isTopic ? "div.row" : `div.row.${node.key}`,
      {
        role: "treeitem",
        "aria-label": [node.label, standing, counted(node.documents.length, "document")].filter(Boolean).join(", "),
        "aria-level": depth,
        "aria-expanded": opens ? expanded.has(node.key) : null,
        "aria-checked": checkable ? false : null,
        "--depth": depth - 1,
        "--share": node.isTopic ? node.documents.length / largest : 0,
        ...colourOf(node),
        onclick: () => onOpen(node),
        ...(actions && node.isTopic && editable(node)),
      },
      opens ? part("twisty", "Show or hide sub-topics", () => toggle(node), "chevron") : h("span.twisty"),
      checkable
        ? part("check", "Select, to merge or cluster again (Space)", () => onCheck(node), "check")
        : h("span.dot"),
      h("bdi.label", { title: node.labels.join(" · ") || null }, node.label),
      " ",
      standing && [badge(node), " "],
      actions && node.isTopic && part("edit", "Rename (F2)", () => rename(node), "rename"),
      h("span.count", {}, number(node.documents.length)),
    );
  }

  function draw() {
    const { all, unclustered } = shown.topics;
    const largest = Math.max(...all.children.map((topic) => topic.documents.length), 1);
    rows = new Map([all, ...visible(all.children), unclustered].map((node) => [node, row(node, largest)]));
    const hadFocus = element.contains(document.activeElement);
    fill(element, [...rows.values()]);
    if (hadFocus) element.dataset.refocus = "";
  }

  function mark() {
    for (const [node, item] of rows) {
      item.setAttribute("aria-selected", node === shown.picked);
      item.tabIndex = node === shown.picked ? 0 : -1;
      if (item.hasAttribute("aria-checked")) item.setAttribute("aria-checked", shown.checked.has(node));
    }
    if ("refocus" in element.dataset || document.activeElement.parentNode === element) {
      rows.get(shown.picked).focus({ preventScroll: true });
    }
    delete element.dataset.refocus;
  }

  function onkeydown(event) {
    const node = shown.picked;
    const nodes = [...rows.keys()];
    const go = (target) => target && onPick(target);
    const act = (action) => actions && node.isTopic && (() => action?.(node));
    const state = rows.get(node).getAttribute("aria-expanded");
    const action = {
      ArrowDown: () => go(nodes[nodes.indexOf(node) + 1]),
      ArrowUp: () => go(nodes[nodes.indexOf(node) - 1]),
      Home: () => go(nodes[0]),
      End: () => go(nodes.at(-1)),
      ArrowRight: () => (state === "false" ? toggle(node) : state && go(node.children[0])),
      ArrowLeft: () => (state === "true" ? toggle(node) : node.parent?.isTopic && go(node.parent)),
      Enter: () => onOpen(node),
      " ": () => rows.get(node).hasAttribute("aria-checked") && onCheck(node),
      F2: act(rename),
      s: act(actions?.split),
      b: act(actions?.ban),
      Delete: act(actions?.remove),
      Backspace: act(actions?.remove), // The key that a Mac calls delete.
    }[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }

  function show(topics, node, checked) {
    const before = shown;
    const picked = node.isTopic || !node.parent?.isTopic ? node : node.parent; // A topic's rest has no row.
    shown = { topics, picked, checked };
    if (!rows.has(picked)) {
      for (const node of lineage(picked.parent)) expanded.add(node.key);
      draw();
    }
    mark();
    if (picked !== before.picked) reveal(rows.get(picked));
  }

  // Unlike scrollIntoView, this never scrolls the notebook that holds the page.
  function reveal(item) {
    const lowest = item.offsetTop + 2.5 * item.offsetHeight - element.clientHeight;
    element.scrollTop = Math.min(Math.max(element.scrollTop, lowest), item.offsetTop - item.offsetHeight / 2);
  }

  return { element, show, focus: () => rows.get(shown.picked).focus() };
}
