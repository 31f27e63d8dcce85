// Numbers and messages as people read them.

const NUMBER = new Intl.NumberFormat("en");

export function number(value) {
  return NUMBER.format(value);
}

export function counted(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function duration(milliseconds) {
  return milliseconds < 999.5 ? `${Math.max(Math.round(milliseconds), 1)} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}

export function percent(share) {
  return `${number(Number((100 * share).toPrecision(2)))}%`;
}

/** A message as a sentence, without its advice for the command line. A name from the code keeps its spelling. */
export function sentence(message) {
  const said = message.replace(/; [^;]*(?<![^ (])--[a-z][^;]*/g, "");
  return `${said.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase())}${/[.?]$/.test(said) ? "" : "."}`;
}
