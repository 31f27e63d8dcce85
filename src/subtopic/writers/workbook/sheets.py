"""Sheets that are written from the top down, and in which text is never anything but text."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from rich.cells import cell_len
from xlsxwriter import Workbook

LONGEST_TEXT = 32_767  # Excel's limit for a cell.
_LONGEST_NAME = 31
_NOT_IN_NAMES = re.compile(r"[\[\]:*?/\\'\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_LINE_HEIGHT = 15
_MOST_LINES = 6

Style = Mapping[str, Any]  # XlsxWriter's properties of a format.
PLAIN: Style = {}
HEADER: Style = {"bold": True, "font_color": "white", "bg_color": "#24405E", "text_wrap": True, "valign": "vcenter"}
TITLE: Style = {"bold": True, "font_size": 14}
NOTE: Style = {"font_color": "#555555"}
WRAPPED: Style = {"text_wrap": True}


class Cell(NamedTuple):
    value: str | float | date | None
    style: Style = PLAIN


class Book:
    def __init__(self, workbook: Workbook) -> None:
        self.workbook = workbook
        self._formats: dict[tuple[tuple[str, Any], ...], Any] = {}

    def format(self, style: Style) -> Any:
        key = tuple(style.items())
        if key not in self._formats:
            self._formats[key] = self.workbook.add_format({"valign": "top", **style})
        return self._formats[key]

    def free_name(self, wanted: str) -> str:
        """The nearest name that Excel allows for a new sheet."""
        taken = {sheet.name.lower() for sheet in self.workbook.worksheets()}
        plain = " ".join(_NOT_IN_NAMES.sub(" ", wanted).split())
        endings = ["", *(f" {number}" for number in range(2, len(taken) + 2))]
        names = (_cut(plain, _LONGEST_NAME - len(ending)).rstrip() + ending for ending in endings)
        return next(name for name in names if name.lower() not in taken)


class Sheet:
    def __init__(self, book: Book, name: str, widths: Sequence[float]) -> None:
        self.book, self.widths = book, widths
        self.worksheet = book.workbook.add_worksheet(book.free_name(name))
        self.worksheet.set_landscape()
        self.worksheet.fit_to_pages(1, 0)
        self.row = 0  # The next to be written.
        for column, width in enumerate(widths):
            self.worksheet.set_column(column, column, width)

    def introduce(self, title: str, note: str) -> None:
        self.worksheet.hide_gridlines(2)
        self.worksheet.set_row(self.row, 24)
        self.add([Cell(title, TITLE)])
        self.add([Cell(note, NOTE)])
        self.row += 1

    def head(self, headings: Iterable[Cell], frozen_columns: int = 0) -> None:
        self.add([Cell(cell.value, {**HEADER, **cell.style}) for cell in headings])
        self.worksheet.freeze_panes(self.row, frozen_columns)
        self.worksheet.repeat_rows(self.row - 1)

    def add(self, cells: Sequence[Cell]) -> None:
        wrapped = [(cell, width) for cell, width in zip(cells, self.widths, strict=False) if "text_wrap" in cell.style]
        if wrapped:  # Not every spreadsheet fits a row to its wrapped text by itself.
            lines = max(cell_len(str(cell.value or "")) // width + 1 for cell, width in wrapped)
            self.worksheet.set_row(self.row, _LINE_HEIGHT * min(lines, _MOST_LINES) + 3)
        for column, cell in enumerate(cells):
            self._write(column, cell)
        self.row += 1

    def _write(self, column: int, cell: Cell) -> None:
        value, format = cell.value, self.book.format(cell.style)
        if not isinstance(value, str):
            self.worksheet.write(self.row, column, value, format)
            return
        text = _cut(value, LONGEST_TEXT)
        if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would copy it into the file as markup.
            self.worksheet.write_rich_string(self.row, column, text[0], text[1], text[2:], format)
        elif text:
            self.worksheet.write_string(self.row, column, text, format)
        else:
            self.worksheet.write_blank(self.row, column, None, format)


def width_of(texts: Iterable[str], least: int, most: int) -> int:
    return min(max(least, *(cell_len(text[:most]) + 2 for text in texts), 0), most)


def _cut(text: str, length: int) -> str:
    """Excel counts in UTF-16, and can't hold half a character."""
    return text.encode("utf-16-le", "replace")[: 2 * length].decode("utf-16-le", "ignore")
