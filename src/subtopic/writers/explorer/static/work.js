// What the user has done with one set of documents. It stays with them, whatever else is on screen meanwhile.

const MOST_STEPS = 100;

export class Work {
  #frames = [];
  #at = -1;
  /** The options that each algorithm had when it was last in use. */
  tunings = new Map();
  /** Where the reader is: the picked `key`, the `filter`, the `narrowing`, the `view`, and what it was `asked`. */
  place = {};
  /** The frames whose topics were saved to a file. */
  kept = new WeakSet();

  /** The last edits count even if tuning has replaced them since, as undoing brings them back. */
  get hasUnsavedEdits() {
    const edited = this.#frames.slice(0, this.#at + 1).findLast((frame) => frame.isEdited);
    return Boolean(edited) && !this.kept.has(edited);
  }

  get frame() {
    return this.#frames[this.#at];
  }

  add(frame) {
    this.#frames = [...this.#frames.slice(0, this.#at + 1), frame].slice(-MOST_STEPS);
    this.#at = this.#frames.length - 1;
  }

  /** A `step` is -1 to undo and 1 to redo. */
  canTake(step) {
    return this.#at + step in this.#frames;
  }

  take(step) {
    if (this.canTake(step)) this.#at += step;
    return this.frame;
  }
}
