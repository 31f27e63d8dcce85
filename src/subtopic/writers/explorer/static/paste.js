// Pasted text, which is read just as a file of it would be.

import { confirmed } from "./dialogs.js";
import { h } from "./dom.js";
import { toast } from "./notices.js";

/** `open` is given an origin. */
export function createPaste(open) {
  let isTable = false;
  // A spreadsheet also offers its cells as HTML. A single column has no other sign of being a table.
  const look = ({ clipboardData }) => {
    isTable = /<table\b/i.test(clipboardData.getData("text/html"));
  };
  const field = h("textarea", { rows: 12, required: true, dir: "auto", wrap: "off", onpaste: look });
  field.addEventListener("input", () => {
    isTable &&= field.value !== "";
  });

  function openText() {
    if (!field.value.trim()) return toast("There was no text to cluster. Paste one document on each line.");
    open({ file: new File([field.value], isTable ? "Pasted rows.tsv" : "Pasted text"), isPasted: true });
  }

  async function ask() {
    const advice = "One document on each line, or rows copied from a spreadsheet.";
    if (await confirmed({ heading: "Paste text", fields: [[advice, field]], verb: "Find topics" })) openText();
  }

  /** Takes what was pasted on the page itself. */
  function take(event) {
    look(event);
    field.value = event.clipboardData.getData("text");
    openText();
  }

  return { ask, take };
}
