"""Where a command's result goes, and in which format."""

import gzip
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO, cast

import typer

from subtopic.base.documents import Documents
from subtopic.base.errors import SubtopicError, unknown
from subtopic.base.files import replacing
from subtopic.base.records import check_fields
from subtopic.cli.input import STANDARD_STREAM
from subtopic.writers import FORMATS, View

if TYPE_CHECKING:
    from subtopic.api.result import Result


@dataclass(frozen=True)
class Output:
    format: Annotated[
        str | None,
        typer.Option("--format", metavar="|".join(FORMATS), help="Unset, it follows the extension of -o, or is text."),
    ] = None
    path: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help="Write here instead of to standard output.")
    ] = None
    by: Annotated[
        str | None, typer.Option("--by", metavar="COLUMN", help="Count each topic's documents by this column.")
    ] = None
    save: Annotated[
        str | None, typer.Option("--save", metavar="FILE", help="Also save the topics here, for: subtopic assign")
    ] = None

    def check(self, *inputs: str | os.PathLike[str]) -> None:
        """Refuses, before any slow work, an unknown format or a destination that is one of the inputs."""
        if self.chosen_format() == "html" and self.by is not None:
            raise SubtopicError("the html format has no counts by a column; leave out --by, or write text, json or csv")
        check_destination(self.path, *inputs)
        if self.save is not None:
            if self.save == STANDARD_STREAM or os.path.realpath(self.save) == os.path.realpath(self.path or os.devnull):
                raise SubtopicError("--save needs a file of its own")
            check_destination(self.save, *inputs, option="--save")

    def check_column(self, documents: Documents) -> None:
        """Refuses a --by that the documents lack, before they are clustered."""
        if self.by is not None:
            check_fields([self.by], documents)

    def chosen_format(self) -> str:
        if self.format is not None:
            if self.format.lower() not in FORMATS:
                raise unknown("format", self.format, FORMATS)
            return self.format.lower()
        extension = extension_of(self.path)
        if extension in ("", "txt"):
            return "text"
        if extension not in FORMATS:
            raise SubtopicError(f"cannot write .{extension} files; give --format with one of {', '.join(FORMATS)}")
        return extension

    def write(self, result: "Result", *, with_documents: bool = False) -> None:
        """Writes the result. `with_documents` is for input that the user doesn't hold, such as a search's hits."""
        if self.save is not None:
            result.save(self.save)
        writer = import_module(f"subtopic.writers.{FORMATS[self.chosen_format()]}")
        with destination(self.path) as stream:
            writer.write(result, stream, View(self.by, with_documents, result.explain))


def extension_of(path: str | None) -> str:
    return Path((path or "").lower().removesuffix(".gz")).suffix.removeprefix(".")


def check_lines_destination(path: str | None, *inputs: str) -> None:
    """For output that is always JSON Lines."""
    if extension_of(path) in {*FORMATS, "tsv", "xlsx"} - {"json", "text"}:
        raise SubtopicError(f"this command writes JSON Lines, which {path} is no name for")
    check_destination(path, *inputs)


def check_destination(path: str | None, *inputs: str | os.PathLike[str], option: str = "-o") -> None:
    if path is None or path == STANDARD_STREAM:
        return
    target = Path(os.path.realpath(path))
    if not os.path.isdir(target.parent):  # noqa: PTH112 (Path.is_dir raises on a name that is too long.)
        raise SubtopicError(f"cannot write {path}: its folder doesn't exist")
    for source in inputs:
        with suppress(OSError):  # What is missing or has no file behind it can't be overwritten.
            status = os.fstat(sys.stdin.fileno()) if source == STANDARD_STREAM else Path(source).stat()
            if target.is_file() and any(os.path.samestat(status, each.stat()) for each in (target, *target.parents)):
                raise SubtopicError(f"{option} {path} would overwrite the input; choose another name")


def packed_as_named(file: BinaryIO, path: str | None) -> AbstractContextManager[BinaryIO]:
    """Gzips if the name ends in .gz, without a date, so that the same result gives the same bytes."""
    if (path or "").lower().endswith(".gz"):
        return cast(BinaryIO, gzip.GzipFile("", "wb", 6, file, mtime=0))
    return nullcontext(file)


@contextmanager
def destination(path: str | None) -> Iterator[BinaryIO]:
    """Standard output, or a file, gzipped if so named, that is replaced only once it is written whole."""
    if path is not None and path != STANDARD_STREAM:
        with replacing(path) as file, packed_as_named(file, path) as stream:
            yield stream
        return
    try:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise  # The reader has seen enough, and typer ends quietly.
    except OSError as error:
        with suppress(OSError):  # Else Python tries the same bytes again at exit.
            sys.stdout.close()
        raise SubtopicError(f"cannot write to standard output: {error.strerror}") from error
