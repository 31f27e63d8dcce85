// Several algorithms side by side on the same documents.

import { createDocuments } from "./documents.js";
import { assign, emptyState, fill, h } from "./dom.js";
import { counted, duration, number, sentence } from "./format.js";
import { tuned } from "./frames.js";
import { inCaptions, withAlgorithm } from "./options.js";
import { colourOf } from "./topics.js";

/** `onUse` is given the name of the algorithm to go on with. */
export function createCompare(catalogue, onUse) {
  const documents = createDocuments({ onPick: (node) => pick(picked.topics, node) });
  const columns = new Map(catalogue.algorithms.map((algorithm) => [algorithm, h("section.pane.column")]));
  const choices = catalogue.algorithms.map((algorithm) => {
    const onchange = ({ target }) => {
      columns.get(algorithm).hidden = !target.checked;
      load();
    };
    return h("label", {}, h("input", { type: "checkbox", checked: true, onchange }), algorithm.name);
  });
  const hint = h("p", {}, "Pick a topic to see where the others put its documents.");
  const element = h(
    "div.compare",
    { hidden: true },
    h(
      "div.board",
      {},
      h("div.choices", { role: "group", "aria-label": "Algorithms to compare" }, choices, hint),
      h("div.lanes", {}, [...columns.values()]),
    ),
    documents.element,
  );
  let frame = null;
  let picked = null;
  let running = new AbortController();
  const done = new Set();
  const rows = new Map();

  function pick(topics, node) {
    picked = node && { topics, node };
    documents.element.hidden = !node;
    if (node) documents.show(topics, node);
    markShares();
    rows.get(node)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  function markShares() {
    const held = new Set(picked?.node.documents);
    for (const [node, row] of rows) {
      const shared = node.documents.filter((position) => held.has(position)).length;
      const isPicked = node === picked?.node;
      row.setAttribute("aria-pressed", isPicked);
      row.classList.toggle("apart", Boolean(picked) && !isPicked && !shared);
      row.classList.toggle("sharing", shared > 0);
      row.style.setProperty("--shared", shared / (node.documents.length || 1));
      row.lastChild.textContent = `${shared && !isPicked ? `${number(shared)} of ` : ""}${number(node.documents.length)}`;
    }
    assign(element, colourOf(picked?.node ?? {}));
  }

  function row(topics, node) {
    const onclick = () => pick(topics, node === picked?.node ? null : node);
    const label = h("bdi", { title: node.labels.join(" · ") || null }, node.label);
    rows.set(node, h("button.entry", { onclick }, h("span.dot", colourOf(node)), label, h("span.count")));
    return rows.get(node);
  }

  function draw({ name, description }, column, facts, ...content) {
    const use = h("button.link", { "aria-label": `Use ${name}`, onclick: () => onUse(name) }, "Use");
    const inUse = name === frame.result.algorithm;
    const heading = h("div", {}, h("h2", { title: description }, name), inUse ? h("span.count", {}, "In use") : use);
    column.setAttribute("aria-label", name);
    fill(column, h("header", {}, heading, h("p.summary", {}, facts)), content);
  }

  async function compare(algorithm, column, signal) {
    const settings = {
      ...frame.settings,
      ...withAlgorithm(catalogue, frame.settings, algorithm.name, frame.work.tunings),
    };
    const { topics, milliseconds } = await tuned(frame, settings, signal);
    signal.throwIfAborted();
    const { children } = topics.all;
    const facts = [h("span.time", {}, duration(milliseconds)), h("span", {}, counted(children.length, "topic"))];
    const entries = children.length ? children.map((node) => row(topics, node)) : h("p.remark", {}, "No topics found.");
    draw(algorithm, column, facts, h("div.scroller", {}, entries), row(topics, topics.unclustered));
    markShares();
  }

  // One at a time, so that none is slowed by another and their times can be compared.
  async function load() {
    running.abort();
    running = new AbortController();
    const { signal } = running;
    const waiting = [...columns].filter(([algorithm, column]) => !column.hidden && !done.has(algorithm));
    for (const [algorithm, column] of waiting) draw(algorithm, column, "Waiting for its turn");
    for (const [algorithm, column] of waiting) {
      draw(algorithm, column, "Clustering…", h("span.spinner"));
      try {
        await compare(algorithm, column, signal);
        done.add(algorithm);
      } catch (error) {
        if (signal.aborted) return;
        const again = error.passing && h("button", { onclick: load }, "Try again");
        draw(
          algorithm,
          column,
          "Not run",
          emptyState("No result", sentence(inCaptions(catalogue, error.message)), again),
        );
      }
    }
  }

  /** Compares on this frame, or stops if it is null. */
  function show(newFrame) {
    const wasHidden = element.hidden;
    element.hidden = !newFrame;
    if (!newFrame) return running.abort();
    if (newFrame === frame) return wasHidden && load();
    frame = newFrame;
    done.clear();
    rows.clear();
    pick(null, null);
    load();
  }

  return { element, show };
}
