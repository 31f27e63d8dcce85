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
const PROXY_ADVICE = {
  200: "If it wants you to sign in, do so in another tab, and try again.",
  413: "Send less, or ask whoever runs the proxy to allow larger uploads.",
  504: "Try fewer documents, or ask whoever runs the proxy to let it wait longer.",
};
const BINARY = "application/octet-stream";
const NEW_LINE = 10;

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

async function request(path, { body, signal }, patience = PATIENCE) {
  const token = sessionStorage.getItem(TOKEN);
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const response = await fetch(path, { method: body ? "POST" : "GET", body, headers, signal }).catch(unreachable);
  const { ok, status } = response;
  if (ok && !response.headers.get("Content-Type")?.startsWith("text/html")) return response;
  if (status === 503 && patience) {
    await pause(1000 * Math.min(Number(response.headers.get("Retry-After")) || 1, 5), signal);
    return request(path, { body, signal }, patience - 1);
  }
  const { error } = await response.json().catch(() => ({}));
  if (typeof error !== "string") throw proxyError(status);
  if (status !== 401) throw new RequestError(error, ADVICE[status], status >= 500);
  sessionStorage.setItem(TOKEN, await askToken(token !== null));
  return request(path, { body, signal }, patience);
}

function unreachable() {
  throw new RequestError("the server can't be reached", "Check that subtopic serve is still running.", true);
}

// Every answer of our own says what went wrong, as JSON.
function proxyError(status) {
  return new RequestError(
    `a proxy in front of the server answered with ${status === 200 ? "a page of its own" : `error ${status}`}`,
    PROXY_ADVICE[status] ?? "Check that subtopic serve is running behind it.",
    status !== 413,
  );
}

// Both ways, a parcel is a line of JSON and then the files that its `sizes` name.
function packed(data, files) {
  const given = Object.entries(files).filter(([, file]) => file);
  const sizes = Object.fromEntries(given.map(([name, file]) => [name, file.size]));
  return new Blob([JSON.stringify({ ...data, sizes }), "\n", ...given.map(([, file]) => file)], { type: BINARY });
}

async function unpacked(response) {
  const bytes = new Uint8Array(await response.arrayBuffer().catch(unreachable));
  let start = bytes.indexOf(NEW_LINE) + 1;
  const { sizes, ...data } = JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)));
  for (const [name, size] of Object.entries(sizes)) {
    data[name] = new Blob([bytes.subarray(start, start + size)]);
    start += size;
  }
  return data;
}

/** Posts to one of the page's routes. The answer holds its files beside its data. */
export async function ask(route, data, files, signal) {
  return unpacked(await request(`explorer/${route}`, { body: packed(data, files), signal }));
}

export async function search({ source, query, limit }, signal) {
  const body = new Blob([JSON.stringify({ source, query, limit })], { type: "application/json" });
  return unpacked(await request("explorer/search", { body, signal }));
}

export async function catalogue() {
  const algorithms = await (await request("v1/algorithms", {})).json();
  return { ...algorithms, ...(await (await request("v1/sources", {})).json()) };
}

export async function exampleFile(signal) {
  return new File([await (await request("static/mercury.json", { signal })).blob()], "mercury.json");
}
