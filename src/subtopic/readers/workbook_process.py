"""A program that turns a workbook on standard input into rows, within a memory limit.

A few kilobytes of workbook can ask for gigabytes, by a cell in the far corner or by repeating a long text, and
the reader aborts its process when memory is refused. So it runs in a process of its own.
"""

import datetime
import io
import pickle
import re
import sys
import zipfile
from contextlib import suppress
from functools import reduce
from typing import Any
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum


def _sheets(data: bytes, wanted: str | None, without: list[str]) -> tuple[list[str], dict[str, list[list[Any]]]]:
    """The names of the visible sheets, and the rows of the one wanted, if it is there, or else of the visible ones."""
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    listed = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    visible = [sheet.name for sheet in listed if sheet.visible == SheetVisibleEnum.Visible]
    chosen = visible if wanted is None else [sheet.name for sheet in listed if sheet.name == wanted]
    sheets = {}
    for name in (name for name in chosen if name not in without):
        sys.stderr.buffer.write(f"sheet: {name}\n".encode())  # For the caller to know which one was too large.
        sys.stderr.flush()
        cells = workbook.get_sheet_by_name(name)
        sheets[name] = rows = [list(map(_plain, row)) for row in cells.to_python(skip_empty_area=False)]
        with suppress(KeyError, IndexError, ValueError, SyntaxError, zipfile.BadZipFile):  # Only XLSX has these parts.
            _pad_numbers(rows, zipfile.ZipFile(io.BytesIO(data)), name)
        with suppress(CalamineError):  # It can't read merged cells in ODS or XLSB.
            _fill_down(rows, {first: last_row for first, (last_row, _) in cells.merged_cell_ranges or ()})
    return visible, sheets


def _pad_numbers(rows: list[list[Any]], archive: zipfile.ZipFile, name: str) -> None:
    """Restores the zeros of an id such as 00123, which is stored as 123 with a format that the reader ignores."""

    def elements(part: str, path: str) -> list[dict[str, str]]:
        return [each.attrib for each in ElementTree.fromstring(archive.read(f"xl/{part}")).iterfind(path)]

    codes = {each["numFmtId"]: each["formatCode"] for each in elements("styles.xml", "{*}numFmts/{*}numFmt")}
    styles = [codes.get(each.get("numFmtId", ""), "") for each in elements("styles.xml", "{*}cellXfs/{*}xf")]
    widths = {str(style): len(code) for style, code in enumerate(styles) if re.fullmatch("00+", code)}
    if not widths:
        return
    (sheet,) = (each for each in elements("workbook.xml", "{*}sheets/{*}sheet") if each["name"] == name)
    (link,) = (value for key, value in sheet.items() if key.endswith("}id"))
    (part,) = (each["Target"] for each in elements("_rels/workbook.xml.rels", "*") if each["Id"] == link)
    for _, cell in ElementTree.iterparse(archive.open("xl/" + part.removeprefix("/xl/"))):
        if cell.get("s") in widths and (place := re.fullmatch(r"([A-Z]+)(\d+)", cell.get("r", ""))) and len(cell):
            row = rows[int(place[2]) - 1]
            column = reduce(lambda number, letter: 26 * number + ord(letter) - ord("@"), place[1], 0) - 1
            if type(row[column]) is int:
                row[column] = str(row[column]).zfill(widths[cell.attrib["s"]])
        if cell.tag.endswith("}row"):
            cell.clear()


def _fill_down(rows: list[list[Any]], last_rows: dict[tuple[int, int], int]) -> None:
    """Gives a merged cell's value to each row beside it. A row with nothing of its own stays blank."""
    spans: dict[int, tuple[int, Any]] = {}  # By column: the last row, and the value.
    for number, row in enumerate(rows if last_rows else ()):
        if any(cell != "" for cell in row):
            for column, cell in enumerate(row):
                if (number, column) in last_rows:
                    spans[column] = last_rows[number, column], cell
                elif cell == "" and column in spans and number <= spans[column][0]:
                    row[column] = spans[column][1]


def _plain(cell: Any) -> Any:
    if isinstance(cell, float) and cell.is_integer():
        return int(cell)  # Spreadsheets hold 2024 as 2024.0.
    return str(cell) if isinstance(cell, datetime.date | datetime.time | datetime.timedelta) else cell


def _main() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # A lower limit is in force already.
            resource.setrlimit(resource.RLIMIT_DATA, (int(sys.argv[1]),) * 2)
    try:
        pickle.dump(_sheets(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
    except CalamineError as error:
        pickle.dump(str(error), sys.stdout.buffer)


if __name__ == "__main__":
    _main()
