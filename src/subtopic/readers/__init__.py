"""Files as documents."""

import io
import os
from pathlib import Path
from typing import IO

from subtopic.base.documents import Documents
from subtopic.base.errors import SubtopicError
from subtopic.base.limits import MAX_INPUT_BYTES
from subtopic.readers.decoding import Content
from subtopic.readers.folders import read_folder
from subtopic.readers.formats import read_content
from subtopic.readers.json_text import parse_json
from subtopic.readers.streams import all_bytes, check_size, numbered_lines, reading

__all__ = ["numbered_lines", "parse_json", "read", "read_bytes", "read_stream"]


def read(path: str | os.PathLike[str], *, sheet: str | None = None) -> Documents:
    """The documents in a file of any supported format, gzipped or not, or in a folder of text files.

    Each is a mapping with all of its original columns. `sheet` names a workbook's sheet.
    """
    if not isinstance(path, str | os.PathLike) or not os.fspath(path) or "\0" in os.fspath(path):
        raise SubtopicError(f"expected the path of a file or folder, not {path!r:.60}")
    name, file = os.fspath(path), Path(path)
    with reading(name):
        if file.is_dir():
            return read_folder(file)
        size = file.stat().st_size
        check_size(size, size, name, MAX_INPUT_BYTES)
        with file.open("rb") as stream:
            return read_stream(stream, name, limit=MAX_INPUT_BYTES, sheet=sheet)


def read_bytes(data: bytes, name: str, *, limit: int, sheet: str | None = None) -> Documents:
    """The documents in a file's content, which may unpack to `limit` bytes. The name is never opened."""
    return read_stream(io.BytesIO(data), name, limit=limit, sheet=sheet)


def read_stream(stream: IO[bytes], name: str, *, limit: int, sheet: str | None = None) -> Documents:
    return read_content(Content(all_bytes(stream, name, limit), name), limit, sheet)
