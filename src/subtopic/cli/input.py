"""Reading the files that a command is given."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import typer

from subtopic.base.documents import Documents
from subtopic.base.errors import SubtopicError
from subtopic.base.limits import MAX_INPUT_BYTES

STANDARD_STREAM = "-"


@dataclass(frozen=True)
class Reading:
    """How to read a file, where its content doesn't tell."""

    sheet: Annotated[
        str | None,
        typer.Option("--sheet", metavar="NAME", help="A workbook's sheet. Unset, the one with the most text."),
    ] = None
    header: Annotated[
        bool | None,
        typer.Option("--header/--no-header", help="Whether a table's first row names its columns. Unset, it is found."),
    ] = None
    header_row: Annotated[
        int | None,
        typer.Option("--header-row", metavar="N", min=1, help="The row that names the columns, counted from 1."),
    ] = None
    encoding: Annotated[
        str | None,
        typer.Option("--encoding", metavar="NAME", help="Such as utf-8 or windows-1252. Unset, it is detected."),
    ] = None

    def __post_init__(self) -> None:
        if self.header is False and self.header_row:
            raise SubtopicError("give --no-header or --header-row, not both")

    def arguments(self) -> dict[str, Any]:
        """As `read` takes them."""
        return {"sheet": self.sheet, "header": self.header_row or self.header, "encoding": self.encoding}

    def documents(self, files: Sequence[str]) -> Documents:
        """The documents in files and folders or, for "-", on standard input."""
        from subtopic.readers import Hints, read, read_stream

        if STANDARD_STREAM not in files:
            return read(files, **self.arguments())
        if len(files) > 1:
            raise SubtopicError("give files or - for standard input, not both")
        return read_stream(sys.stdin.buffer, "standard input", limit=MAX_INPUT_BYTES, hints=Hints(**self.arguments()))
