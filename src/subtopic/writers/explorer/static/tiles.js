// What the treemap draws inside a node, and where.

import { number } from "./format.js";
import { squarify } from "./squarify.js";
import { UNCLUSTERED } from "./topics.js";

const HEADING = 32;
const INSET = 4;
const ROOM_TO_NEST = { width: 150, height: 120 };
const THINNEST_STRIP = 30;
const AREA_OF_TOPIC = 2600;
const AREA_OF_DOCUMENT = 12000;

/**
 * Tiles, each with a `label`, a `size` and a rectangle. One that stands for a topic has a `node`, and one that stands
 * for a document a `place` in its topic. With neither, it stands for the rest of the tile `within` which it lies.
 */
export function tilesOf(node, topics, bounds) {
  if (node.parent && !node.children.length) return placed(documentTiles(node, topics, bounds), bounds);
  const last = node.parent ? null : topics.byKey.get(UNCLUSTERED);
  return arranged(topicTiles(node, bounds, last), bounds).flatMap((tile) => {
    if (!tile.node?.children.length || tile.width < ROOM_TO_NEST.width || tile.height < ROOM_TO_NEST.height) {
      return [tile];
    }
    const inner = {
      x: tile.x + INSET,
      y: tile.y + HEADING,
      width: tile.width - 2 * INSET,
      height: tile.height - HEADING - INSET,
    };
    const nested = arranged(topicTiles(tile.node, inner), inner).map((each) => ({ ...each, kind: "nested" }));
    return [{ ...tile, kind: "parent" }, ...nested];
  });
}

function topicTiles(parent, bounds, last) {
  const tile = (node) => ({ node, within: parent, label: node.label, size: node.documents.length, kind: "topic" });
  const sorted = parent.children.map(tile).sort((a, b) => b.size - a.size);
  const total = sorted.reduce((sum, each) => sum + each.size, 0);
  // Inside a topic, children too small to read join the rest. Zooming in gives them room.
  const least = parent.parent ? (AREA_OF_TOPIC * total) / (bounds.width * bounds.height) : 1;
  const tiles = sorted.filter((each, place) => each.size >= least || (place < 2 && each.size > 0));
  if (last) return last.documents.length ? [...tiles, tile(last)] : tiles;
  const rest = parent.documents.length - new Set(tiles.flatMap((each) => each.node.documents)).size;
  return rest ? [...tiles, { within: parent, label: "Others", size: rest, kind: "topic" }] : tiles;
}

function documentTiles(node, topics, bounds) {
  const room = Math.max(Math.floor((bounds.width * bounds.height) / AREA_OF_DOCUMENT), 2);
  const tiles = node.documents.slice(0, room).map((position, place) => {
    const { title, text } = topics.documents[position];
    return { within: node, place, label: title ?? text ?? "Blank", size: 1, kind: "document" };
  });
  if (node.documents.length > room) tiles[room - 1].label = `${number(node.documents.length - room + 1)} more`;
  return tiles;
}

/** What is in no topic takes a strip along the bottom, if there is enough of it, and not the middle. */
function arranged(tiles, bounds) {
  const rest = tiles.at(-1);
  if (!rest || rest.node?.isTopic) return placed(tiles, bounds);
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
