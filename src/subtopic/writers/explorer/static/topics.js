// A result as linked nodes: its topics, and two more that stand for all documents and for the unclustered ones.

export const ALL = "all";
export const UNCLUSTERED = "unclustered";

// Neighbours in this list are far apart on the colour wheel.
const HUES = [258, 168, 62, 350, 215, 135, 305, 32, 192, 98, 280, 10];

/** A topic's `key` is its path of labels, so it outlives tuning for as long as the topic does. */
export function topicsOf(result, view) {
  const byKey = new Map();
  const add = (fields) => {
    const node = { children: [], labels: [], words: [], ties: [], isTopic: false, ...fields };
    byKey.set(node.key, node);
    return node;
  };
  const all = add({ key: ALL, label: "All documents", documents: [...view.documents.keys()], path: [] });
  let visited = 0;
  const addTopics = (clusters, parent) =>
    clusters.map((cluster, place) => {
      const path = [...parent.path, cluster.labels[0]];
      const hue = parent.hue ?? HUES[place % HUES.length];
      const explained = view.topics[visited++];
      const key = JSON.stringify(path);
      const node = add({ ...cluster, ...explained, key, path, hue, parent, label: path.at(-1), isTopic: true });
      node.children = addTopics(cluster.clusters, node);
      return node;
    });
  all.children = addTopics(result.clusters, all);
  const unclustered = add({ key: UNCLUSTERED, label: "Unclustered", documents: result.unclustered, parent: all });

  const topicsAt = view.documents.map(() => []);
  for (const topic of all.children) for (const position of topic.documents) topicsAt[position].push(topic);
  return { all, unclustered, byKey, topicsAt, documents: view.documents };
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
  return { "--hue": node.hue ?? 260, "--chroma": node.isTopic ? 1 : 0.1 };
}

export function paint(element, node) {
  for (const [name, value] of Object.entries(colourOf(node))) element.style.setProperty(name, value);
}
