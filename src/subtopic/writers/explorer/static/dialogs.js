// The two questions that the page asks.

import { h } from "./dom.js";

/** Resolves to the field's value, or to null if the dialog is dismissed. */
function ask({ heading, advice, field, verb, dismissible }) {
  return new Promise((resolve) => {
    const onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue ? field.value : null);
    };
    const cancel = dismissible && h("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
    const dialog = h(
      "dialog",
      { "aria-label": heading, onclose },
      h(
        "form",
        { method: "dialog" },
        h("h2", {}, heading),
        h("label", {}, advice, field),
        h("footer", {}, cancel, h("button.primary", { value: "yes" }, verb)),
      ),
    );
    document.body.appendChild(dialog).showModal();
  });
}

export async function askToken(wasRefused) {
  const token = await ask({
    heading: wasRefused ? "That token was refused" : "This server needs a token",
    advice: "Whoever runs the server can give you its token. It is kept until you close this tab.",
    field: h("input", { type: "password", required: true, pattern: "\\s*[!-~]+\\s*", autocomplete: "off" }),
    verb: "Continue",
  });
  return token?.trim() ?? askToken(wasRefused);
}

export function askLines() {
  return ask({
    heading: "Paste text",
    advice: "One document on each line: titles, tickets, survey answers.",
    field: h("textarea", { rows: 12, required: true, dir: "auto", wrap: "off" }),
    verb: "Find topics",
    dismissible: true,
  });
}
