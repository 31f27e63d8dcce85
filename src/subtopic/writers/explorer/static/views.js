// The middle pane: one of the pictures of the topics at a time.

import { createBreakdown } from "./breakdown.js";
import { h, segmented } from "./dom.js";
import { createScatter } from "./scatter.js";
import { createTreemap } from "./treemap.js";
import { createTrend } from "./trend.js";

const CAPTIONS = { sizes: "Sizes", map: "Map", trend: "Trend", breakdown: "Breakdown" };

/**
 * Each view is shown a scene: the `topics`, the `picked` node, the `checked` ones, the `listed` positions, the reader's
 * `place`, and `figures`. Those have the `columns` to choose from, `summary(asked)`, and `points()` if there is a map.
 */
export function createViews(handlers) {
  const views = {
    sizes: createTreemap(handlers),
    map: createScatter(handlers),
    trend: createTrend(handlers),
    breakdown: createBreakdown(handlers),
  };
  const tabs = segmented("Picture", CAPTIONS, (name) => {
    scene.place.view = name;
    show(scene);
  });
  const elements = Object.values(views).map((view) => view.element);
  const element = h("section.pane.views", { "aria-label": "Pictures" }, h("header", {}, tabs.element), elements);
  let scene = null;

  function show(newScene) {
    scene = newScene;
    const { points, columns } = scene.figures;
    const offered = {
      sizes: true,
      map: points && scene.topics.all.children.length > 0,
      trend: columns.dates.length > 0,
      breakdown: columns.groups.length + columns.numbers.length > 0,
    };
    const chosen = offered[scene.place.view] ? scene.place.view : "sizes";
    for (const tab of tabs.element.children) tab.hidden = !offered[tab.value];
    for (const [name, view] of Object.entries(views)) view.element.hidden = name !== chosen;
    tabs.press(chosen);
    views[chosen].show(scene);
  }

  return { element, show };
}
