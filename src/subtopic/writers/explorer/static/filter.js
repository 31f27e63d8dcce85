// Finding documents by the words in them, in any order, and whatever their case or accents.

import { escapePattern } from "./highlight.js";

const WORD_OR_PHRASE = /["“]([^"”]+)["”]?|[^\s"“”]+/g;
// Accents and vowel points that are characters of their own.
const MARKS = "[\\u0300-\\u036f\\u0591-\\u05c7\\u064b-\\u065f\\u0670]";
const ALPHABETS = [
  [0x61, 0x7a],
  [0xdf, 0x24f],
  [0x370, 0x4ff],
  [0x620, 0x64a],
  [0x1e00, 0x1eff],
];
const LETTERS = ALPHABETS.flatMap(([first, last]) =>
  Array.from({ length: last - first + 1 }, (_, offset) => String.fromCharCode(first + offset)),
).filter((each) => /\p{L}/u.test(each));
const BASE_LETTERS = new Intl.Collator("en", { sensitivity: "base" });
const patterns = new Map([" \\s+", "'['’]", "’['’]"].map((each) => [each[0], each.slice(1)]));

function patternOf(character) {
  if (!patterns.has(character)) {
    const alike = LETTERS.filter((letter) => BASE_LETTERS.compare(letter, character) === 0);
    patterns.set(character, alike.length ? `[${character}${alike.join("")}]${MARKS}*` : escapePattern(character));
  }
  return patterns.get(character);
}

/** A pattern for each word of the filter, and for each phrase in quotation marks. */
export function soughtIn(filter) {
  const parts = [...filter.normalize().replace(new RegExp(MARKS, "g"), "").matchAll(WORD_OR_PHRASE)];
  const texts = parts.map(([word, phrase]) => (phrase ?? word).trim().replace(/\s+/g, " ")).filter(Boolean);
  return texts.map((text) => new RegExp([...text].map(patternOf).join(""), "i"));
}

/** The positions whose documents hold all that the filter asks for. */
export function matching(documents, positions, filter) {
  const sought = soughtIn(filter);
  if (!sought.length) return positions;
  return positions.filter((position) => {
    const { title, text, citation = "" } = documents[position];
    return sought.every((pattern) => pattern.test(title) || pattern.test(text) || pattern.test(citation));
  });
}

/** A node's documents that count in a part of a figure, such as one month, if there is one. */
export function narrowed({ key, documents }, narrowing) {
  if (!narrowing) return documents;
  const uncounted = narrowing.uncounted?.get(key);
  return documents.filter((position) => narrowing.positions.has(position) && !uncounted?.has(position));
}
