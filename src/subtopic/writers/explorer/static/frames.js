// A frame is some documents, their settings and their topics. It never changes: each step makes a new one.
//
// Its `origin` is { source, query, limit }, { example } or { file, reading, isPasted }.
// Its `file` holds the documents, and `input` tells the server how to read it.
// Its `settings` hold only what the user changed of { algorithm, language, query, fields, options }.
// Its `work` is shared by all the frames of the same documents.

import { matching } from "./filter.js";
import { counted } from "./format.js";
import { ask, exampleFile, RequestError, search } from "./server.js";
import { documentsOf, nodeAt, topicsOf, union } from "./topics.js";
import { Work } from "./work.js";

export async function opened(origin, settings, signal) {
  const start = { origin, work: new Work(), ...(await (origin.source ? searched : uploaded)(origin, signal)) };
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
  const request = { input: frame.input, settings, with_texts: !hasTexts };
  const { texts, ties, ...reply } = await ask("cluster", request, { file: frame.file }, signal);
  const documents = texts ? documentsOf(texts) : frame.topics.documents;
  const guessedFields = settings.fields ? frame.guessedFields : reply.fields;
  return { ...frame, ...reply, settings, guessedFields, topics: topicsOf(reply.result, ties, documents) };
}

/** The documents of the nodes with these `keys` that pass the `filter`, clustered on their own. */
export function gathered(parent, selection, settings, signal) {
  const { keys, filter = "" } = selection;
  const nodes = keys.map((key) => nodeAt(parent.topics, key));
  if (nodes.includes(undefined)) {
    throw new RequestError("the topics in this link are no longer in the results", "Search again, and select anew.");
  }
  const rows = matching(parent.topics.documents, union(nodes), filter).map((at) => parent.input.rows?.[at] ?? at);
  const { origin, file, query, guessedFields } = parent;
  const input = { ...parent.input, rows };
  const name = selectionName(nodes, filter);
  return tuned(
    { origin, file, query, guessedFields, input, name, parent, selection, work: new Work() },
    settings,
    signal,
  );
}

function selectionName(nodes, filter) {
  const labels = nodes.filter((node) => node.parent).map((node) => node.label);
  const topics = labels.length > 3 ? `${labels[0]} + ${counted(labels.length - 1, "other")}` : labels.join(" + ");
  return [topics, filter && `“${filter}”`].filter(Boolean).join(", ");
}

export async function exported({ input, settings, file }, format) {
  return (await ask("export", { input, settings, format }, { file })).file;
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
