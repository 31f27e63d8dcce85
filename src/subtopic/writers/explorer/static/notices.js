// Telling the user what is going on: progress, failures, warnings and brief confirmations.

import { fill, h } from "./dom.js";
import { icon } from "./icons.js";

const TOAST_LIFE = 7000;

export const toasts = h("div.toasts", { role: "status" });

/** `action` is a button to offer with the message. */
export function toast(message, action) {
  const element = h("div.toast", {}, h("span", {}, message), action);
  action?.addEventListener("click", () => element.remove());
  fill(toasts, element);
  setTimeout(() => element.remove(), TOAST_LIFE);
}

export async function copy(text, confirmation) {
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(text).then(
      () => toast(confirmation),
      () => toast("The browser refused to copy. Select the text, and copy it yourself."),
    );
    return;
  }
  // A page served over plain HTTP from another machine has no clipboard API.
  const focused = document.activeElement;
  const field = document.body.appendChild(h("textarea", {}, text));
  field.select();
  if (document.execCommand("copy")) toast(confirmation);
  field.remove();
  focused.focus();
}

/** An error's message as a sentence. One that starts with a name from the code keeps its spelling. */
export function sentence({ message }) {
  return `${message.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase())}${/[.?]$/.test(message) ? "" : "."}`;
}

export function failureBanner({ heading, advice, error, retry }, onDismiss) {
  return h(
    "div.banner.failure",
    { role: "alert" },
    icon("alert"),
    h("p", {}, h("strong", {}, `${heading}. `), sentence(error), " ", error.advice ?? advice),
    error.passing && h("button", { onclick: retry }, "Try again"),
    onDismiss && h("button.quiet.square", { "aria-label": "Dismiss", onclick: onDismiss }, icon("close")),
  );
}

export function warningBanner(warnings) {
  const text = warnings.map((message) => sentence({ message })).join(" ");
  return h("div.banner.warning", { role: "status" }, icon("alert"), h("p", {}, text));
}

export function progress(message, onCancel) {
  return h("div.progress", {}, h("span.spinner"), message, h("button.link", { onclick: onCancel }, "Cancel"));
}
