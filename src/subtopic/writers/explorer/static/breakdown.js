// A table of the topics by the values of a column.

import { createChart, joinByArrows, nodesInView, rowsOf, topicButton, uncountedIn } from "./charts.js";
import { h } from "./dom.js";
import { counted, number, percent } from "./format.js";
import { colourOf } from "./topics.js";

const MOST_VALUES = 30;
const MEAN = new Intl.NumberFormat("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 });
const SIGNS = { higher: "▲", lower: "▼" };

export function createBreakdown({ onPick, onNarrow }) {
  const named = (names) => names.map((name) => [name, name]);
  const choices = ({ groups, numbers, isFixed }) => {
    const none = [["", "nothing"]];
    // A file shows what it was asked for, which may be averages alone.
    const means = isFixed && numbers.length ? named(numbers) : [...none, ...named(numbers)];
    return [
      { name: "by", caption: "By", options: groups.length ? named(groups) : none },
      { name: "mean", caption: "Average", options: means },
    ];
  };

  function draw({ topics, picked, place }, summary, { by, mean }) {
    const rows = rowsOf(topics, summary);
    const totals = summary.by.find(({ column }) => column === by)?.totals ?? [];
    const commonest = totals.toSorted((a, b) => b[1] - a[1]).slice(0, MOST_VALUES);
    const values = totals.filter((total) => commonest.includes(total)).map(([value]) => value);

    function cell(node, value) {
      const row = rows.get(node);
      const count = Object.hasOwn(row.by[by], value) ? row.by[by][value] : 0;
      const share = count / (row.count || 1);
      const isOver = row.over[by]?.includes(value);
      const label = `${by}: ${value}`;
      const holds = (position) => summary.groups[by][position].includes(value);
      return h(
        "button.cell",
        {
          title: `${percent(share)} of ${node.label}${isOver ? ", which is more than chance" : ""}`,
          "aria-pressed": node === picked && place.narrowing?.label === label,
          "data-focus": `${node.key} ${label}`,
          "--share": Math.sqrt(share),
          onclick: () => onNarrow(node, label, holds, { uncounted: uncountedIn(topics, summary) }),
        },
        sign(isOver && "higher"),
        number(count),
      );
    }

    function average(node) {
      const { mean: value, count, mark } = rows.get(node).means[mean];
      const title = `The mean of ${counted(count, "number")}`;
      return h("td.mean", { title }, sign(mark), value === null ? "–" : MEAN.format(value));
    }

    const nodes = nodesInView(topics, picked);
    const buttons = nodes.map((node) => [
      topicButton(node, picked, () => onPick(node), h("span.count", {}, number(rows.get(node).count))),
      ...values.map((value) => cell(node, value)),
    ]);
    joinByArrows(buttons);
    const heading = (text) => h("th", { scope: "col", dir: "auto", title: text }, h("span", {}, text));
    const line = ([name, ...cells], at) =>
      h(
        "tr",
        colourOf(nodes[at]),
        h("th", { scope: "row" }, name),
        mean ? average(nodes[at]) : null,
        cells.map((each) => h("td", {}, each)),
      );
    const shortened = values.length < totals.length && `, the ${values.length} commonest of ${number(totals.length)}`;
    return h(
      "table",
      {},
      Boolean(by) && h("caption", {}, "Documents by ", h("bdi", {}, by), shortened),
      h("thead", {}, h("tr", {}, heading("Topic"), mean ? heading(`Mean ${mean}`) : null, values.map(heading))),
      h("tbody", {}, buttons.map(line)),
    );
  }

  return createChart({ name: "breakdown", choices, draw, legend: "▲ and ▼ mark what is beyond chance." });
}

function sign(mark) {
  return Boolean(mark) && h("span.sign", { role: "img", "aria-label": `${mark} than chance` }, SIGNS[mark]);
}
