// Changes to settings, by the option schemas in the server's catalogue.

import { escapePattern } from "./highlight.js";

const ABBREVIATIONS = { n: "number of", df: "frequency" };

export function captionOf(name) {
  const words = name.split("_").map((word) => ABBREVIATIONS[word] ?? word);
  return words.join(" ").replace(/^./, (letter) => letter.toUpperCase());
}

/** A message of the server's, with the options called what their controls are. */
export function inCaptions(catalogue, message) {
  const isOption = (name) => catalogue.algorithms.some(({ schema }) => Object.hasOwn(schema.properties, name));
  return message.replace(/\b[a-z]+(?:_[a-z]+)+\b/g, (name) => (isOption(name) ? `“${captionOf(name)}”` : name));
}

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

/** The options that every algorithm has carry over. An algorithm's own wait in `tunings` until it is chosen again. */
export function withAlgorithm(catalogue, settings, name, tunings) {
  const entries = Object.entries(settings.options ?? {});
  const shared = entries.filter(([option]) => isShared(catalogue, option));
  const own = entries.filter((entry) => !shared.includes(entry));
  tunings.set(algorithmOf(catalogue, settings).name, own);
  return {
    algorithm: name === catalogue.default ? undefined : name,
    options: asOptions([...shared, ...(tunings.get(name) ?? [])]),
  };
}

/** The entry of `banned_labels` that matches this label alone, even one that reads like a pattern or a list. */
export function exactEntry(label) {
  return /^(re|glob):|,/.test(label) ? `re:(?i)^${escapePattern(label)}$` : label;
}

export function isBest(settings) {
  return settings.options?.encoder === "best";
}

/** Only the semantic algorithm has an encoder, so turning the best one on chooses that. */
export function withBest(catalogue, settings, isOn, tunings) {
  const { algorithm, options } = withAlgorithm(catalogue, settings, "semantic", tunings);
  const others = Object.entries(options ?? {}).filter(([name]) => name !== "encoder");
  return { algorithm, options: asOptions(isOn ? [...others, ["encoder", "best"]] : others) };
}
