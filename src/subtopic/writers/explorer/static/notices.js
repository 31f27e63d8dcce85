// Telling the user what is going on: progress, failures, warnings and brief confirmations.

import { fill, h } from "./dom.js";
import { sentence } from "./format.js";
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

/** A toast speaks of what was on screen, and its action would be applied to something else. */
export function dropToast() {
  fill(toasts);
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

export function failureBanner({ heading, message, advice }, ...actions) {
  return h(
    "div.banner.failure",
    { role: "alert" },
    icon("alert"),
    h("p", {}, h("strong", {}, `${heading}. `), sentence(message), " ", advice),
    actions,
  );
}

export function warningBanner(warnings, ...actions) {
  const text = h("p", { tabindex: 0 }, warnings.map(sentence).join(" "));
  return h("div.banner.warning", { role: "status" }, icon("alert"), text, actions);
}

export function progress(message, onCancel) {
  return h("div.progress", {}, h("span.spinner"), message, h("button.link", { onclick: onCancel }, "Cancel"));
}
