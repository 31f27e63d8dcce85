// Saving a result as a file.

import { h } from "./dom.js";
import { captioned } from "./icons.js";

const KINDS = {
  xlsx: ["Workbook", "Counts, trend and breakdown, and every row with its topics"],
  figure: ["Figure…", "The sizes, the map or the trend, for a slide or a paper"],
  html: ["HTML", "This explorer as one file, to send or keep"],
  csv: ["CSV", "A row for each document, with its topic"],
  json: ["JSON", "The topics and their documents"],
  npz: ["Topics", "With your edits, to open again or to use on a new file"],
  categories: ["Categories", "The topics as a list, to rewrite in a text editor"],
};

export function exportName(subject, extension) {
  const words = subject.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  // The last words tell a selection from what it was selected from.
  const kept = words.length > 8 ? [...words.slice(0, 3), ...words.slice(-5)] : words;
  return `${[...kept.map((word) => [...word].slice(0, 12).join("")), "topics"].join("-")}.${extension}`;
}

export function save(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A button and its menu. `onExport` is given one of the formats. */
export function exportMenu(formats, onExport) {
  const item = (format) =>
    h(
      "button",
      { popovertarget: "exports", popovertargetaction: "hide", onclick: () => onExport(format) },
      h("strong", {}, KINDS[format][0]),
      h("span", {}, KINDS[format][1]),
    );
  const menu = h("div.menu", { id: "exports", popover: true }, formats.map(item));
  const onclick = () => {
    const { bottom, right } = button.getBoundingClientRect();
    menu.style.inset = `${bottom + 6}px ${document.documentElement.clientWidth - right}px auto auto`;
    menu.style.maxHeight = `calc(100dvh - ${bottom + 12}px)`;
  };
  const button = h("button", { popovertarget: "exports", onclick }, captioned("download", "Export"));
  return [button, menu];
}
