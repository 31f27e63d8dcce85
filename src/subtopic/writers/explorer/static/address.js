// A frame as a URL that can be shared, and back. A file or pasted text stays with its owner, so it has none.

import { RequestError } from "./server.js";
import { lineage } from "./topics.js";

const PLAIN = ["algorithm", "language", "query"];
const STRUCTURED = ["fields", "options"];

export const DEFAULT_LIMIT = 100;

/** A link can repeat a search and a selection of the topics that it found, but nothing made by hand or from a file. */
export function isShareable(frame) {
  const isByHand = ({ parent, selection }) => parent?.isEdited || selection?.within;
  return (
    Boolean(frame?.origin.source || frame?.origin.example) && !frame.origin.guide && !lineage(frame).some(isByHand)
  );
}

export function addressOf(frame) {
  if (!isShareable(frame)) return location.pathname;
  const { source, query, limit } = frame.origin;
  const parameters = new URLSearchParams(source ? { source, q: query } : { example: "mercury" });
  if (limit) parameters.set("limit", limit);
  for (const { parent, selection } of lineage(frame).slice(1)) {
    parameters.append("gather", JSON.stringify({ settings: parent.settings, ...selection }));
  }
  for (const [name, value] of Object.entries(frame.settings)) {
    parameters.set(name, PLAIN.includes(name) ? value : JSON.stringify(value));
  }
  return `${location.pathname}?${parameters}`;
}

// The server judges the values, but the page reads these before it can ask.
function checked(settings) {
  const { algorithm, fields = [], options = {} } = settings;
  if (algorithm === "" || !Array.isArray(fields) || options?.constructor !== Object)
    throw new TypeError("not settings");
  return settings;
}

/** The `origin`, the gathering `steps` and the last `settings` in the page's address, or null if it has none. */
export function routeInAddress() {
  const parameters = new URLSearchParams(location.search);
  const [source, query, limit] = ["source", "q", "limit"].map((name) => parameters.get(name));
  if (!(source && query) && !parameters.has("example")) return null;
  try {
    const given = (names, read) =>
      names.filter((name) => parameters.has(name)).map((name) => [name, read(parameters.get(name))]);
    const step = ({ settings, keys, filter = "" }) => ({
      settings: checked(settings),
      selection: { keys: [...keys], filter: String(filter) },
    });
    return {
      origin: source ? { source, query, limit: Number(limit) || undefined } : { example: true },
      steps: parameters.getAll("gather").map((text) => step(JSON.parse(text))),
      settings: checked(Object.fromEntries([...given(PLAIN, String), ...given(STRUCTURED, JSON.parse)])),
    };
  } catch {
    throw new RequestError("this link is damaged", "Check that all of it was copied, or start a new search.");
  }
}
