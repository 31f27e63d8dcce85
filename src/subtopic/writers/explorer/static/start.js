// The ways in: a search, a file, pasted lines or the example.

import { DEFAULT_LIMIT } from "./address.js";
import { askGuide } from "./dialogs.js";
import { h } from "./dom.js";
import { isSaved } from "./frames.js";
import { captioned, icon } from "./icons.js";
import { toast } from "./notices.js";
import { createPaste } from "./paste.js";

const LIMITS = [50, DEFAULT_LIMIT, 200, 500, 1000];

/** Gives the start `page`, and the `bar` that offers the same above a result. `open` is given an origin. */
export function createStart(sources, open, onHome) {
  const picker = h("input", { type: "file", multiple: true, hidden: true, onchange: () => openFiles(picker.files) });
  const form = searchForm(sources, open);

  const paste = createPaste(open);

  async function openFiles(given) {
    const files = await Promise.all([...given].slice(0, 2).map(copyOf));
    const hasGuide = given.length === 2 && [...given].filter(isSaved).length === 1;
    if (given.length > 1 && !hasGuide) toast("One file at a time: only the first was opened.");
    picker.value = "";
    if (!files.length || !files.every(Boolean)) return;
    open(hasGuide ? { file: files.find((file) => !isSaved(file)), guide: files.find(isSaved) } : { file: files[0] });
  }

  async function openGuided() {
    const chosen = await askGuide(Boolean(shown));
    const guide = chosen && (await copyOf(chosen.guide));
    const origin = guide && (chosen.file ? { file: await copyOf(chosen.file) } : shown);
    if (origin && (origin.file || !chosen.file)) open({ ...origin, guide });
  }

  const way = (symbol, caption, description, onclick) =>
    h("button.way", { onclick }, icon(symbol), h("strong", {}, caption), h("span", {}, description));
  const shortcut = (symbol, caption, onclick) => h("button.quiet", { onclick }, captioned(symbol, caption));
  const formPlace = h("div");
  const page = h(
    "main.start",
    {},
    h("img", { src: "static/icon.svg", alt: "", width: 56, height: 56 }),
    h("h1", {}, "See what your results are about"),
    h("p.lead", {}, "Turn search results, or any short texts, into a handful of clearly labelled topics."),
    formPlace,
    h(
      "div.ways",
      {},
      way("file", "Open a file", "Or drop it here: CSV, Excel, JSON, RIS, BibTeX and more", () => picker.click()),
      way("paste", "Paste text", "A document on each line, or rows from a spreadsheet", paste.ask),
      way("topics", "Use your own topics", "Saved topics or a list of categories, with a new file", openGuided),
      way("example", "Try the example", "Invented search results for “mercury”", () => open({ example: true })),
    ),
    !sources.length && h("p.tip", {}, "To search here too, run ", h("code", {}, "subtopic serve --source pubmed")),
  );
  const brand = h(
    "button.brand",
    { onclick: onHome },
    h("img.logo", { src: "static/icon.svg", alt: "" }),
    h("span.caption", {}, "subtopic"),
  );
  const shortcuts = h(
    "div.shortcuts",
    {},
    shortcut("file", "Open file", () => picker.click()),
    shortcut("paste", "Paste", paste.ask),
    shortcut("topics", "Your topics", openGuided),
  );
  const bar = h("header.topbar", {}, brand, shortcuts, picker);

  acceptDrops(openFiles);
  addEventListener("paste", (event) => {
    if (!page.hidden && !event.target.closest("input, textarea")) paste.take(event);
  });

  let shown;
  function show(origin) {
    if (origin === shown) return;
    shown = origin;
    page.hidden = Boolean(origin);
    shortcuts.hidden = !origin;
    if (!sources.length) return;
    form.show(origin ?? {});
    if (origin && form.element.parentNode !== bar) brand.after(form.element);
    if (!origin) formPlace.appendChild(form.element).querySelector("input").focus();
  }

  return { page, bar, show };
}

/** The file is sent again with each change, and meanwhile the one on disk may be saved anew or moved. */
async function copyOf(file) {
  try {
    return new File([await file.arrayBuffer()], file.name);
  } catch {
    return toast(["The browser can't read ", h("bdi", {}, file.name), ". It may be a folder, or have been moved."]);
  }
}

function searchForm(sources, open) {
  const option = (value, caption) => h("option", { value }, caption);
  const source = h(
    "select",
    { "aria-label": "Source" },
    sources.map(({ name }) => option(name, name)),
  );
  const query = h("input", {
    type: "search",
    dir: "auto",
    required: true,
    pattern: ".*\\S.*",
    placeholder: "Search for…",
    "aria-label": "Search for",
  });
  const limit = h(
    "select.limit",
    { "aria-label": "Most results" },
    LIMITS.map((each) => option(each, `${each} results`)),
  );
  const onsubmit = (event) => {
    event.preventDefault();
    const most = Number(limit.value);
    open({ source: source.value, query: query.value.trim(), limit: most === DEFAULT_LIMIT ? undefined : most });
  };
  const submit = h("button.primary", {}, captioned("search", "Search"));

  function show(origin) {
    query.value = origin.query ?? "";
    source.value = origin.source ?? source.value;
    const most = origin.limit ?? DEFAULT_LIMIT;
    if (![...limit.options].some(({ value }) => Number(value) === most)) limit.append(option(most, `${most} results`));
    limit.value = most;
  }

  return { element: h("form.search", { role: "search", onsubmit }, source, query, limit, submit), show };
}

function acceptDrops(onFiles) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.remove("dropping");
    const isFolder = [...event.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory);
    if (isFolder) toast("That is a folder. Drop a file from it, or cluster all of it with the subtopic command.");
    else onFiles(event.dataTransfer.files);
  });
}
