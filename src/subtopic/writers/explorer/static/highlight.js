// Marking the words that tie a document to a topic, and those that the reader is looking for.

import { h } from "./dom.js";
import { lineage } from "./topics.js";

// Letters of scripts that put spaces between words. In the others a word may begin and end anywhere.
const SPACED_LETTER = /(?![\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Thai}\p{scx=Lao}\p{scx=Khmr}])[\p{L}\p{N}\p{M}]/u;

export function escapePattern(text) {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

function finder(words) {
  const longestFirst = [...new Set(words)].sort((a, b) => b.length - a.length);
  return longestFirst.length ? [new RegExp(longestFirst.map(escapePattern).join("|"), "gi")] : [];
}

/** Gives, for the document at a position, the patterns that find its ties to the topic. */
export function tieFinder(topic) {
  const topics = lineage(topic);
  const general = finder(topics.flatMap((node) => [...node.labels, ...node.words]));
  return (position) => {
    const own = finder(topics.findLast((node) => node.ties[position]?.length)?.ties[position] ?? []);
    return topic.ties[position]?.length ? own : [...own, ...general];
  };
}

function splitsWord(text, index) {
  return SPACED_LETTER.test(text.charAt(index - 1)) && SPACED_LETTER.test(text.charAt(index));
}

function spansOf(text, patterns, kind) {
  return patterns.flatMap((pattern) =>
    Array.from(text.matchAll(new RegExp(pattern, "gi")), ({ 0: found, index }) => ({
      start: index,
      end: index + found.length,
      kind,
    })),
  );
}

/** The stretches of a text to mark, in order. What is `sought` may be part of a word, and outranks the `ties`. */
export function marksIn(text, { ties = [], sought }) {
  const found = spansOf(text, sought, "found");
  const tied = spansOf(text, ties, "tie").filter(
    ({ start, end }) =>
      !splitsWord(text, start) && !splitsWord(text, end) && !found.some((each) => each.start < end && start < each.end),
  );
  return [...found, ...tied].sort((a, b) => a.start - b.start || b.end - a.end);
}

/** The text as strings and `mark` elements. */
export function highlighted(text, patterns) {
  const parts = [];
  let done = 0;
  for (const { start, end, kind } of marksIn(text, patterns)) {
    if (start < done) continue;
    parts.push(text.slice(done, start), h(`mark.${kind}`, {}, text.slice(start, end)));
    done = end;
  }
  return [...parts, text.slice(done)];
}
