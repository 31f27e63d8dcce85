// The exports that the server writes, of the topics as they stand.

import { askFigure } from "./dialogs.js";
import { h } from "./dom.js";
import { exportMenu, exportName, save } from "./exports.js";
import { sentence } from "./format.js";
import { exported, figuresOf, subjectOf } from "./frames.js";
import { toast } from "./notices.js";

export function createExporting(session) {
  async function onExport(kind) {
    await session.settled();
    const { frame } = session.state;
    const { view, asked = {} } = frame.work.place;
    const [date] = figuresOf(frame).columns.dates;
    const choice =
      kind === "figure" ? await askFigure(["sizes", "map", ...(date ? ["trend"] : [])], view) : { format: kind };
    if (!choice) return;
    // A page is sent on, so it holds only the columns that the reader has looked at.
    const columns = {
      html: asked,
      xlsx: { date, ...asked },
      figure: choice.figure === "trend" ? { date, ...asked } : {},
    };
    const name = exportName(
      `${subjectOf(frame)} ${choice.figure ?? ""}`,
      kind === "categories" ? "txt" : choice.format,
    );
    toast("Exporting…");
    try {
      save(name, await exported(frame, choice, columns[kind]));
      if (kind === "npz") frame.work.kept.add(frame);
      toast(["Saved ", h("bdi", {}, name)]);
    } catch (error) {
      toast(`Nothing was exported. ${sentence(error.message)}`);
    }
  }

  return exportMenu(["xlsx", "figure", "html", "csv", "json", "npz", "categories"], onExport);
}
