// One document in a list.

import { h } from "./dom.js";
import { highlighted, marksIn } from "./highlight.js";
import { colourOf } from "./topics.js";

const EXCERPT = 300;
const LEAD = 60;
const SEARCHED_FOR_TIES = 20_000; // Characters. A whole book would hold up the list.
const BOUNDARY = "It may belong here, but less surely than the topic's core.";

/** `patterns` find the words to mark; `others` are further topics that hold the document. */
export function card({ title, text, citation, link }, { patterns, membership, isBoundary, others, onPick }) {
  const isOneLine = !title && text.length <= EXCERPT;
  const outward = { href: link, target: "_blank", rel: "noopener noreferrer" };
  const address = link?.replace(/^https?:\/\/(www\.)?/i, "");
  const headline = isOneLine ? text : title;
  const [words, ...more] = excerpt(headline, patterns);
  const chip = (topic) =>
    h("button.chip", { ...colourOf(topic), onclick: () => onPick(topic) }, h("bdi", {}, topic.label));
  return h(
    (text && !isOneLine) || link || citation ? "li.card" : "li.card.brief",
    { tabindex: -1, dir: "auto", "data-boundary": isBoundary },
    headline ? h(title ? "h3" : "p.line", {}, link ? h("a", outward, words) : words, more) : null,
    citation && h("p.citation", { dir: "auto" }, highlighted(citation, { sought: patterns.sought })),
    !title && !text && h("p.blank", {}, "No text in the clustered columns"),
    text && !isOneLine ? h("p", { dir: "auto" }, excerpt(text, patterns)) : null,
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

/** The text, or else the parts that show why it is here and a button for the rest. */
function excerpt(text, patterns) {
  if (text.length <= EXCERPT + LEAD) return [highlighted(text, patterns)];
  const short = shortened(text, pointsOfInterest(text, patterns));
  const body = h("span", {}, highlighted(short, patterns));
  const onclick = () => {
    const opens = more.getAttribute("aria-expanded") === "false";
    more.setAttribute("aria-expanded", opens);
    more.textContent = opens ? "Less" : "More";
    body.replaceChildren(...highlighted(opens ? text : short, patterns));
  };
  const more = h("button.link", { "aria-expanded": false, onclick }, "More");
  return [body, " ", more];
}

/** Where each sought word first stands, or else the first tie. */
function pointsOfInterest(text, patterns) {
  const found = patterns.sought.map((pattern) => text.search(pattern)).filter((index) => index >= 0);
  if (found.length) return found.sort((a, b) => a - b);
  return [marksIn(text.slice(0, SEARCHED_FOR_TIES), patterns)[0]?.start ?? 0];
}

function shortened(text, points) {
  const length = Math.max(EXCERPT / points.length, 3 * LEAD);
  let [short, done] = ["", 0];
  for (const point of points) {
    if (point + LEAD <= done) continue;
    const start = point - done > length - LEAD ? wordStart(text, point - LEAD) : done;
    const end = start + length < text.length ? wordStart(text, Math.round(start + length)) : text.length;
    short += `${start > done ? "…" : ""}${text.slice(start, end)}`;
    done = end;
  }
  return `${short.trim().replaceAll("\n", " ")}${done < text.length ? "…" : ""}`;
}

function wordStart(text, index) {
  const space = text.lastIndexOf(" ", index);
  return space >= 0 && index - space < 30 ? space + 1 : index;
}
