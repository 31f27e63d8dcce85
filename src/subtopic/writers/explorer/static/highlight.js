// Marking the words that tie a document to a topic.

import { h } from "./dom.js";
import { lineage } from "./topics.js";

// Letters of scripts that put spaces between words. In the others a word may begin and end anywhere.
const SPACED_LETTER = /(?![\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Thai}\p{scx=Lao}\p{scx=Khmr}])[\p{L}\p{N}\p{M}]/u;

export function escapePattern(text) {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

function finder(words) {
  const longestFirst = [...new Set(words)].sort((a, b) => b.length - a.length);
  return words.length ? new RegExp(longestFirst.map(escapePattern).join("|"), "giu") : null;
}

/** Gives, for the document at a place in the topic, the pattern that finds its ties. */
export function tieFinder(topic) {
  const general = finder(lineage(topic).flatMap((node) => [...node.labels, ...node.words]));
  return (place) => (topic.ties[place] ? finder(topic.ties[place].map((tie) => topic.words[tie])) : general);
}

function splitsWord(text, index) {
  return SPACED_LETTER.test(text.charAt(index - 1)) && SPACED_LETTER.test(text.charAt(index));
}

/** The text as strings and `mark` elements. */
export function highlighted(text, pattern) {
  const parts = [];
  let done = 0;
  for (const { 0: found, index } of pattern ? text.matchAll(pattern) : []) {
    if (splitsWord(text, index) || splitsWord(text, index + found.length)) continue;
    parts.push(text.slice(done, index), h("mark", {}, found));
    done = index + found.length;
  }
  return [...parts, text.slice(done)];
}
