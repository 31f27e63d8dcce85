// A frame is some documents, their settings and their topics. Each search, file and gathering makes one.
//
// Its `origin` is { source, query, limit }, { example }, { file } or { lines }.
// Its `settings` hold only what the user changed of { algorithm, language, query, fields, options }.

import { counted } from "./format.js";
import { cluster, exampleFile, RequestError, search, upload } from "./server.js";
import { topicsOf, union } from "./topics.js";

export async function opened(origin, settings, signal) {
  if (origin.lines) {
    const records = origin.lines.map((text) => ({ text }));
    const layout = { fields: ["text"] };
    const frame = { origin, name: "Pasted text", records, layout, columns: [], query: "", warnings: [] };
    return tuned(frame, settings, signal);
  }
  const reply = origin.source
    ? await search(origin.source, origin.query, origin.limit, signal)
    : await upload(origin.file ?? (await exampleFile(signal)), signal);
  const { records, layout, warnings, result, view } = reply;
  const name = origin.file?.name ?? result.query;
  const found = { origin, name, records, layout, columns: view.columns, warnings, query: result.query };
  const frame = answered(found, {}, reply);
  return Object.keys(settings).length ? tuned(frame, settings, signal) : frame;
}

export async function tuned(frame, settings, signal) {
  return answered(frame, settings, await cluster(requestOf(frame, settings), signal));
}

/** The documents of the nodes with these keys, clustered on their own. */
export function gathered(parent, keys, settings, signal) {
  const nodes = keys.map((key) => parent.topics.byKey.get(key));
  if (nodes.includes(undefined)) {
    throw new RequestError("the topics in this link are no longer in the results", "Search again, and select anew.");
  }
  const records = union(nodes).map((position) => parent.records[position]);
  const labels = nodes.map((node) => node.label);
  const name = labels.length > 3 ? `${labels[0]} + ${counted(labels.length - 1, "other")}` : labels.join(" + ");
  const { origin, layout, columns, query } = parent;
  return tuned({ origin, layout, columns, query, name, records, parent, keys, warnings: [] }, settings, signal);
}

function answered(frame, settings, { result, view, milliseconds }) {
  return { ...frame, settings, result, milliseconds, options: view.options, topics: topicsOf(result, view) };
}

export function fieldsOf(frame, settings = frame.settings) {
  return settings.fields ?? frame.layout.fields;
}

/** The records, each with the clustered columns: the server refuses a column that a selection happens to lack. */
export function recordsOf(frame, settings = frame.settings) {
  const lacking = fieldsOf(frame, settings).filter((field) => !frame.records.some((record) => isWithin(field, record)));
  const blanks = Object.fromEntries(lacking.map((field) => [field, null]));
  return lacking.length ? frame.records.map((record) => ({ ...record, ...blanks })) : frame.records;
}

function isWithin(path, value) {
  if (Array.isArray(value)) return value.some((inner) => isWithin(path, inner));
  if (value === null || typeof value !== "object") return false;
  const leadsOn = (key) => path.startsWith(`${key}.`) && isWithin(path.slice(key.length + 1), value[key]);
  return Object.hasOwn(value, path) || Object.keys(value).some(leadsOn);
}

/** The body for /v1/cluster. Unless `whole`, columns that are neither clustered nor shown stay behind. */
export function requestOf(frame, settings, { whole = false } = {}) {
  const fields = fieldsOf(frame, settings);
  const needed = [...fields, ...frame.columns];
  const isNeeded = ([key]) => needed.some((path) => path === key || path.startsWith(`${key}.`));
  const records = recordsOf(frame, settings);
  const documents = whole ? records : records.map((each) => Object.fromEntries(Object.entries(each).filter(isNeeded)));
  return { query: frame.query, ...settings, fields, documents };
}

/** What a frame's exports are named after. A selection has its own, so copied code never reads its parent's file. */
export function subjectOf(frame) {
  if (frame.parent) return `${subjectOf(frame.parent)} ${frame.name}`;
  return frame.origin.file ? frame.name.replace(/\.\w+(\.gz)?$/, "") : frame.name;
}
