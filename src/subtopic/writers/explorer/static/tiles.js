// What the treemap draws inside a node, and where.

import { number } from "./format.js";
import { squarify } from "./squarify.js";
import { largestFirst, restOf } from "./topics.js";

const HEADING = 32;
const INSET = 4;
const ROOM_TO_NEST = { width: 150, height: 120 };
const THINNEST_STRIP = 30;
const AREA_OF_TOPIC = 2600;
const AREA_OF_DOCUMENT = 12000;
const LONGEST_LABEL = 300;

/**
 * Tiles, each with a `label`, a `size` and a rectangle. One that stands for a topic has a `node`, and one that stands
 * for a document its `position`, and the node `within` which it lies.
 */
export function tilesOf(node, topics, bounds) {
  if (node.parent && !node.children.length) return placed(documentTiles(node, topics, bounds), bounds);
  return arranged(topicTiles(node, topics, bounds), bounds).flatMap((tile) => {
    if (!tile.node.children.length || tile.width < ROOM_TO_NEST.width || tile.height < ROOM_TO_NEST.height) {
      return [tile];
    }
    const inner = {
      x: tile.x + INSET,
      y: tile.y + HEADING,
      width: tile.width - 2 * INSET,
      height: tile.height - HEADING - INSET,
    };
    const nested = arranged(topicTiles(tile.node, topics, inner), inner).map((each) => ({ ...each, kind: "nested" }));
    return [{ ...tile, kind: "parent" }, ...nested];
  });
}

function topicTiles(parent, topics, bounds) {
  const sorted = largestFirst(parent.children);
  const total = sorted.reduce((sum, node) => sum + node.documents.length, 0);
  // Inside a topic, children too small to read join the rest. Zooming in gives them room.
  const least = parent.parent ? (AREA_OF_TOPIC * total) / (bounds.width * bounds.height) : 1;
  const drawn = sorted.filter((node, rank) => node.documents.length >= least || rank < 2);
  return [...drawn, parent.parent ? restOf(topics, parent, drawn.length) : topics.unclustered]
    .filter((node) => node.documents.length)
    .map((node) => ({ node, label: node.label, size: node.documents.length, kind: "topic" }));
}

function documentTiles(node, topics, bounds) {
  const room = Math.max(Math.floor((bounds.width * bounds.height) / AREA_OF_DOCUMENT), 2);
  const tiles = node.documents.slice(0, room).map((position) => {
    const { title, text } = topics.documents[position];
    return {
      within: node,
      position,
      label: (title || text || "Blank").slice(0, LONGEST_LABEL),
      size: 1,
      kind: "document",
    };
  });
  if (node.documents.length > room) tiles[room - 1].label = `${number(node.documents.length - room + 1)} more`;
  return tiles;
}

/** What is in no topic takes a strip along the bottom, if there is enough of it, and not the middle. */
function arranged(tiles, bounds) {
  const rest = tiles.at(-1);
  if (!rest || rest.node.isTopic) return placed(tiles, bounds);
  const height = (bounds.height * rest.size) / tiles.reduce((sum, tile) => sum + tile.size, 0);
  const above = { ...bounds, height: bounds.height - height };
  if (Math.min(height, above.height) < THINNEST_STRIP) return placed(tiles, bounds);
  return [...placed(tiles.slice(0, -1), above), { ...rest, ...bounds, y: bounds.y + above.height, height }];
}

function placed(tiles, bounds) {
  const sorted = tiles.toSorted((a, b) => b.size - a.size);
  const sizes = sorted.map((tile) => tile.size);
  return squarify(sizes, bounds).map((rectangle, place) => ({ ...sorted[place], ...rectangle }));
}

/** The tile that an arrow key leads to: of the nearest ones that way, the one most in line with it. */
export function neighbour(from, tiles, key) {
  const [along, length, across, breadth] = /Left|Right/.test(key)
    ? ["x", "width", "y", "height"]
    : ["y", "height", "x", "width"];
  // Of a tile that holds others, only the heading is its own.
  const own = (tile) => (tile.kind === "parent" ? { ...tile, height: HEADING } : tile);
  const a = own(from);
  const ways = tiles.map((tile) => {
    const b = own(tile);
    const gap = /Right|Down/.test(key) ? b[along] - a[along] - a[length] : a[along] - b[along] - b[length];
    const shared = Math.min(a[across] + a[breadth], b[across] + b[breadth]) - Math.max(a[across], b[across]);
    // Edges that only the inset sets apart count as one.
    return { tile, gap: Math.round(Math.max(gap - 2 * INSET, 0)), shared, isThatWay: gap > -0.5 && shared > 0.5 };
  });
  return ways.filter((way) => way.isThatWay).sort((one, other) => one.gap - other.gap || other.shared - one.shared)[0]
    ?.tile;
}
