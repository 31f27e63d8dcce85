// How a topic stands to the saved topics or the categories that its documents were sorted into.

import { h } from "./dom.js";
import { counted } from "./format.js";

const STANDINGS = {
  New: "It is none of the topics that you gave.",
  Grew: "Its share of the documents rose by more than chance.",
  Shrank: "Its share of the documents fell by more than chance.",
};

export function standingOf(node) {
  return node.new ? "New" : { grew: "Grew", shrank: "Shrank" }[node.change];
}

export function badge(node) {
  const standing = standingOf(node);
  return standing && h(`span.standing.${standing.toLowerCase()}`, { title: STANDINGS[standing] }, standing);
}

export function lastTime({ previous }) {
  return previous === undefined ? null : h("p.also", {}, `It had ${counted(previous, "document")} last time.`);
}
