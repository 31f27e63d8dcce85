// A frame's settings as Python, a command and JSON, each of which gives the same topics again.

import { exportName } from "./exports.js";
import { isSaved, subjectOf } from "./frames.js";
import { isBest } from "./options.js";

// A server names these as the command does. Where its other sources are, it keeps to itself.
const PUBLIC_SOURCES = ["pubmed", "wikipedia", "openalex", "arxiv"];
const PRINTING = "for topic in result.clusters:\n    print(len(topic.documents), topic.label)";

function settingsOf(frame) {
  if (frame.isAssigned) return { fields: frame.fields, discover: true };
  const { query, algorithm } = frame.result;
  const options = { ...frame.options, ...(isBest(frame.settings) && { encoder: "best" }) };
  const entries = Object.entries({
    query: query || frame.query ? query : undefined,
    algorithm,
    language: frame.settings.language,
    fields: frame.fields,
    options: Object.keys(options).length ? options : undefined,
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** Where the documents are to be had: a `search`, the user's own `file`, or else the page's JSON export. */
function inputOf(frame) {
  const { origin, parent, settings } = frame;
  if (!parent && origin.file && !origin.isPasted && !isSaved(origin.file))
    return { file: origin.file.name, reading: origin.reading };
  if (!parent && !settings.fields && !frame.isAssigned && PUBLIC_SOURCES.includes(origin.source))
    return { search: origin };
  return { file: exportName(subjectOf(frame), "json"), isExport: true };
}

// Left out, the columns are found just as the page found them.
function givenSettings(frame, input) {
  const { fields, ...others } = settingsOf(frame);
  return input.isExport || frame.settings.fields ? settingsOf(frame) : others;
}

function literal(value) {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (value === null) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value !== "object") return JSON.stringify(value);
  const pairs = Object.entries(value).map(([name, inner]) => `${literal(name)}: ${literal(inner)}`);
  return `{${pairs.join(", ")}}`;
}

function keywords(values = {}) {
  return Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : `${name}=${literal(value)}`));
}

function python(frame) {
  const input = inputOf(frame);
  const { source, query, limit } = input.search ?? {};
  const documents = input.search
    ? `search(${literal(source)}, ${literal(query)}${limit ? `, limit=${limit}` : ""})`
    : `read(${[literal(input.file), ...keywords(input.reading)].join(", ")})`;
  const guide = frame.guide && literal(frame.guide.name);
  const given = [
    "documents",
    ...keywords(givenSettings(frame, input)),
    ...(frame.categories ? [`categories=subtopic.read_categories(${guide})`] : []),
  ].map((each) => `    ${each},\n`);
  const call = frame.isAssigned ? `load(${guide}).assign` : "cluster";
  return `import subtopic\n\ndocuments = subtopic.${documents}\nresult = subtopic.${call}(\n${given.join("")})\n${PRINTING}`;
}

function quoted(word) {
  return /^[\w.,:/=@+-]+$/.test(word) && word[0] !== "=" ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function fieldList(fields) {
  return fields.map((name) => (/[,"]/.test(name) ? `"${name.replaceAll('"', '""')}"` : name)).join(",");
}

function command(frame) {
  const input = inputOf(frame);
  const { query, algorithm, language, fields, options = {} } = givenSettings(frame, input);
  const setting = ([name, value]) => ["--set", `${name}=${typeof value === "string" ? value : JSON.stringify(value)}`];
  const { sheet, header, encoding } = input.reading ?? {};
  const flags = [
    sheet && ["--sheet", sheet],
    header !== undefined && (header ? ["--header-row", String(header)] : ["--no-header"]),
    encoding && ["--encoding", encoding],
    input.search?.limit && ["--limit", String(input.search.limit)],
    !input.search && query !== undefined && ["--query", query],
    frame.isAssigned ? ["--discover"] : ["--algorithm", algorithm],
    frame.categories && ["--categories", frame.guide.name],
    language && ["--language", language],
    fields && ["--fields", fieldList(fields)],
    ...Object.entries(options).map(setting),
  ].filter(Boolean);
  const onFile = frame.isAssigned ? ["assign", frame.guide.name] : ["cluster"];
  const [verb, ...operands] = input.search ? ["search", input.search.source, query] : [...onFile, input.file];
  const lines = operands.some((operand) => operand.startsWith("-"))
    ? [["subtopic", verb], ...flags, ["--", ...operands]]
    : [["subtopic", verb, ...operands], ...flags];
  return lines.map((words) => words.map(quoted).join(" ")).join(" \\\n  ");
}

/** The `code` in a language, and a `note` on what it needs. */
export function snippet(language, frame) {
  if (language === "json") {
    const code = JSON.stringify({ ...settingsOf(frame), categories: frame.categories ?? undefined }, null, 2);
    const [needs, route] = frame.isAssigned ? ["“saved” and “documents”", "assign"] : ["“documents”", "cluster"];
    return { code, note: `Add ${needs}, and post it to /v1/${route}.` };
  }
  const notes = [
    inputOf(frame).isExport && "It reads the file that Export › JSON saves.",
    (frame.isEdited || (frame.origin.file && isSaved(frame.origin.file))) &&
      "It leaves out any edits. For those, use the file that Export › Topics saves.",
  ];
  const note = notes.filter(Boolean).join(" ");
  return { code: (language === "python" ? python : command)(frame), note };
}
