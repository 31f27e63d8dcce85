// The exports of a page without a server: the table that it was written with.

const FORMULA = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
const SIGNED_NUMBER = /^[+-]\d[\d.,]*(?:[eE][+-]?\d+)?%?$/;
const BYTE_ORDER_MARK = "\ufeff"; // Without it, Excel reads UTF-8 as the local code page.

/** The documents' number and own columns, each a name and its values. */
function columnsOf({ number, own }, documents) {
  const given = (value, position) => (typeof value === "number" ? documents[position].texts[value] : value);
  return [number, ...own.map(([name, values]) => [name, values.map(given)])];
}

export function recordsOf(table, documents) {
  const columns = columnsOf(table, documents);
  return documents.map((_, position) => Object.fromEntries(columns.map(([name, values]) => [name, values[position]])));
}

export function csvOf(table, documents) {
  const columns = [...columnsOf(table, documents), ...table.added];
  const rows = documents.map((_, position) => columns.map(([, values]) => values[position]));
  return (
    BYTE_ORDER_MARK + [columns.map(([name]) => name), ...rows].map((row) => `${row.map(cell).join(",")}\r\n`).join("")
  );
}

function cell(value) {
  const text = String(value ?? "");
  return `"${FORMULA.test(text) && !SIGNED_NUMBER.test(text) ? "'" : ""}${text.replaceAll('"', '""')}"`;
}
