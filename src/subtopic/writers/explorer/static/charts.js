// What the trend and the breakdown share: their figures, their choice of columns, and moving about by keyboard.

import { emptyState, fill, h, refill, select } from "./dom.js";
import { sentence } from "./format.js";
import { colourOf, descendants, lineage } from "./topics.js";

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * A view of a summary. `choices` gives its menus, each a `name` to ask by, a `caption` and `options`; `draw` gives its
 * content, which the `legend` explains. What was chosen is kept in the reader's place.
 */
export function createChart({ name, choices, draw, legend }) {
  const menus = h("div.menus");
  const body = h("div.scroller");
  const notes = h("p.hint", { tabindex: 0 });
  const element = h(`div.view.${name}`, {}, menus, body, notes);
  let latest = null;

  async function show(scene) {
    latest = scene;
    const { place, figures } = scene;
    const offered = choices(figures.columns);
    const chosen = (menu) => menu.options.find(([value]) => value === place.asked?.[menu.name]) ?? menu.options[0];
    const asked = Object.fromEntries(offered.map((menu) => [menu.name, chosen(menu)[0]]));
    place.asked = { ...place.asked, ...asked };
    const control = ({ name, caption, options }) => {
      const onchange = ({ target }) => {
        place.asked = { ...place.asked, [name]: target.value };
        show(latest);
      };
      const menu = select(options, asked[name], { "data-focus": name, onchange });
      if (options.length > 1) return h("label", {}, h("span", {}, caption), menu);
      return Boolean(asked[name]) && h("p", {}, h("span", {}, caption), h("bdi", {}, asked[name]));
    };
    refill(menus, offered.map(control));
    body.setAttribute("aria-busy", true);
    const summary = await figures.summary(asked).catch((error) => ({ error }));
    if (scene !== latest) return;
    body.setAttribute("aria-busy", false);
    notes.hidden = Boolean(summary.error);
    if (summary.error)
      return fill(
        body,
        failure(summary.error, () => show(latest)),
      );
    refill(body, draw(scene, summary, asked));
    notes.textContent = [...summary.notes, legend, summary.counting].join(" ");
  }

  return { element, show: (scene) => show({ ...scene }) };
}

export function failure(error, retry) {
  const again = error.passing && h("button", { onclick: retry }, "Try again");
  return emptyState("This can't be drawn", sentence(error.message), again);
}

/** The figures of each node. Those of all documents are the totals. */
export function rowsOf({ all, unclustered }, summary) {
  const by = Object.fromEntries(summary.by.map(({ column, totals }) => [column, Object.fromEntries(totals)]));
  const whole = { count: summary.documents, by, over: {}, means: summary.means, series: summary.timeline?.totals };
  return new Map([
    [all, whole],
    ...[...descendants(all), unclustered].map((node, place) => [node, summary.rows[place]]),
  ]);
}

/** By each topic's key, its documents that the figures count only in another topic. */
export function uncountedIn({ all }, summary) {
  return new Map(descendants(all).map((node, place) => [node.key, new Set(summary.uncounted[place])]));
}

/** The top-level nodes, and the sub-topics of the picked one and of those above it. */
export function nodesInView({ all, unclustered }, picked) {
  const open = lineage(picked);
  const below = (node) => (open.includes(node) ? node.children.flatMap((child) => [child, ...below(child)]) : []);
  return [all, ...below(all), ...(unclustered.documents.length ? [unclustered] : [])];
}

export function topicButton(node, picked, onclick, ...more) {
  const depth = node.isTopic ? node.path.length - 1 : 0;
  return h(
    "button.entry",
    { ...colourOf(node), "--depth": depth, "aria-pressed": node === picked, "data-focus": node.key, onclick },
    h("span.dot"),
    h("bdi", {}, node.label),
    more,
  );
}

/** Makes rows of buttons one stop for Tab, with the arrow keys to move between them. */
export function joinByArrows(rows) {
  const buttons = rows.flat();
  const stop = buttons.findLast((each) => each.getAttribute("aria-pressed") === "true") ?? buttons[0];
  for (const [down, row] of rows.entries()) {
    for (const [across, button] of row.entries()) {
      button.tabIndex = button === stop ? 0 : -1;
      button.addEventListener("keydown", (event) => {
        const step = !event.altKey && STEPS[event.key];
        if (!step) return;
        event.preventDefault();
        rows[down + step[0]]?.[across + step[1]]?.focus();
      });
    }
  }
}
