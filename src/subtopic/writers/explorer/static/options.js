// Changes to settings, by the option schemas in the server's catalogue.

import { escapePattern } from "./highlight.js";

export function algorithmOf(catalogue, settings) {
  const name = (settings.algorithm ?? catalogue.default).toLowerCase();
  return catalogue.algorithms.find((algorithm) => algorithm.name === name);
}

export function isShared(catalogue, name) {
  return catalogue.algorithms.every(({ schema }) => name in schema.properties);
}

export function optionValue(catalogue, settings, name) {
  const { options = {} } = settings;
  return name in options ? options[name] : algorithmOf(catalogue, settings).schema.properties[name].default;
}

function asOptions(entries) {
  return entries.length ? Object.fromEntries(entries) : undefined;
}

export function withOption(catalogue, settings, name, value) {
  const isDefault =
    JSON.stringify(value) === JSON.stringify(optionValue(catalogue, { ...settings, options: {} }, name));
  const others = Object.entries(settings.options ?? {}).filter(([other]) => other !== name);
  return { options: asOptions(isDefault ? others : [...others, [name, value]]) };
}

/** Only the options that every algorithm has mean the same in another. */
export function withAlgorithm(catalogue, settings, name) {
  if (name === algorithmOf(catalogue, settings).name) return {};
  return {
    algorithm: name === catalogue.default ? undefined : name,
    options: asOptions(Object.entries(settings.options ?? {}).filter(([option]) => isShared(catalogue, option))),
  };
}

/** The entry of `banned_labels` that matches this label alone, even one that reads like a pattern. */
export function exactEntry(label) {
  return /^(re|glob):/.test(label) ? `re:(?i)^${escapePattern(label)}$` : label;
}
