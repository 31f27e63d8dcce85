// One document in a list.

import { fill, h } from "./dom.js";
import { highlighted, marksIn } from "./highlight.js";
import { colourOf } from "./topics.js";

const EXCERPT = 300;
const LEAD = 60;
const SEARCHED_FOR_TIES = 20_000; // Characters. A whole book would hold up the list.
const ASIDE = "Set aside: this says nothing about a topic, and wasn't clustered.";
const BOUNDARY = "It may belong here, but less surely than the topic's core.";

/**
 * `patterns` find the words to mark, and the `passage` is the part that the topic holds. `others` are further topics
 * that hold the document. A `tick` is its checkbox, where documents can be moved.
 */
export function card({ title, text, citation, link, aside = [] }, details) {
  const { patterns, passage, membership, isBoundary, others, tick, onPick } = details;
  const excerptOf = (text) => excerpt(text, stretchesOf(text, aside, passage), patterns);
  const isOneLine = !title && text.length <= EXCERPT;
  const outward = { href: link, target: "_blank", rel: "noopener noreferrer" };
  const address = link?.replace(/^https?:\/\/(www\.)?/i, "");
  const headline = isOneLine ? text : title;
  const [words, ...more] = excerptOf(headline);
  const chip = (topic) =>
    h("button.chip", { ...colourOf(topic), onclick: () => onPick(topic) }, h("bdi", {}, topic.label));
  return h(
    (text && !isOneLine) || link || citation ? "li.card" : "li.card.brief",
    { tabindex: -1, dir: "auto", "data-boundary": isBoundary },
    tick,
    headline ? h(title ? "h3" : "p.line", {}, link ? h("a", outward, words) : words, more) : null,
    citation && h("p.citation", { dir: "auto" }, highlighted(citation, { sought: patterns.sought })),
    !title && !text && h("p.blank", {}, "No text in the clustered columns"),
    text && !isOneLine ? h("p", { dir: "auto" }, excerptOf(text)) : null,
    h(
      "footer",
      {},
      membership != null && meter(membership),
      isBoundary && h("span.badge", { title: BOUNDARY }, "Boundary"),
      link && h("a.address", { ...outward, dir: "ltr", tabindex: headline ? -1 : null }, address),
      others.map(chip),
    ),
  );
}

function meter(membership) {
  const share = membership.toFixed(2);
  const label = `Membership ${share}: how well it fits the topic, from 0 to 1`;
  return h("span.meter", { role: "img", title: label, "aria-label": label, "--share": membership }, share);
}

/** The text in consecutive stretches, each with a `start`, an `end`, and a `kind` if it is special. */
function stretchesOf(text, aside, passage) {
  const stretches = [];
  let done = 0;
  const add = (end, kind) => {
    stretches.push({ start: done, end, kind });
    done = end;
  };
  const special = [...aside.map((part) => [part, "aside"]), ...(passage ? [[passage, "passage"]] : [])];
  for (const [part, kind] of special.sort(([a], [b]) => text.indexOf(a) - text.indexOf(b))) {
    const start = text.indexOf(part, done);
    if (start < 0) continue;
    add(start);
    add(start + part.length, kind);
  }
  add(text.length);
  return stretches;
}

function drawn(text, stretches, patterns, [from, to] = [0, text.length]) {
  return stretches.flatMap(({ start, end, kind }) => {
    const part = text.slice(Math.max(start, from), Math.min(end, to));
    if (kind === "aside") return h("span.aside", { title: ASIDE }, highlighted(part, { sought: patterns.sought }));
    return kind ? h(`span.${kind}`, {}, highlighted(part, patterns)) : highlighted(part, patterns);
  });
}

/** The text, or else the parts that show why it is here and a button for the rest. */
function excerpt(text, stretches, patterns) {
  if (text.length <= EXCERPT + LEAD) return [drawn(text, stretches, patterns)];
  const ranges = rangesAround(text, pointsOfInterest(text, stretches, patterns));
  const short = () => [
    ranges.map((range, place) => [
      range[0] > (ranges[place - 1]?.[1] ?? 0) && "…",
      drawn(text, stretches, patterns, range),
    ]),
    ranges.at(-1)[1] < text.length && "…",
  ];
  const body = h("span.short", {}, short());
  const onclick = () => {
    const opens = !body.classList.toggle("short");
    more.setAttribute("aria-expanded", opens);
    more.textContent = opens ? "Less" : "More";
    fill(body, opens ? drawn(text, stretches, patterns) : short());
  };
  const more = h("button.link", { "aria-expanded": false, onclick }, "More");
  return [body, " ", more];
}

/** Where each sought word first stands, or else the passage, or else the first tie. */
function pointsOfInterest(text, stretches, patterns) {
  const found = patterns.sought.map((pattern) => text.search(pattern)).filter((index) => index >= 0);
  if (found.length) return found.sort((a, b) => a - b);
  const kindAt = (index) => stretches.find(({ end }) => index < end).kind;
  const tie = marksIn(text.slice(0, SEARCHED_FOR_TIES), patterns).find(({ start }) => kindAt(start) !== "aside");
  return [(stretches.find(({ kind }) => kind === "passage") ?? tie)?.start ?? 0];
}

function rangesAround(text, points) {
  const length = Math.max(Math.round(EXCERPT / points.length), 3 * LEAD);
  const ranges = [];
  for (const point of points) {
    const done = ranges.at(-1)?.[1] ?? 0;
    if (point + LEAD <= done) continue;
    const start = point - done > length - LEAD ? wordStart(text, point - LEAD) : done;
    ranges.push([start, start + length < text.length ? wordStart(text, start + length) : text.length]);
  }
  return ranges;
}

function wordStart(text, index) {
  const space = text.lastIndexOf(" ", index);
  return space >= 0 && index - space < 30 ? space + 1 : index;
}
