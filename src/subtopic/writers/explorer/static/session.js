// What the page shows, the one request that may change it, and the browser's history.

import { addressOf, routeInAddress } from "./address.js";
import { edited, gathered, opened, tuned } from "./frames.js";
import { pause } from "./server.js";
import { keyOf } from "./topics.js";

// The `advice` is for an error that brings none of its own.
const SEARCH_FAILED = { heading: "The search failed", advice: "Change the search, and try again." };
const FILE_FAILED = {
  heading: "That file couldn't be opened",
  advice: "Try CSV, Excel, JSON, RIS, BibTeX, or text with a document on each line.",
};
const GUIDE_FAILED = { heading: "Your topics couldn't be used", advice: "Check both files, and choose them again." };
const TEXT_FAILED = { heading: "That text couldn't be clustered" };
const TUNING_FAILED = { heading: "These settings weren't applied", advice: "Correct them, or dismiss this to undo." };
const EDIT_FAILED = { heading: "That edit wasn't made" };
const GATHERING_FAILED = { heading: "The selection couldn't be clustered" };
const LINK_FAILED = { heading: "This link couldn't be opened", advice: "Start a new search, or open a file." };
const EDITING = "Editing…";

/**
 * `state.frame` is on screen. `state.wanted` are the settings in the controls, which run ahead of the frame's while a
 * request is out or has failed. `state.busy` and `state.failure` say so.
 */
export function createSession(onChange) {
  const state = { frame: null, wanted: {}, busy: null, failure: null };
  const visited = new Map(); // The work that each entry of the history shows.
  let current = new AbortController();
  let running = null;

  function settle(frame) {
    current.abort();
    Object.assign(state, { frame, wanted: frame?.settings ?? {}, busy: null, failure: null });
    onChange();
  }

  /** Other documents get an entry of their own in the history, unless they are what its address stands for. */
  function record(frame, isNew = frame?.work !== state.frame?.work) {
    // Random, so that an entry from before a reload never names other work.
    const id = (!isNew && history.state?.id) || Math.random();
    visited.set(id, frame?.work);
    history[isNew ? "pushState" : "replaceState"]({ id }, "", addressOf(frame));
    settle(frame);
  }

  /**
   * Starting a task abandons the one before, so a late reply never overwrites a newer one. Resolves to whether the
   * task's frame was shown.
   */
  function run(busy, failed, task, isNew) {
    current.abort();
    current = new AbortController();
    const { signal } = current;
    Object.assign(state, { busy, failure: null });
    onChange();
    const show = (frame) => {
      frame?.work.add(frame);
      record(frame, isNew);
      return true;
    };
    const fail = (error) => {
      const retry = () => run(busy, failed, task, isNew);
      Object.assign(state, { busy: null, failure: { ...failed, error, retry } });
      onChange();
      return false;
    };
    running = (async () => task(signal))().then(
      (frame) => !signal.aborted && show(frame),
      (error) => !signal.aborted && fail(error),
    );
    return running;
  }

  /** Resolves to the frame once no change is on its way, or to null if the last one failed. */
  async function settled() {
    while (state.busy) await running;
    return state.failure?.heading === TUNING_FAILED.heading ? null : state.frame;
  }

  function open(origin) {
    const kept = state.frame ? keptFor(origin, state.frame) : {};
    const busy = origin.source ? `Searching ${origin.source}…` : "Finding topics…";
    run(busy, failureOf(origin), (signal) => opened(origin, kept, signal));
  }

  function tune(changes, delay = 0) {
    const entries = Object.entries({ ...state.wanted, ...changes });
    const wanted = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    const { frame } = state;
    state.wanted = wanted;
    return run("Clustering…", TUNING_FAILED, async (signal) => {
      await pause(delay, signal);
      return tuned(frame, wanted, signal);
    });
  }

  /** `leadsTo` is the path of the topic to pick afterwards. */
  function edit(change, leadsTo) {
    const { frame } = state;
    return run(EDITING, EDIT_FAILED, async (signal) => {
      const next = await edited(frame, change, signal);
      if (leadsTo && !signal.aborted) frame.work.place.key = keyOf(leadsTo);
      return next;
    });
  }

  /** An edit is the reader's own work, so an action waits for it instead of abandoning it. */
  function afterEdits(action) {
    return async (...given) => {
      while (state.busy === EDITING) if (!(await running)) return false;
      return action(...given);
    };
  }

  function gather(selection) {
    const { frame } = state;
    run("Clustering the selection…", GATHERING_FAILED, (signal) => gathered(frame, selection, frame.settings, signal));
  }

  function followAddress() {
    if (visited.has(history.state?.id)) return record(visited.get(history.state.id)?.frame ?? null, false);
    settle(null);
    if (location.search) run("Finding topics…", LINK_FAILED, followed, false);
  }

  addEventListener("popstate", followAddress);
  addEventListener("beforeunload", (event) => {
    if (state.busy === EDITING || [...visited.values()].some((work) => work?.hasUnsavedEdits)) event.preventDefault();
  });
  return {
    state,
    settled,
    followAddress,
    edit: afterEdits(edit),
    open: afterEdits(open),
    tune: afterEdits(tune),
    gather: afterEdits(gather),
    visit: afterEdits((frame) => frame?.work !== state.frame?.work && record(frame?.work.frame ?? null)),
    /** A `step` is -1 to undo and 1 to redo. */
    take: afterEdits((step) => record(state.frame.work.take(step))),
    cancel: () => settle(state.frame),
  };
}

function failureOf(origin) {
  if (origin.guide) return { ...GUIDE_FAILED, origin };
  return origin.source ? SEARCH_FAILED : { ...(origin.isPasted ? TEXT_FAILED : FILE_FAILED), origin };
}

/** One search follows another with the same tuning, and a guide keeps the columns. Another file starts afresh. */
function keptFor(origin, { origin: before, settings }) {
  if (origin.guide) return origin.file === before.file && settings.fields ? { fields: settings.fields } : {};
  return origin.source && origin.source === before.source ? settings : {};
}

/** The frame that the page's address stands for. */
async function followed(signal) {
  const route = routeInAddress();
  if (!route) return null;
  const settings = [...route.steps, route].map((each) => each.settings);
  let frame = await opened(route.origin, settings[0], signal);
  for (const [place, { selection }] of route.steps.entries()) {
    frame.work.add(frame);
    frame = await gathered(frame, selection, settings[place + 1], signal);
  }
  return frame;
}
