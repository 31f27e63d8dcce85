// Line icons on a grid of 16.

import { h, svg } from "./dom.js";

const PATHS = {
  alert: "M8 1.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M8 4.8v3.7M8 11v.1",
  ban: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M3.8 3.8l8.4 8.4",
  check: "M3.5 8.5l3 3 6-7",
  chevron: "M6 4l4 4-4 4",
  close: "M4 4l8 8M12 4l-8 8",
  copy: "M6 6h8v8H6zM3.5 10H2V2h8v1.5",
  download: "M8 2v8M4.5 7L8 10.5 11.5 7M2.5 13.5h11",
  example: "M8 1.5L9.7 6.3 14.5 8 9.7 9.7 8 14.5 6.3 9.7 1.5 8 6.3 6.3z",
  file: "M9 1.5H3.5v13h9V5zM9 1.5V5h3.5M8 12V8M6.2 9.6L8 7.8l1.8 1.8",
  gather: "M2 2l4 4M6 3v3H3M14 2l-4 4M10 3v3h3M2 14l4-4M3 10h3v3M14 14l-4-4M13 10h-3v3",
  link: "M6.5 9.5l3-3M7 4l1-1a3.5 3.5 0 0 1 5 5l-1 1M9 12l-1 1a3.5 3.5 0 0 1-5-5l1-1",
  merge: "M2 3h2c3 0 3 5 6 5h4M2 13h2c3 0 3-5 6-5M11.5 5.5L14 8l-2.5 2.5",
  move: "M2 8h8M7 5l3 3-3 3M10.5 2.5h3v11h-3",
  paste: "M5.5 3H3v11.5h10V3h-2.5M5.5 1.5h5v3h-5zM5.5 8h5M5.5 11h3",
  redo: "M10.5 2.5l3 3-3 3M13.5 5.5H6.5a4 4 0 0 0 0 8H9",
  remove: "M2.5 4h11M6 4V2h4v2M4 4l.6 10h6.8L12 4",
  rename: "M2.5 13.5l.7-3L11 2.7l2.3 2.3-7.8 7.8zM9.5 4.2l2.3 2.3",
  search: "M7 2a5 5 0 1 0 0 10A5 5 0 0 0 7 2M10.7 10.7L14 14",
  split: "M2 8h3c3 0 3-4.5 6-4.5h3M5 8c3 0 3 4.5 6 4.5h3M12 1.5l2 2-2 2M12 10.5l2 2-2 2",
  topics: "M2 2.5h5v5H2zM9 2.5h5v5H9zM2 9.5h5v5H2zM9.5 12h4M11.5 10v4",
  tune: "M2 4.5h7M12 4.5h2M2 11.5h2M7 11.5h7M9 2.5v4M7 9.5v4",
  undo: "M5.5 2.5l-3 3 3 3M2.5 5.5h7a4 4 0 0 1 0 8H7",
  zoomIn: "M7 2a5 5 0 1 0 0 10A5 5 0 0 0 7 2M10.7 10.7L14 14M5 7h4M7 5v4",
  zoomOut: "M7 2a5 5 0 1 0 0 10A5 5 0 0 0 7 2M10.7 10.7L14 14M5 7h4",
};

export function icon(name) {
  return svg("icon", { viewBox: "0 0 16 16" }, PATHS[name]);
}

/** The content of a button that has both an icon and a caption. */
export function captioned(name, caption) {
  return [icon(name), h("span.caption", {}, caption)];
}

/** A button that is only an icon. */
export function tool(name, title, onclick) {
  return h("button.quiet.square", { title, "aria-label": title, "data-focus": name, onclick }, icon(name));
}
