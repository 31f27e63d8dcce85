// The questions that the page asks.

import { h, select } from "./dom.js";

const FIGURES = { sizes: "Sizes of the topics", map: "Map of the documents", trend: "Trend" };
const ENCODINGS = {
  "utf-8": "Unicode (UTF-8)",
  "utf-16": "Unicode (UTF-16)",
  "windows-1252": "Western European (Windows-1252)",
  mac_roman: "Western European (Mac)",
  "windows-1250": "Central European (Windows-1250)",
  "windows-1257": "Baltic (Windows-1257)",
  "windows-1251": "Cyrillic (Windows-1251)",
  "koi8-r": "Cyrillic (KOI8-R)",
  "windows-1253": "Greek (Windows-1253)",
  "windows-1254": "Turkish (Windows-1254)",
  "windows-1255": "Hebrew (Windows-1255)",
  "windows-1256": "Arabic (Windows-1256)",
  "windows-1258": "Vietnamese (Windows-1258)",
  cp874: "Thai (Windows-874)",
  gb18030: "Simplified Chinese (GB 18030)",
  big5: "Traditional Chinese (Big5)",
  cp932: "Japanese (Shift JIS)",
  "euc-jp": "Japanese (EUC-JP)",
  cp949: "Korean (EUC-KR)",
};

/** `fields` are pairs of a caption and a control. Resolves to whether the dialog was answered, and not dismissed. */
export function confirmed({ heading, fields, verb, isRequired }) {
  return new Promise((resolve) => {
    const onclose = () => {
      dialog.remove();
      resolve(Boolean(dialog.returnValue));
    };
    const cancel = !isRequired && h("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
    const dialog = h(
      "dialog",
      { "aria-label": heading, onclose },
      h(
        "form",
        { method: "dialog" },
        h("h2", { dir: "auto" }, heading),
        fields.map(([caption, field]) => h("label", {}, h("span", {}, caption), field)),
        h("footer", {}, cancel, h("button.primary", { value: "yes" }, verb)),
      ),
    );
    document.body.appendChild(dialog).showModal();
  });
}

export async function askToken(wasRefused) {
  const field = h("input", { type: "password", required: true, pattern: "\\s*[!-~]+\\s*", autocomplete: "off" });
  const isGiven = await confirmed({
    heading: wasRefused ? "That token was refused" : "This server needs a token",
    fields: [["Whoever runs the server can give you its token. It is kept until you close this tab.", field]],
    verb: "Continue",
    isRequired: true,
  });
  return isGiven ? field.value.trim() : askToken(wasRefused);
}

/** Resolves to how a file is to be read, or to null. */
export async function askReading({ file, reading = {} }, sheets) {
  const found = ["", "Find out"];
  const sheet = select([["", "The one with most text"], ...sheets.map((name) => [name, name])], reading.sheet);
  const encoding = select([found, ...Object.entries(ENCODINGS)], reading.encoding);
  const header = h("input", {
    type: "number",
    min: 0,
    placeholder: "Find out",
    value: reading.header === false ? 0 : reading.header,
  });
  const isGiven = await confirmed({
    heading: `How to read ${file.name}`,
    fields: [
      sheets.length ? ["Sheet", sheet] : ["Encoding", encoding],
      ["Row that names the columns, or 0 if none does", header],
    ],
    verb: "Read it again",
  });
  if (!isGiven) return null;
  return {
    sheet: sheet.value || undefined,
    header: header.value ? header.valueAsNumber || false : undefined,
    encoding: encoding.value || undefined,
  };
}

/** Resolves to the `figure` and its `format`, or to null. */
export async function askFigure(figures, shown) {
  const figure = select(
    figures.map((name) => [name, FIGURES[name]]),
    shown,
  );
  const format = select(["svg", "pdf", "png"].map((name) => [name, name.toUpperCase()]));
  const fields = [
    ["Figure", figure],
    ["Format", format],
  ];
  const isGiven = await confirmed({ heading: "Export a figure", fields, verb: "Export" });
  return isGiven ? { figure: figure.value, format: format.value } : null;
}

/** Resolves to the `guide` and the `file` that were chosen, or to null. With documents open, the file may be left out. */
export async function askGuide(hasDocuments) {
  const guide = h("input", { type: "file", required: true });
  const file = h("input", { type: "file", required: !hasDocuments });
  const fields = [
    ["Saved topics, or a list of categories", guide],
    [hasDocuments ? "Documents, if not the ones that are open" : "Documents", file],
  ];
  const isGiven = await confirmed({ heading: "Use your own topics", fields, verb: "Sort the documents" });
  return isGiven ? { guide: guide.files[0], file: file.files[0] } : null;
}
