// The map of documents: a dot for each, near those that are like it. The ones in the list are lit.

import { createCamera } from "./camera.js";
import { failure } from "./charts.js";
import { fill, h } from "./dom.js";
import { tool } from "./icons.js";
import { createMapLabels } from "./labels.js";

const REACH = 8; // Pixels within which a dot counts as pointed at.
const ROUND_DOTS = 5000; // More are drawn square, which is quicker and at their size looks the same.
const DARK = matchMedia("(prefers-color-scheme: dark)");

export function createScatter({ onPick, onNarrow }) {
  const canvas = h("canvas");
  const labels = createMapLabels(onPick);
  const box = h("div.box", { hidden: true });
  const tip = h("div.tip", { hidden: true, dir: "auto" });
  const notice = h("div.notice");
  const name = "Map of the documents. The arrow keys move it, and plus and minus zoom.";
  const surface = h(
    "div.surface",
    { tabindex: 0, role: "group", "aria-label": name },
    canvas,
    labels.element,
    box,
    tip,
  );
  const camera = createCamera(surface, { onMove: redraw, onHover, onClick, onBox });
  const bar = h(
    "div.menus",
    {},
    h("span.count", {}, "Drag to move. Shift-drag to list an area."),
    tool("zoomOut", "Zoom out", () => camera.zoom(1 / 2)),
    tool("zoomIn", "Zoom in", () => camera.zoom(2)),
  );
  const element = h("div.view.scatter", {}, bar, notice, surface);
  let scene = null;
  let drawn = {};
  let isDue = false;
  new ResizeObserver(redraw).observe(surface);
  DARK.addEventListener("change", redraw);

  function redraw() {
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      if (drawn.topics !== scene?.topics || !drawn.points || !surface.clientWidth) return;
      drawDots();
      labels.place(scene.picked, camera);
    });
  }

  function drawDots() {
    const [width, height] = [surface.clientWidth, surface.clientHeight];
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    const { points, groups } = drawn;
    const project = camera.projection();
    const radius = Math.min(Math.max(Math.sqrt((width * height * camera.view.zoom) / points.length) / 6, 0.8), 4.5);
    const lit = new Set(scene.listed);
    for (const isLit of [false, true]) {
      pen.globalAlpha = isLit ? 0.85 : 0.13;
      for (const [node, positions] of groups) {
        pen.fillStyle = `oklch(${DARK.matches ? 72 : 62}% ${node.isTopic ? 0.15 : 0.01} ${node.hue ?? 260})`;
        for (const position of positions) {
          if (lit.has(position) !== isLit) continue;
          const [x, y] = project(points[position]);
          if (x < 0 || y < 0 || x > width || y > height) continue;
          dot(pen, x, y, radius, points.length / camera.view.zoom < ROUND_DOTS);
        }
      }
    }
  }

  function within(isInside) {
    const project = camera.projection();
    return (position) => Boolean(drawn.points?.[position]) && isInside(...project(drawn.points[position]));
  }

  function near([left, top]) {
    return within((x, y) => Math.hypot(x - left, y - top) <= REACH);
  }

  function onHover(here) {
    const { title, text } = (here && scene.topics.documents[scene.topics.all.documents.find(near(here))]) || {};
    tip.hidden = !title && !text;
    if (tip.hidden) return;
    tip.textContent = (title || text).slice(0, 140);
    tip.dataset.low = here[1] < surface.clientHeight / 2;
  }

  function onClick(here) {
    const { all } = scene.topics;
    if (all.documents.some(near(here))) onNarrow(all, "A spot on the map", near(here), { replaces: true });
  }

  function onBox(start, end, isDone) {
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => [start[axis], end[axis]].sort((a, b) => a - b));
    box.hidden = isDone;
    Object.assign(box.style, {
      translate: `${left}px ${top}px`,
      width: `${right - left}px`,
      height: `${bottom - top}px`,
    });
    const isInside = within((x, y) => left <= x && x <= right && top <= y && y <= bottom);
    if (isDone) onNarrow(scene.topics.all, "An area of the map", isInside, { replaces: true });
  }

  function prepare(topics, points) {
    if (points !== drawn.points) camera.reset();
    drawn = { topics, points, groups: groupsOf(topics, points) };
    labels.start(topics, points);
  }

  async function show(newScene) {
    scene = newScene;
    if (drawn.topics === scene.topics) return redraw();
    fill(notice, h("div", { role: "status" }, h("span.spinner"), "Laying out the map…"));
    const { points, error } = await scene.figures.points().then(
      (points) => ({ points }),
      (error) => ({ error }),
    );
    if (scene !== newScene) return;
    fill(notice, error && failure(error, () => show(scene)));
    surface.hidden = Boolean(error);
    if (points) prepare(scene.topics, points);
    redraw();
  }

  return { element, show };
}

function dot(pen, x, y, radius, isRound) {
  if (!isRound) return pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/** Each node, and the dots that take its colour: those that fit it best. */
function groupsOf({ all, unclustered }, points) {
  const best = all.documents.map(() => ({ node: unclustered, membership: -1 }));
  for (const node of all.children) {
    for (const [place, position] of node.documents.entries()) {
      const membership = node.memberships[place];
      if (membership > best[position].membership) best[position] = { node, membership };
    }
  }
  const dots = all.documents.filter((position) => points[position]);
  return Map.groupBy(dots, (position) => best[position].node);
}
