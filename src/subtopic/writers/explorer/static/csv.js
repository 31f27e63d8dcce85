// The CSV of a page without a server: what the page shows, under the column names that `--format csv` uses.

const FORMULA = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
const BYTE_ORDER_MARK = "\ufeff"; // Without it, Excel reads UTF-8 as the local code page.

export function csvOf(topics) {
  const fits = new Map([...topics.byKey.values()].map((node) => [node, bestFits(node.children)]));
  const rows = topics.documents.map(({ title, text, link }, position) => {
    const best = fits.get(topics.all).get(position);
    const below = [];
    for (let fit = best && fits.get(best.node).get(position); fit; fit = fits.get(fit.node).get(position)) {
      below.push(fit.node.label);
    }
    const others = topics.topicsAt[position].filter((topic) => topic !== best.node).map((topic) => topic.label);
    return [title, text, link, best?.node.label, below.join(" > "), best?.membership, others.join("; ")];
  });
  const heading = ["title", "text", "link", "topic", "subtopic", "membership", "other_topics"];
  return BYTE_ORDER_MARK + [heading, ...rows].map((row) => `${row.map(cell).join(",")}\r\n`).join("");
}

function bestFits(nodes) {
  const best = new Map();
  for (const node of nodes) {
    for (const [place, position] of node.documents.entries()) {
      const membership = node.memberships[place];
      if (membership > (best.get(position)?.membership ?? -1)) best.set(position, { node, membership });
    }
  }
  return best;
}

function cell(value = "") {
  const text = String(value);
  return `"${FORMULA.test(text) ? "'" : ""}${text.replaceAll('"', '""')}"`;
}
