// Edits of the topics, as the reader makes them. The server carries them out.

import { confirmed } from "./dialogs.js";
import { h, select } from "./dom.js";
import { counted } from "./format.js";
import { toast } from "./notices.js";
import { descendants, largestFirst } from "./topics.js";

export function undoButton(session) {
  return h("button.link", { onclick: () => session.take(-1) }, "Undo");
}

export function createEditing(session) {
  const quoted = ({ label }) => ["“", h("bdi", {}, label), "”"];

  /** `leadsTo` is the path of the topic to pick afterwards. */
  async function edit(change, leadsTo, ...message) {
    if (await session.edit(change, leadsTo)) toast(message, undoButton(session));
  }

  function rename(node, label) {
    const change = { action: "rename", topic: node.path, label };
    edit(change, [...node.parent.path, label], "Renamed ", quoted(node), " to ", quoted({ label }));
  }

  /** The merged topic has the name of the one `into` which the others go. */
  function merge(nodes, into = largestFirst(nodes)[0]) {
    const others = nodes.filter((node) => node !== into);
    const change = { action: "merge", topics: [into, ...others].map((node) => node.path), label: into.label };
    const what = others.length > 1 ? counted(others.length, "topic") : quoted(others[0]);
    edit(change, into.path, "Merged ", what, " into ", quoted(into));
  }

  function split(node) {
    edit({ action: "split", topic: node.path }, node.path, "Split ", quoted(node));
  }

  function remove(node) {
    edit({ action: "remove", topic: node.path }, node.parent.path, "Removed ", quoted(node));
  }

  /** Asks where the documents are to go. */
  async function move(positions, from) {
    const { all, byKey, unclustered } = session.state.frame.topics;
    const places = [...descendants(all), unclustered].filter((node) => node !== from);
    const menu = select(places.map((node) => [node.key, node.path?.join(" › ") ?? "No topic"]));
    const what = counted(positions.length, "document");
    if (!(await confirmed({ heading: `Move ${what}`, fields: [["To", menu]], verb: "Move" }))) return;
    const to = byKey.get(menu.value);
    await edit(
      { action: "move", positions, topic: to.path ?? null, source: from.isTopic ? from.path : null },
      null,
      `Moved ${what} to `,
      quoted(to),
    );
  }

  return { rename, merge, split, remove, move };
}
