// The picked topic over time, and below it every topic's course.

import { createChart, joinByArrows, nodesInView, rowsOf, topicButton, uncountedIn } from "./charts.js";
import { h, svg } from "./dom.js";
import { counted, number, percent } from "./format.js";
import { colourOf, lineage } from "./topics.js";

const PERIODS = ["day", "week", "month", "quarter", "year"];
const MARKS = { rising: "↗ Rising", falling: "↘ Falling" };
const MEANING = "Its share of the documents changes by more than chance.";

export function createTrend({ onPick, onNarrow }) {
  const choices = ({ dates, isFixed }) => [
    { name: "date", caption: "Date", options: dates.map((name) => [name, name]) },
    { name: "every", caption: "By", options: [["", "auto"], ...(isFixed ? [] : PERIODS.map((each) => [each, each]))] },
    {
      name: "scale",
      caption: "Show",
      options: [
        ["count", "documents"],
        ["share", "share"],
      ],
    },
  ];

  function draw({ topics, picked, place }, summary, { scale }) {
    const { column, every, periods, totals } = summary.timeline;
    const rows = rowsOf(topics, summary);
    const node = lineage(picked).findLast((each) => rows.has(each));
    const { series, peaks = [] } = rows.get(node);
    const scaled = (counts) => (scale === "share" ? counts.map((count, at) => count / (totals[at] || 1)) : counts);
    const values = scaled(series);
    const highest = Math.max(...values) || 1;

    const bars = periods.map((period, at) => {
      const label = `${column}: ${period}`;
      const holds = (position) => summary.periods[position] === at;
      const share = node.parent && totals[at] ? `, ${percent(series[at] / totals[at])} of that ${every}'s` : "";
      const name = `${period}: ${counted(series[at], "document")}${share}${peaks.includes(period) ? ", a peak" : ""}`;
      return h("button.bar", {
        title: name,
        "aria-label": name,
        "aria-pressed": place.narrowing?.label === label,
        "data-focus": label,
        "data-peak": peaks.includes(period),
        "--share": values[at] / highest,
        onclick: () => onNarrow(node, label, holds, { uncounted: uncountedIn(topics, summary) }),
      });
    });
    const entries = nodesInView(topics, node).map((each) => {
      const { series, trend } = rows.get(each);
      const mark = trend && h("span.mark", { title: MEANING }, MARKS[trend]);
      return topicButton(each, node, () => onPick(each), mark, sparkline(scaled(series)));
    });
    joinByArrows([bars]);
    joinByArrows(entries.map((entry) => [entry]));

    const ticks = new Set([0, 0.5, 1].map((share) => periods[Math.round(share * (periods.length - 1))]));
    return [
      h(
        "figure",
        colourOf(node),
        h("figcaption", {}, h("bdi", {}, node.label), h("span.count", {}, `by ${every}`)),
        h("span.count", {}, scale === "share" ? percent(highest) : number(highest)),
        h("div.bars", { role: "group", "aria-label": `Documents by ${every}` }, bars),
        h(
          "div.ticks",
          {},
          [...ticks].map((tick) => h("span.count", {}, tick)),
        ),
      ),
      h("div.courses", { role: "group", "aria-label": "Each topic over time" }, entries),
    ];
  }

  return createChart({ name: "trend", choices, draw, legend: "A bar in a stronger colour is a peak beyond chance." });
}

function sparkline(values) {
  const highest = Math.max(...values) || 1;
  const steps = values.map((value) => `V${(1 - value / highest).toFixed(3)}h1`).join("");
  return svg("sparkline", { viewBox: `0 0 ${values.length} 1`, preserveAspectRatio: "none" }, `M0 1${steps}V1z`);
}
