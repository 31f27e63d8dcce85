// Building elements. Strings only ever become text nodes, so nothing that a document says is parsed as markup.

const SVG = "http://www.w3.org/2000/svg";

/** `h("button.primary", { onclick }, "Go")`. Attributes and children that are null, undefined or false are left out. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  return fill(assign(element, attributes), ...children);
}

export function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value == null) continue;
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

/** Fills an element anew, and gives the focus back to the child with the same `data-focus`. */
export function refill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement.dataset.focus : undefined;
  fill(element, ...children);
  if (focused) [...element.querySelectorAll("[data-focus]")].find((each) => each.dataset.focus === focused)?.focus();
}

/** A row of buttons of which one is pressed. `choices` maps values to captions. */
export function segmented(label, choices, onChoose) {
  const buttons = Object.entries(choices).map(([value, caption]) =>
    h("button", { value, onclick: () => onChoose(value) }, caption),
  );
  return {
    element: h("div.segmented", { role: "group", "aria-label": label }, buttons),
    press(value) {
      for (const button of buttons) button.setAttribute("aria-pressed", button.value === value);
    },
  };
}

export function emptyState(heading, advice, ...actions) {
  return h("div.empty", {}, h("strong", {}, heading), h("p", {}, advice), actions);
}

/** `choices` are pairs of a value and its caption. */
export function select(choices, chosen, attributes = {}) {
  const options = choices.map(([value, caption]) => h("option", { value, selected: value === chosen }, caption));
  return h("select", attributes, options);
}

/** A drawing of one path, which says nothing that the text beside it doesn't. */
export function svg(className, attributes, path) {
  const element = document.createElementNS(SVG, "svg");
  for (const [name, value] of Object.entries({ class: className, "aria-hidden": true, ...attributes })) {
    element.setAttribute(name, value);
  }
  element.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", path);
  return element;
}
