// The start of the self-contained page, which holds its result.

import { h } from "./dom.js";
import { createExplorer, summary } from "./explorer.js";
import { exportMenu, exportName, save } from "./exports.js";
import { csvOf, recordsOf } from "./table.js";
import { documentsOf, topicsOf } from "./topics.js";

const {
  result,
  texts,
  ties,
  table,
  summary: figures,
  points,
} = JSON.parse(document.getElementById("result").textContent);
const documents = documentsOf(texts);
const topics = topicsOf(result, ties, documents);
const explorer = createExplorer();
const title = result.query || "Topics";

function onExport(format) {
  const content =
    format === "csv" ? csvOf(table, documents) : JSON.stringify({ ...result, documents: recordsOf(table, documents) });
  save(exportName(result.query, format), content);
}

document.title = `${title} · subtopic`;
document.body.append(
  h(
    "header.toolbar",
    {},
    h("img.logo", { src: document.querySelector("link[rel=icon]").href, alt: "subtopic" }),
    h(
      "div.subject",
      {},
      h("h1", {}, h("bdi", {}, title)),
      h("p.summary", {}, summary({ topics }, explorer.open, result.algorithm)),
    ),
    h("div.actions", {}, exportMenu(["csv", "json"], onExport)),
  ),
  h("main.workspace", {}, explorer.element),
);
const columns = {
  dates: figures?.timeline ? [figures.timeline.column] : [],
  groups: figures?.by.map(({ column }) => column) ?? [],
  numbers: Object.keys(figures?.means ?? {}),
  isFixed: true,
};
// A report opens on what it was asked for.
const place = { view: columns.dates.length ? "trend" : "breakdown" };
explorer.show({
  topics,
  place,
  figures: { columns, summary: async () => figures, points: points && (async () => points) },
});
