"""Files as documents."""

import io
import os
from collections.abc import Iterable
from pathlib import Path
from typing import IO, TypeAlias

from subtopic.base.documents import Documents
from subtopic.base.errors import SubtopicError
from subtopic.base.limits import MAX_INPUT_BYTES
from subtopic.readers.decoding import Content, Hints
from subtopic.readers.folders import read_folder
from subtopic.readers.formats import read_content
from subtopic.readers.joining import joined
from subtopic.readers.json_text import parse_json
from subtopic.readers.streams import all_bytes, check_total, file_bytes, numbered_lines, reading

__all__ = ["Hints", "numbered_lines", "parse_json", "read", "read_bytes", "read_stream"]

FilePath: TypeAlias = str | os.PathLike[str]


def read(
    path: FilePath | Iterable[FilePath],
    *,
    sheet: str | None = None,
    header: bool | int | None = None,
    encoding: str | None = None,
) -> Documents:
    """The documents in a file of any supported format, gzipped or not, in a folder, or in a list of these.

    Each is a mapping with all of its original columns. What is left unset is found from the content.

    Args:
        path: A file or a folder, or several of them.
        sheet: The name of a workbook's sheet.
        header: Whether a table's first row names its columns, or the number from 1 of the row that does.
        encoding: The encoding of a text file, such as "windows-1252".
    """
    hints = Hints(sheet, header, encoding)
    files = dict(map(_named, path if isinstance(path, Iterable) and not isinstance(path, str | bytes) else [path]))
    if not files:
        raise SubtopicError("there are no files to read")
    check_total(files.values(), ", ".join(files)[:200])
    return joined({name: _read_one(file, name, hints) for name, file in files.items()}, "file")


def _named(path: object) -> tuple[str, Path]:
    if not isinstance(path, str | os.PathLike) or not os.fspath(path) or "\0" in os.fspath(path):
        raise SubtopicError(f"expected the path of a file or folder, not {path!r:.60}")
    return os.fspath(path), Path(path)


def _read_one(file: Path, name: str, hints: Hints) -> Documents:
    with reading(name):
        if file.is_dir():
            return read_folder(file, hints)
    return read_content(Content(file_bytes(file), name, hints), MAX_INPUT_BYTES)


def read_bytes(data: bytes, name: str, *, limit: int, hints: Hints | None = None) -> Documents:
    """The documents in a file's content, which may unpack to `limit` bytes. The name is never opened."""
    return read_stream(io.BytesIO(data), name, limit=limit, hints=hints)


def read_stream(stream: IO[bytes], name: str, *, limit: int, hints: Hints | None = None) -> Documents:
    return read_content(Content(all_bytes(stream, name, limit), name, hints or Hints()), limit)
