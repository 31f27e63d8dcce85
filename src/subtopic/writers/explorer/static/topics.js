// A result as linked nodes: its topics, and two more that stand for all documents and for the unclustered ones.

export const ALL = "all";
export const UNCLUSTERED = "unclustered";

// Neighbours in this list are far apart on the colour wheel.
const HUES = [258, 168, 62, 350, 215, 135, 305, 32, 192, 98, 280, 10];

/** Each document with a `title` and a `text`, either of which may be empty. */
export function documentsOf({ title, documents }) {
  return documents.map((each) => ({
    ...each,
    title: each.texts[title] ?? "",
    text: each.texts.filter((text, index) => text && index !== title).join("\n"),
  }));
}

function nodeOf(fields) {
  return { children: [], labels: [], words: [], ties: {}, isTopic: false, ...fields };
}

/**
 * A topic's `key` is its path of labels, so it outlives tuning for as long as the topic does. Topics keep the colours
 * that they had `before` an edit.
 */
export function topicsOf(result, ties, documents, before) {
  const byKey = new Map();
  const add = (fields) => byKey.set(fields.key, nodeOf(fields)).get(fields.key);
  const all = add({ key: ALL, label: "All documents", documents: [...documents.keys()], path: [] });
  const hues = huesOf(result.clusters, before);
  let visited = 0;
  const addTopics = (clusters, parent) =>
    clusters.map((cluster, place) => {
      const path = [...parent.path, cluster.labels[0]];
      const [key, hue] = [keyOf(path), parent.hue ?? hues[place]];
      const node = add({ ...cluster, ...ties[visited++], key, path, hue, parent, label: path.at(-1), isTopic: true });
      node.children = addTopics(cluster.clusters, node);
      return node;
    });
  all.children = addTopics(result.clusters, all);
  const unclustered = add({ key: UNCLUSTERED, label: "Unclustered", documents: result.unclustered, parent: all });

  const topicsAt = documents.map(() => []);
  for (const topic of all.children) for (const position of topic.documents) topicsAt[position].push(topic);
  return { all, unclustered, byKey, topicsAt, documents };
}

export function keyOf(path) {
  return path.length ? JSON.stringify(path) : ALL;
}

/** A topic is known by its label, or else by its most typical document. A new one takes the rarest colour. */
function huesOf(clusters, before) {
  const heirs = new Set();
  const inherit = (node) => (node && !heirs.has(node) && heirs.add(node) ? node.hue : undefined);
  const hues = clusters
    .map(({ labels }) => inherit(before?.byKey.get(keyOf([labels[0]]))))
    .map((hue, place) => hue ?? inherit(before?.topicsAt[clusters[place].documents[0]]?.[0]));
  const uses = new Map(HUES.map((hue) => [hue, hues.filter((each) => each === hue).length]));
  return hues.map((hue) => {
    if (hue !== undefined) return hue;
    const rarest = HUES.reduce((best, each) => (uses.get(each) < uses.get(best) ? each : best));
    uses.set(rarest, uses.get(rarest) + 1);
    return rarest;
  });
}

/** The topics below a node, parents before their children. */
export function descendants(node) {
  return node.children.flatMap((child) => [child, ...descendants(child)]);
}

/** The node for a topic's documents that are in none of its `count` largest sub-topics. */
export function restOf(topics, parent, count) {
  const key = keyOf([...parent.path, count]);
  if (!topics.byKey.has(key)) {
    const held = new Set(largestFirst(parent.children).flatMap((node, rank) => (rank < count ? node.documents : [])));
    const documents = parent.documents.filter((position) => !held.has(position));
    topics.byKey.set(key, nodeOf({ key, label: "Others", documents, parent, hue: parent.hue }));
  }
  return topics.byKey.get(key);
}

/** The node that has a key, if there is one. That of a topic's rest is made when it is first asked for. */
export function nodeAt(topics, key) {
  const [, above, count] = /^(\[.*"),(\d+)\]$/s.exec(key) ?? [];
  const parent = topics.byKey.get(`${above}]`);
  return parent ? restOf(topics, parent, Number(count)) : topics.byKey.get(key);
}

export function largestFirst(nodes) {
  return nodes.toSorted((a, b) => b.documents.length - a.documents.length);
}

/** The node, or the frame, and those above it, from the top down. */
export function lineage(node) {
  return node ? [...lineage(node.parent), node] : [];
}

/** The positions that are in any of the nodes, in input order. */
export function union(nodes) {
  return [...new Set(nodes.flatMap((node) => node.documents))].sort((a, b) => a - b);
}

/** The attributes that give an element a node's colour. */
export function colourOf(node) {
  return { "data-coloured": true, "--hue": node.hue ?? 260, "--chroma": node.hue === undefined ? 0.1 : 1 };
}

/** A topic can't be merged with one that holds it. */
export function canMerge(nodes) {
  const isApart = (node) => node.isTopic && !lineage(node.parent).some((above) => nodes.includes(above));
  return new Set(nodes).size > 1 && nodes.every(isApart);
}
