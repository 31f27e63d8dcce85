// A frame is some documents, their settings and their topics. It never changes: each step makes a new one.
//
// Its `origin` is { source, query, limit }, { example } or { file, reading, isPasted }, and may have a `guide`:
// a file of saved topics or of categories.
// Its `file` holds the documents, and `input` tells the server how to read it.
// Its `settings` hold only what the user changed of { algorithm, language, query, fields, options }.
// Its `saved` is the result as the server saves it, which edits and exports start from.
// Its `work` is shared by all the frames of the same documents.

import { matching, narrowed } from "./filter.js";
import { counted } from "./format.js";
import { ask, exampleFile, RequestError, search } from "./server.js";
import { documentsOf, nodeAt, topicsOf, union } from "./topics.js";
import { Work } from "./work.js";

export async function opened(origin, settings, signal) {
  const found = await (origin.source ? searched : uploaded)(origin, signal);
  const start = { origin, guide: origin.guide, work: new Work(), ...found };
  const frame = await tuned(start, settings, signal);
  // A file's own query is known only from a result in which the user has set no other.
  const plain = "query" in settings && !origin.source ? await tuned(start, {}, signal) : frame;
  return { ...frame, query: plain.result.query, name: origin.file?.name ?? plain.result.query };
}

async function searched(origin, signal) {
  const { file, layout, warnings, total } = await search(origin, signal);
  return { file, input: { name: origin.query, layout }, searchWarnings: warnings, total };
}

async function uploaded(origin, signal) {
  const file = origin.file ?? (await exampleFile(signal));
  return { file, input: { name: file.name, reading: origin.reading } };
}

export async function tuned(frame, settings, signal) {
  const hasTexts = frame.topics && JSON.stringify(settings.fields) === JSON.stringify(frame.settings.fields);
  const request = { input: frame.input, settings, with_texts: !hasTexts, guide: frame.guide?.name };
  const { texts, ties, ...reply } = await ask("cluster", request, { file: frame.file, guide: frame.guide }, signal);
  const documents = texts ? documentsOf(texts) : frame.topics.documents;
  const guessedFields = settings.fields ? frame.guessedFields : reply.fields;
  const topics = topicsOf(reply.result, ties, documents);
  return {
    ...frame,
    ...reply,
    settings,
    guessedFields,
    topics,
    firstSaved: reply.saved,
    isEdited: false,
    dropsEdits: frame.isEdited,
  };
}

export async function edited(frame, edit, signal) {
  const { result, ties, saved } = await ask("edit", { edit }, { saved: frame.saved }, signal);
  const topics = topicsOf(result, ties, frame.topics.documents, frame.topics);
  return { ...frame, result, saved, topics, isEdited: true, dropsEdits: false };
}

/** The documents of the nodes with these `keys` that pass the `filter` and are `within` some positions, clustered alone. */
export function gathered(parent, selection, settings, signal) {
  const { keys, filter = "", within } = selection;
  const nodes = keys.map((key) => nodeAt(parent.topics, key));
  if (nodes.includes(undefined)) {
    throw new RequestError("the topics in this link are no longer in the results", "Search again, and select anew.");
  }
  const rows = matching(parent.topics.documents, narrowed({ documents: union(nodes) }, within), filter).map(
    (at) => parent.input.rows?.[at] ?? at,
  );
  const { origin, file, query, guessedFields } = parent;
  const input = { ...parent.input, rows };
  const name = selectionName(nodes, selection);
  return tuned(
    { origin, file, query, guessedFields, input, name, parent, selection, work: new Work() },
    settings,
    signal,
  );
}

function selectionName(nodes, { filter, within }) {
  const labels = nodes.filter((node) => node.parent).map((node) => node.label);
  const topics = labels.length > 3 ? `${labels[0]} + ${counted(labels.length - 1, "other")}` : labels.join(" + ");
  return [topics, within?.label, filter && `“${filter}”`].filter(Boolean).join(", ");
}

/** Whether a file holds saved topics. */
export function isSaved(file) {
  return /\.npz$/i.test(file.name);
}

/** `choice` has the `format`, and for a figure which one. */
export async function exported({ input, file, saved }, choice, asked) {
  if (choice.format === "npz") return saved;
  return (await ask("export", { input, ...choice, summary: summaryRequest(asked) }, { file, saved })).file;
}

function summaryRequest({ by, mean, date, every } = {}) {
  const request = { by: by ? [by] : [], mean: mean ? [mean] : [], date, every: (date && every) || undefined };
  return by || mean || date ? request : undefined;
}

/** What the frame's views are drawn from. Each is fetched once, and edits leave the dots of the map where they are. */
export function figuresOf({ input, file, saved, columns, firstSaved }) {
  const named = (kind) => columns.filter(({ kinds }) => kinds.includes(kind)).map(({ name }) => name);
  return {
    columns: { dates: named("date"), groups: named("group"), numbers: named("number") },
    summary(asked) {
      const summary = summaryRequest(asked) ?? {};
      return remembered(saved, JSON.stringify(summary), () => ask("summary", { input, summary }, { file, saved }));
    },
    points: async () => (await remembered(firstSaved, "points", () => ask("map", {}, { saved }))).points,
  };
}

const answers = new WeakMap();

/** An answer is kept for as long as its `subject` is. A failure isn't kept. */
function remembered(subject, key, fetch) {
  const known = answers.get(subject) ?? answers.set(subject, new Map()).get(subject);
  if (!known.has(key))
    known
      .set(key, fetch())
      .get(key)
      .catch(() => known.delete(key));
  return known.get(key);
}

/** What the source or the file's reader warned of. A selection's are its parent's, and aren't repeated. */
export function warningsOf(frame) {
  return frame.parent ? [] : [...(frame.searchWarnings ?? []), ...frame.warnings];
}

/** What a frame's exports are named after. A selection has its own, so copied code never reads its parent's file. */
export function subjectOf(frame) {
  if (frame.parent) return `${subjectOf(frame.parent)} ${frame.name}`;
  return frame.origin.file ? frame.name.replace(/\.\w+(\.gz)?$/, "") : frame.name;
}

/** A workbook's sheets. Any other file has none. */
export async function sheetsOf(file) {
  return (await ask("sheets", { input: { name: file.name } }, { file }).catch(() => ({}))).sheets ?? [];
}
