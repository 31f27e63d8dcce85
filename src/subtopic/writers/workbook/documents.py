"""The sheet of original rows, each with its topics."""

import math
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any

from subtopic.base.errors import LimitError
from subtopic.writers.rows import cell_text
from subtopic.writers.workbook.sheets import LONGEST_TEXT, Book, Cell, Sheet, width_of

MOST_ROWS = 1_048_575  # Excel's limits, less the header.
_MOST_COLUMNS = 16_384
_SAMPLE = 500
# With a leading zero or more digits, a spreadsheet would show something else than was written.
_PLAIN_NUMBER = re.compile(r"(?=.{1,11}$)(?:0|-?[1-9][0-9]*|-?(?:0|[1-9][0-9]*)\.[0-9]+)")
_PLAIN_DATE = re.compile(r"(?:19[1-9]|2\d\d)\d-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d)?)?")


def add_documents(book: Book, table: Sequence[tuple[str, list[Any]]], averaged: Collection[str]) -> list[str]:
    """Adds as many sheets as the named columns need, and returns a note on any cells that were too long."""
    if len(table) > _MOST_COLUMNS:
        raise LimitError(f"{len(table):,} columns are past a workbook's limit of {_MOST_COLUMNS:,}; write CSV instead")
    columns = [_cells(values, is_amount=name in averaged) for name, values in table]
    widths = [
        max(width_of([name], 8, 30) + 2, width_of((str(cell.value or "") for cell in cells[:_SAMPLE]), 8, 60))
        for (name, _), cells in zip(table, columns, strict=True)
    ]
    count = len(columns[0])
    for start in range(0, max(count, 1), MOST_ROWS):
        sheet = Sheet(book, "Documents", widths)
        sheet.head(Cell(name) for name, _ in table)
        for position in range(start, min(start + MOST_ROWS, count)):
            sheet.add([cells[position] for cells in columns])
        sheet.worksheet.autofilter(0, 0, sheet.row - 1, len(table) - 1)
    cut = sum(isinstance(cell.value, str) and len(cell.value) > LONGEST_TEXT for cells in columns for cell in cells)
    return [f"Cells cut to Excel's limit of {LONGEST_TEXT:,} characters: {cut:,}. CSV holds them whole."] * bool(cut)


def _cells(values: list[Any], *, is_amount: bool) -> list[Cell]:
    """Numbers or dates if the whole column then still reads as it was written, and otherwise text.

    A column that is averaged holds no ids, so each of its numbers is a number whatever stands beside it.
    """
    texts = list(map(cell_text, values))
    if is_amount or all(_is_number(value, text) for value, text in zip(values, texts, strict=True) if text):
        return [_number(value, text) for value, text in zip(values, texts, strict=True)]
    if all(_PLAIN_DATE.fullmatch(text) for text in texts if text):
        style = {"num_format": "yyyy-mm-dd" + " hh:mm:ss" * any(":" in text for text in texts), "align": "left"}
        with suppress(ValueError):
            return [Cell(datetime.fromisoformat(text) if text else None, style) for text in texts]
    return list(map(Cell, texts))


def _is_number(value: Any, text: str) -> bool:
    is_measured = isinstance(value, float) and math.isfinite(value) and not value.is_integer()
    return is_measured or bool(_PLAIN_NUMBER.fullmatch(text))


def _number(value: Any, text: str) -> Cell:
    if not _is_number(value, text):
        return Cell(text)
    decimals = len(text.partition(".")[2]) if isinstance(value, str) else 0
    return Cell(float(text), {"num_format": "0." + "0" * decimals} if decimals else {})
