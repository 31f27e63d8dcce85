// One document in a list.

import { h } from "./dom.js";
import { highlighted } from "./highlight.js";
import { colourOf } from "./topics.js";

const EXCERPT = 300;
const LEAD = 60;
const BOUNDARY = "It may belong here, but less surely than the topic's core.";

/** `ties` finds the words to mark; `others` are further topics that hold the document. */
export function card({ title, text = "", citation, link }, { ties, membership, isBoundary, others, onPick }) {
  const isOneLine = !title && text.length <= EXCERPT;
  const heading = isOneLine ? text : title;
  const outward = { href: link, target: "_blank", rel: "noopener noreferrer" };
  const address = link?.replace(/^https?:\/\/(www\.)?/i, "");
  const words = heading && highlighted(heading, ties);
  const chip = (topic) =>
    h("button.chip", { ...colourOf(topic), onclick: () => onPick(topic) }, h("bdi", {}, topic.label));
  return h(
    (text && !isOneLine) || link || citation ? "li.card" : "li.card.brief",
    { tabindex: -1, dir: "auto", "data-boundary": isBoundary },
    heading ? h(title ? "h3" : "p.line", {}, link ? h("a", outward, words) : words) : null,
    citation && h("p.citation", { dir: "auto" }, citation),
    !title && !text && h("p.blank", {}, "No text in the clustered columns"),
    text && !isOneLine ? excerpt(text, ties) : null,
    h(
      "footer",
      {},
      membership != null && meter(membership),
      isBoundary && h("span.badge", { title: BOUNDARY }, "Boundary"),
      link && h("a.address", { ...outward, dir: "ltr", tabindex: heading ? -1 : null }, address),
      others.map(chip),
    ),
  );
}

function meter(membership) {
  const share = membership.toFixed(2);
  const label = `Membership ${share}: how well it fits the topic, from 0 to 1`;
  return h("span.meter", { role: "img", title: label, "aria-label": label, "--share": membership }, share);
}

/** A long text starts near its first tie, so that the reason it is here can be seen. */
function excerpt(text, ties) {
  const whole = highlighted(text, ties);
  if (text.length <= EXCERPT + LEAD) return h("p", { dir: "auto" }, whole);
  const first = whole.length > 1 ? whole[0].length : 0;
  const start = first > EXCERPT - LEAD ? wordStart(text, first - LEAD) : 0;
  const end = start + EXCERPT < text.length ? wordStart(text, start + EXCERPT) : text.length;
  const short = `${start ? "…" : ""}${text.slice(start, end).trim().replaceAll("\n", " ")}${end < text.length ? "…" : ""}`;
  const body = h("span", {}, highlighted(short, ties));
  const onclick = () => {
    const opens = more.getAttribute("aria-expanded") === "false";
    more.setAttribute("aria-expanded", opens);
    more.textContent = opens ? "Less" : "More";
    body.replaceChildren(...(opens ? whole : highlighted(short, ties)));
  };
  const more = h("button.link", { "aria-expanded": false, onclick }, "More");
  return h("p", { dir: "auto" }, body, " ", more);
}

function wordStart(text, index) {
  const space = text.lastIndexOf(" ", index);
  return space >= 0 && index - space < 30 ? space + 1 : index;
}
