// What the page shows, the one request that may change it, and the browser's history.

import { addressOf, routeInAddress } from "./address.js";
import { gathered, opened, tuned } from "./frames.js";
import { pause } from "./server.js";

// The `advice` is for an error that brings none of its own.
const SEARCH_FAILED = { heading: "The search failed", advice: "Change the search, and try again." };
const FILE_FAILED = {
  heading: "That file couldn't be read",
  advice: "Try CSV, Excel, JSON, RIS, BibTeX, or text with a document on each line.",
};
const TEXT_FAILED = { heading: "That text couldn't be clustered" };
const TUNING_FAILED = { heading: "These settings weren't applied", advice: "Correct them, or dismiss this to undo." };
const GATHERING_FAILED = { heading: "The selection couldn't be clustered" };
const LINK_FAILED = { heading: "This link couldn't be opened", advice: "Start a new search, or open a file." };

/**
 * `state.frame` is on screen. `state.wanted` are the settings in the controls, which run ahead of the frame's while a
 * request is out or has failed. `state.busy` and `state.failure` say so.
 */
export function createSession(onChange) {
  const state = { frame: null, wanted: {}, busy: null, failure: null };
  const visited = new Map();
  let current = new AbortController();

  function settle(frame) {
    current.abort();
    Object.assign(state, { frame, wanted: frame?.settings ?? {}, busy: null, failure: null });
    onChange();
  }

  function record(frame, method) {
    // Random, so that an entry from before a reload never names another frame.
    const id = (method === "replaceState" && history.state?.id) || Math.random();
    visited.set(id, frame);
    history[method]({ id }, "", addressOf(frame));
    settle(frame);
  }

  /** Starting a task abandons the one before, so a late reply never overwrites a newer one. */
  async function run(busy, failed, method, task) {
    current.abort();
    current = new AbortController();
    const { signal } = current;
    Object.assign(state, { busy, failure: null });
    onChange();
    try {
      const frame = await task(signal);
      if (!signal.aborted) record(frame, method);
    } catch (error) {
      if (signal.aborted) return;
      const retry = () => run(busy, failed, method, task);
      Object.assign(state, { busy: null, failure: { ...failed, error, retry } });
      onChange();
    }
  }

  function open(origin) {
    // One search follows another with the same tuning. A file has other columns, and starts afresh.
    const { fields: _, ...kept } =
      origin.source && origin.source === state.frame?.origin.source ? state.frame.settings : {};
    const [busy, failed] = origin.source
      ? [`Searching ${origin.source}…`, SEARCH_FAILED]
      : ["Finding topics…", origin.file ? FILE_FAILED : TEXT_FAILED];
    run(busy, failed, "pushState", (signal) => opened(origin, kept, signal));
  }

  function tune(changes, delay = 0) {
    const entries = Object.entries({ ...state.wanted, ...changes });
    const wanted = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    const { frame } = state;
    state.wanted = wanted;
    run("Clustering…", TUNING_FAILED, "replaceState", async (signal) => {
      await pause(delay, signal);
      return tuned(frame, wanted, signal);
    });
  }

  function gather(nodes) {
    const { frame } = state;
    const keys = nodes.map((node) => node.key);
    run("Clustering the selection…", GATHERING_FAILED, "pushState", (signal) =>
      gathered(frame, keys, frame.settings, signal),
    );
  }

  function followAddress() {
    if (visited.has(history.state?.id)) return settle(visited.get(history.state.id));
    settle(null);
    if (!location.search) return;
    run("Finding topics…", LINK_FAILED, "replaceState", async (signal) => {
      const route = routeInAddress();
      if (!route) return null;
      const settings = [...route.steps, route].map((each) => each.settings);
      let frame = await opened(route.origin, settings[0], signal);
      for (const [place, { keys }] of route.steps.entries()) {
        frame = await gathered(frame, keys, settings[place + 1], signal);
      }
      return frame;
    });
  }

  addEventListener("popstate", followAddress);
  return {
    state,
    open,
    tune,
    gather,
    followAddress,
    visit: (frame) => frame !== state.frame && record(frame, "pushState"),
    cancel: () => settle(state.frame),
  };
}
