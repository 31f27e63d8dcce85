// Requests to the server that gave out the page. Addresses are relative, so it may sit behind a proxy's prefix.

import { askToken } from "./dialogs.js";

const TOKEN = "subtopic-token";
const PATIENCE = 2; // Times that a busy server is asked again before the user is told.
const ADVICE = {
  413: "Send less, or cluster the file with the subtopic command.",
  502: "Try again in a moment, or search another source.",
  503: "Wait a moment, then try again.",
  504: "Try fewer documents or a faster algorithm.",
};

export class RequestError extends Error {
  /** `passing` says that the same request may succeed later. */
  constructor(message, advice, passing = false) {
    super(message);
    Object.assign(this, { advice, passing });
  }
}

export function pause(milliseconds, signal) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds)).then(() => signal?.throwIfAborted());
}

async function request(path, { body, type, signal }, patience = PATIENCE) {
  const token = sessionStorage.getItem(TOKEN);
  const headers = { ...(type && { "Content-Type": type }), ...(token && { Authorization: `Bearer ${token}` }) };
  const response = await fetch(path, { method: body ? "POST" : "GET", body, headers, signal }).catch(() => {
    throw new RequestError("the server can't be reached", "Check that subtopic serve is still running.", true);
  });
  if (response.ok) return response;
  if (response.status === 401) {
    sessionStorage.setItem(TOKEN, await askToken(token !== null));
    return request(path, { body, type, signal }, patience);
  }
  if (response.status === 503 && patience) {
    await pause(1000 * Math.min(Number(response.headers.get("Retry-After")) || 1, 5), signal);
    return request(path, { body, type, signal }, patience - 1);
  }
  const { error = `the server answered ${response.status}` } = await response.json().catch(() => ({}));
  throw new RequestError(error, ADVICE[response.status], response.status >= 500);
}

function post(path, data, signal) {
  return request(path, { body: JSON.stringify(data), type: "application/json", signal });
}

// An id of 16 digits or more would be rounded, and then exported wrong.
function keepDigits(_key, value, context) {
  return Number.isInteger(value) && !Number.isSafeInteger(value) && context ? JSON.rawJSON(context.source) : value;
}

async function replyOf(response) {
  const text = await response.text();
  const { view, documents, layout, warnings, ...result } = JSON.parse(text, /\d{16}[,}\]]/.test(text) && keepDigits);
  const milliseconds = Number(/dur=([\d.]+)/.exec(response.headers.get("Server-Timing"))?.[1]);
  return { result, view, records: documents, layout, warnings, milliseconds };
}

export async function catalogue() {
  const algorithms = await (await request("v1/algorithms", {})).json();
  return { ...algorithms, ...(await (await request("v1/sources", {})).json()) };
}

export async function search(source, query, limit, signal) {
  return replyOf(await post("v1/search?view=true", { source, query, limit }, signal));
}

export async function upload(file, signal) {
  const path = `v1/upload?${new URLSearchParams({ filename: file.name, view: true })}`;
  return replyOf(await request(path, { body: file, type: "application/octet-stream", signal }));
}

export async function exampleFile(signal) {
  return new File([await (await request("static/mercury.json", { signal })).blob()], "mercury.json");
}

export async function cluster(body, signal, view = true) {
  return replyOf(await post(`v1/cluster?view=${view}`, body, signal));
}

export async function clusterAsFile(body, format) {
  return (await post(`v1/cluster?format=${format}`, body)).blob();
}
