// Topics as a zoomable treemap.

import { fill, h, refill } from "./dom.js";
import { counted, number } from "./format.js";
import { tool } from "./icons.js";
import { neighbour, tilesOf } from "./tiles.js";
import { colourOf, lineage } from "./topics.js";

const PADDING = 18;
const LINE_HEIGHT = 1.3;
const LETTER_WIDTH = 0.62; // In ems, for a bold face.

/** `onCheck` may be missing. `onDocument` is given a node and the position of one of its documents. */
export function createTreemap({ onPick, onCheck, onDocument }) {
  const trail = h("nav.trail", { "aria-label": "Zoom" });
  const zoomOut = tool("zoomOut", "Zoom out", () => zoom(root.parent));
  const zoomIn = tool("zoomIn", "Zoom in", () => zoom(shown.picked));
  const canvas = h("div.canvas", { role: "group", "aria-label": "Treemap", onkeydown });
  const element = h("div.view.sizes", {}, h("div.menus", {}, trail, zoomOut, zoomIn), canvas);
  let buttons = new Map();
  let shown = null;
  let root = null;
  new ResizeObserver(() => shown && draw()).observe(canvas);

  function zoom(node) {
    const from = root;
    const hadFocus = element.contains(document.activeElement);
    root = node;
    draw();
    onPick(from.parent === node ? from : node);
    if (hadFocus) canvas.querySelector("[tabindex='0']")?.focus();
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const scale = lineage(node).includes(from) ? 0.94 : 1.04;
    canvas.animate({ opacity: [0.2, 1], scale: [scale, 1] }, { duration: 180, easing: "ease-out" });
  }

  function press(tile, event) {
    if (tile.kind === "document") onDocument(tile.within, tile.position);
    else if (onCheck && (event.ctrlKey || event.metaKey || event.shiftKey)) onCheck(tile.node);
    else if (tile.node === shown.picked) zoom(tile.node);
    else onPick(tile.node);
  }

  function fontSize({ kind, node, label, width, height }) {
    if (kind === "document" || !node?.isTopic) return width < 70 ? 11 : 13;
    if (kind === "parent") return width > 220 ? 15 : 13;
    const longestWord = Math.min(Math.max(...label.split(/[\s-]/).map((word) => word.length)), 16);
    const fitting = (width - PADDING) / (longestWord * LETTER_WIDTH);
    const byArea = Math.sqrt(width * height) / 9;
    return Math.max(Math.min(Math.max(byArea, 12), fitting, kind === "nested" ? 14 : 21), 10);
  }

  function button(tile) {
    // A label runs down a tile that is too thin for it, without the count: on its side, 6 reads as 9.
    const isUpright = tile.width < 56 && tile.height > 1.6 * tile.width;
    const room = isUpright ? { ...tile, width: tile.height, height: tile.width } : tile;
    const size = Math.floor(fontSize(room));
    const isDocument = tile.kind === "document";
    const name = isDocument ? tile.label : `${tile.label}, ${counted(tile.size, "document")}`;
    const lines = Math.floor((room.height - 8) / (size * LINE_HEIGHT));
    const hasCount = !isDocument && !isUpright && (lines > 1 || tile.kind === "parent");
    const fits = lines > 0 && room.width > 36;
    return h(
      `button.tile.${tile.kind}`,
      {
        title: name,
        "aria-label": name,
        "data-upright": isUpright,
        "data-rest": !isDocument && !tile.node?.isTopic,
        ...colourOf(tile.node ?? tile.within),
        "--x": tile.x,
        "--y": tile.y,
        "--width": tile.width,
        "--height": tile.height,
        "--size": size,
        "--lines": Math.min(lines - hasCount, 6),
        onclick: (event) => press(tile, event),
      },
      fits && h("bdi.label", {}, tile.label),
      fits && hasCount && [" ", h("span.count", {}, number(tile.size))],
    );
  }

  function draw() {
    const crumb = (node) =>
      h(
        "button",
        { "aria-current": node === root ? "true" : null, onclick: () => zoom(node) },
        h("bdi", {}, node.parent ? node.label : "All topics"),
      );
    refill(trail, lineage(root).map(crumb));
    const bounds = { x: 0, y: 0, width: canvas.clientWidth, height: canvas.clientHeight };
    const tiles = bounds.width && bounds.height ? tilesOf(root, shown.topics, bounds) : [];
    buttons = new Map(tiles.map((tile) => [button(tile), tile]));
    fill(canvas, [...buttons.keys()]);
    mark();
  }

  function mark() {
    const drawn = (node) => [...buttons].find(([, tile]) => tile.node === node)?.[0];
    const nearest = lineage(shown.picked).map(drawn).findLast(Boolean);
    for (const [each, { node }] of buttons) {
      if (node) each.setAttribute("aria-pressed", each === nearest);
      each.classList.toggle("checked", shown.checked.has(node));
      each.tabIndex = each === (nearest ?? canvas.firstChild) ? 0 : -1;
    }
    zoomOut.disabled = !root.parent;
    zoomIn.disabled = shown.picked === root || !shown.picked.documents.length;
  }

  function onkeydown(event) {
    if (event.key === "Escape" && root.parent) zoom(root.parent);
    if (!event.key.startsWith("Arrow") || event.altKey) return;
    event.preventDefault();
    const next = neighbour(buttons.get(event.target), [...buttons.values()], event.key);
    [...buttons].find(([, tile]) => tile === next)?.[0].focus();
  }

  function show({ topics, picked, checked }) {
    const before = shown?.topics === topics ? root : null;
    shown = { topics, picked, checked };
    root = before && lineage(picked).includes(before) ? before : topics.all;
    if (root === before) mark();
    else draw();
  }

  return { element, show };
}
