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

from subtopic.base.documents import Documents
from subtopic.base.errors import LimitError, SubtopicError, unknown
from subtopic.readers.decoding import Content
from subtopic.readers.streams import check_size
from subtopic.readers.table import read_table
from subtopic.readers.table_parts import Row

_PROGRAM = Path(__file__).with_name("workbook_process.py")
# Python and the reader themselves, and then the cells of a workbook as tightly packed as real ones get.
_BASE_MEMORY = 200_000_000
_MEMORY_PER_BYTE = 150
_OUT_OF_MEMORY = re.compile("memory|cell limit exceeded|pointer is null", re.IGNORECASE)


def read_workbook(content: Content, limit: int, sheet: str | None) -> Documents:
    """The sheet named, or else the visible one with the most text."""
    if content.data.startswith(b"PK"):
        _check_archive(content, limit)
    sheets = _sheets(content, limit)
    if sheet is not None and sheet not in sheets:
        raise unknown("sheet", sheet, sheets)
    sizes = {
        name: sum(len(cell) for row in rows for cell in row if type(cell) is str) for name, (_, rows) in sheets.items()
    }
    check_size(sum(sizes.values()), len(content.data), content.name, limit)
    filled = [name for name, (visible, _) in sheets.items() if visible and sizes[name]]
    chosen = sheet or max(filled or sheets, key=lambda name: sizes[name], default=None)
    if chosen is None:
        return Documents([])
    documents = read_table(enumerate(sheets[chosen][1], 1), content.name)
    if sheet is None and (others := ", ".join(repr(name) for name in filled if name != chosen)):
        note = f"{content.name}: read the sheet {chosen!r} and not {others}; --sheet picks another"
        return replace(documents, warnings=(note, *documents.warnings))
    return documents


def _check_archive(content: Content, limit: int) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(content.data)) as archive:
            check_size(sum(part.file_size for part in archive.infolist()), len(content.data), content.name, limit)
            damaged = archive.testzip() is not None  # As is a part that understates its size.
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        damaged = True
    if damaged:
        raise SubtopicError(f"{content.name}: the workbook is damaged, cut short or locked with a password")


def _sheets(content: Content, limit: int) -> dict[str, tuple[bool, list[Row]]]:
    memory = _BASE_MEMORY + min(_MEMORY_PER_BYTE * len(content.data), 10 * limit)
    command = [sys.executable, "-P", str(_PROGRAM), str(memory)]
    run = subprocess.run(command, input=content.data, capture_output=True, check=False)
    sheets = run.stderr.decode(errors="replace") if run.returncode else pickle.loads(run.stdout)
    if isinstance(sheets, str) and _OUT_OF_MEMORY.search(sheets):
        raise LimitError(f"{content.name}: its cells take more than the limit of {memory // 10**6:,} MB for its size")
    if not isinstance(sheets, dict):
        reason = "it is damaged" if run.returncode else sheets
        raise SubtopicError(f"{content.name} can't be read as an Excel or ODS workbook: {reason:.200}")
    return sheets
