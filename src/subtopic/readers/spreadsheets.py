"""Excel and OpenDocument workbooks."""

import io
import pickle
import re
import subprocess
import sys
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

from subtopic.base.documents import Documents
from subtopic.base.errors import LimitError, SubtopicError, unknown
from subtopic.base.limits import MAX_INPUT_BYTES
from subtopic.readers.decoding import Content
from subtopic.readers.joining import columns_of, joined
from subtopic.readers.streams import check_size
from subtopic.readers.table import read_table

Rows: TypeAlias = list[list[Any]]

_PROGRAM = Path(__file__).with_name("workbook_process.py")
# Python and the reader themselves, and then the cells of a workbook as tightly packed as real ones get.
_BASE_MEMORY = 200_000_000
_MEMORY_PER_BYTE = 150
_OUT_OF_MEMORY = re.compile("memory|cell limit exceeded|pointer is null", re.IGNORECASE)
_PICK = "to read another, name it with --sheet (sheet=) or save it alone"


class _LargeSheetError(LimitError):
    def __init__(self, content: Content, sheet: str | None, limit: str) -> None:
        place = f"{content.name}, sheet {sheet!r}" if sheet else content.name
        super().__init__(f"{place}: its cells take more than the limit of {limit}")
        self.sheet = sheet


def read_workbook(content: Content, limit: int) -> Documents:
    """The sheet named, or else the visible one with the most text and any others with the same columns."""
    if content.data.startswith(b"PK"):
        _check_archive(content)
    names, sheets, notes = _sheets_that_fit(content, limit)
    if not sheets:
        return Documents([], sheets=tuple(names))
    fullest = max(sheets, key=lambda name: _size(sheets[name]))
    tables = {}
    for name, rows in sheets.items():
        place = content.name + f", sheet {name!r}" * (len(sheets) > 1)
        try:
            tables[name] = read_table(enumerate(rows, 1), place, content.hints.header)
        except SubtopicError:  # Such as a sheet of notes that lacks the header's row.
            if name == fullest:
                raise
    alike = {name: table for name, table in tables.items() if _columns(table) == _columns(tables[fullest])}
    if others := ", ".join(repr(name) for name in sheets if name not in alike):
        read = ", ".join(map(repr, alike))
        notes.append(f"{content.name}: read the sheet {read} and not {others}, being of another layout; {_PICK}")
    documents = joined(alike, "sheet")
    return replace(documents, warnings=(*notes, *documents.warnings), sheets=tuple(names))


def _columns(table: Documents) -> set[str]:
    return {name.casefold() for name in columns_of(table[:1])}


def _check_archive(content: Content) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(content.data)) as archive:
            check_size(
                sum(part.file_size for part in archive.infolist()), len(content.data), content.name, MAX_INPUT_BYTES
            )
            damaged = archive.testzip() is not None  # As is a part that understates its size.
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        damaged = True
    if damaged:
        raise SubtopicError(f"{content.name}: the workbook is damaged, cut short or locked with a password")


def _sheets_that_fit(content: Content, limit: int) -> tuple[list[str], dict[str, Rows], list[str]]:
    """As `_sheets`, with a note on a sheet that is left out for its size. That one shouldn't bar the others."""
    try:
        return *_sheets(content, limit, without=[]), []
    except _LargeSheetError as error:
        if content.hints.sheet is not None or error.sheet is None:
            raise
        names, sheets = _sheets(content, limit, without=[error.sheet])
        if not sheets:
            raise
        return names, sheets, [f"{error}, so it was left out"]


def _sheets(content: Content, limit: int, without: list[str]) -> tuple[list[str], dict[str, Rows]]:
    """The names of the visible sheets, and the rows of the one named or else of those that hold anything."""
    memory = _BASE_MEMORY + min(_MEMORY_PER_BYTE * len(content.data), 10 * limit)
    request = pickle.dumps((content.data, content.hints.sheet, without))
    run = subprocess.run([sys.executable, "-P", _PROGRAM, str(memory)], input=request, capture_output=True, check=False)
    answer = run.stderr.decode(errors="replace") if run.returncode else pickle.loads(run.stdout)
    if isinstance(answer, str) and _OUT_OF_MEMORY.search(answer):
        begun = re.findall("^sheet: (.*)$", run.stderr.decode(errors="replace"), re.MULTILINE)
        raise _LargeSheetError(content, begun[-1] if begun else None, f"{memory // 10**6:,} MB for its size")
    if isinstance(answer, str):
        reason = "it is damaged" if run.returncode else answer
        raise SubtopicError(f"{content.name} can't be read as an Excel or ODS workbook: {reason:.200}")
    names, sheets = answer
    if content.hints.sheet is not None and not sheets:
        raise unknown("sheet", content.hints.sheet, names)
    sizes = {name: _size(rows) for name, rows in sheets.items()}
    if sum(sizes.values()) > limit:
        raise _LargeSheetError(content, max(sizes, key=lambda name: sizes[name]), f"{limit / 10**6:,g} MB of text")
    return names, {name: rows for name, rows in sheets.items() if sizes[name]}


def _size(rows: Rows) -> int:
    return sum(len(cell) for row in rows for cell in row if type(cell) is str)
