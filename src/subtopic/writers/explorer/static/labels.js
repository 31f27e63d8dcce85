// The topics' labels on the map of documents. They never overlap.

import { fill, h } from "./dom.js";
import { colourOf, largestFirst, lineage } from "./topics.js";

const ZOOM_FOR_SUB_TOPICS = 2;
const MOST_LABELS = 150;
const TYPICAL = 60;
const CROWD = 0.04; // As a share of the map's width.
const GAP = 8; // Pixels between a label and the middle of its dots.

export function createMapLabels(onPick) {
  const element = h("div.labels");
  const made = new Map();
  let nodes = [];
  let points = [];

  function start({ all }, newPoints) {
    const levels = [all.children, all.children.flatMap((node) => node.children)];
    nodes = levels.flatMap(largestFirst).slice(0, MOST_LABELS);
    points = newPoints;
    made.clear();
    fill(element);
  }

  function make(node) {
    const attributes = { ...colourOf(node), "data-sub": node.parent.isTopic, onclick: () => onPick(node) };
    const button = element.appendChild(h("button.chip", attributes, h("bdi", {}, node.label)));
    made.set(node, { node, button, centre: centreOf(node, points) });
  }

  /** The picked topic comes first, and then the largest. Each label that has room is shown. */
  function place(picked, camera) {
    const open = lineage(picked);
    const isWanted = (node) => open.includes(node.parent) || camera.view.zoom >= ZOOM_FOR_SUB_TOPICS;
    for (const node of nodes) if (isWanted(node) && !made.has(node)) make(node);
    const ranked = nodes.flatMap((node) => made.get(node) ?? []);
    ranked.sort((a, b) => open.indexOf(b.node) - open.indexOf(a.node));
    for (const label of ranked) label.size ??= [label.button.offsetWidth, label.button.offsetHeight];
    const [project, room] = [camera.projection(), [element.clientWidth, element.clientHeight]];
    const taken = [];
    const isFree = (spot) => !taken.some((each) => overlap(each, spot));
    for (const { node, button, centre, size } of ranked) {
      const spot = centre && isWanted(node) && spotsAt(project(centre), size, room).find(isFree);
      button.style.visibility = spot ? "visible" : "hidden";
      button.setAttribute("aria-pressed", node === picked);
      if (!spot) continue;
      taken.push(spot);
      button.style.translate = `${Math.round(spot.left)}px ${Math.round(spot.top)}px`;
    }
  }

  return { element, start, place };
}

/** Above or below its dots, a label doesn't hide them. */
function spotsAt([x, y], [width, height], [across, down]) {
  const left = Math.min(Math.max(x - width / 2, 0), across - width);
  return [y - height - GAP, y + GAP]
    .map((top) => ({ left, top, right: left + width, bottom: top + height }))
    .filter(({ top, bottom }) => x > 0 && x < across && top >= 0 && bottom <= down);
}

/** The place where the topic's most typical dots lie thickest. The middle of them all may be empty. */
function centreOf(node, points) {
  const own = node.documents.slice(0, TYPICAL).flatMap((position) => (points[position] ? [points[position]] : []));
  const crowds = own.map(
    ([x, y]) => own.filter((other) => (other[0] - x) ** 2 + (other[1] - y) ** 2 < CROWD ** 2).length,
  );
  return own[crowds.indexOf(Math.max(...crowds))];
}

function overlap(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}
