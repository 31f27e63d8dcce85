"""Where a command's result goes, and in which format."""

import gzip
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Annotated, BinaryIO, cast

import typer

from subtopic.base.documents import Documents
from subtopic.base.errors import SubtopicError, unknown
from subtopic.base.files import replacing
from subtopic.cli.input import STANDARD_STREAM
from subtopic.cli.messages import tell
from subtopic.writers import (
    BINARY_FORMATS,
    BUDGET,
    DIVERSIFIED_FORMATS,
    FIGURE_FORMATS,
    FIGURES,
    FORMATS,
    LEAST_BUDGET,
    View,
    writer_of,
)
from subtopic.writers.summary.data import COUNTING, Asked, Count, DateOrder, Every

if TYPE_CHECKING:
    from subtopic.api.result import Result

Diversify = Annotated[
    int | None,
    typer.Option("--diversify", metavar="K", min=1, help="Choose K top results that show the different topics."),
]


@dataclass(frozen=True)
class Output:
    format: Annotated[
        str | None,
        typer.Option(
            "--format", metavar="NAME", help=f"One of {', '.join(FORMATS)}. Unset, it follows -o, or is text."
        ),
    ] = None
    path: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help="Write here instead of to standard output.")
    ] = None
    by: Annotated[
        list[str] | None, typer.Option("--by", metavar="COLUMN", help="Break each topic down by a column; repeatable.")
    ] = None
    mean: Annotated[
        list[str] | None, typer.Option("--mean", metavar="COLUMN", help="Average a column for each topic; repeatable.")
    ] = None
    date: Annotated[
        str | None, typer.Option("--date", metavar="COLUMN", help="Follow each topic over the dates in this column.")
    ] = None
    every: Annotated[
        Every | None, typer.Option("--every", help="The length of a period. Unset, it is chosen from the dates.")
    ] = None
    date_order: Annotated[
        DateOrder | None, typer.Option("--date-order", help="How to read 03/04/2024. Unset, other dates settle it.")
    ] = None
    count: Annotated[
        Count | None,
        typer.Option("--count", help="Count a document in each of its topics (the default), or only in its first."),
    ] = None
    summary: Annotated[
        bool, typer.Option("--summary", help="Write the summary in JSON or CSV, even if no column is asked for.")
    ] = False
    figure: Annotated[
        str | None,
        typer.Option(
            "--figure", metavar="|".join(FIGURES), help="What to draw. Unset, it follows the name of -o, or is the map."
        ),
    ] = None
    budget: Annotated[
        int | None,
        typer.Option("--budget", metavar="N", min=LEAST_BUDGET, help=f"Most characters in md. Unset, {BUDGET:,}."),
    ] = None
    diversify: Diversify = None
    save: Annotated[
        str | None, typer.Option("--save", metavar="FILE", help="Also save the topics here, for: subtopic assign")
    ] = None

    def check(self, *inputs: str | os.PathLike[str]) -> None:
        """Refuses, before any slow work, an unknown format or a destination that is one of the inputs."""
        self.asked()
        self._check_figure()
        self._check_for_format()
        if self.chosen_format() in BINARY_FORMATS and self.path in (None, STANDARD_STREAM) and sys.stdout.isatty():
            raise SubtopicError(f"the {self.chosen_format()} format can't be shown in a terminal; name a file with -o")
        check_destination(self.path, *inputs)
        if self.save is not None:
            if self.save == STANDARD_STREAM or os.path.realpath(self.save) == os.path.realpath(self.path or os.devnull):
                raise SubtopicError("--save needs a file of its own")
            check_destination(self.save, *inputs, option="--save")

    def _check_for_format(self) -> None:
        chosen = self.chosen_format()
        if self.budget is not None and chosen != "md":
            raise SubtopicError("--budget is for the md format")
        if self.diversify is not None and chosen not in DIVERSIFIED_FORMATS:
            raise SubtopicError(f"--diversify needs one of the formats {', '.join(DIVERSIFIED_FORMATS)}")
        if self.asked() and chosen != "json" and (chosen == "md" or self.diversify is not None):
            raise SubtopicError(f"{'the md format' if chosen == 'md' else '--diversify'} shows no summary of columns")

    def _check_figure(self) -> None:
        if self.chosen_format() not in FIGURE_FORMATS:
            if self.figure is not None:
                raise SubtopicError(f"--figure needs one of the formats {', '.join(FIGURE_FORMATS)}, as in -o a.svg")
            return
        import_module("subtopic.writers.figures")  # It says so if Matplotlib is missing.
        figure = self.chosen_figure()
        if figure not in FIGURES:
            raise unknown("figure", figure, FIGURES)
        if figure == "trend" and self.date is None:
            raise SubtopicError("a figure of trends needs --date")
        if self.by or self.mean or (self.date and figure != "trend"):
            raise SubtopicError("no figure shows --by or --mean, and only --figure trend shows --date")

    def check_column(self, documents: Documents) -> None:
        """Refuses columns that can't be summarised before the documents are clustered, and says how they are read."""
        if asked := self.asked():
            from subtopic.writers.summary.making import Columns

            for note in Columns(documents, [], asked).notes:
                tell(f"warning: {note}")
            if self.chosen_format() == "csv":  # It has no place to say so itself.
                tell(COUNTING[asked.count])

    def asked(self) -> Asked | None:
        if not any((self.by, self.mean, self.date, self.every, self.date_order, self.count, self.summary)):
            return None
        return Asked(self.by or (), self.date, self.every, self.mean or (), self.count or "each", self.date_order)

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

    def chosen_figure(self) -> str:
        name = Path(self.path or "").name.lower()
        return self.figure or next((each for each in FIGURES if each in name), "trend" if self.date else "map")

    def writer(self) -> ModuleType:
        if self.diversify is not None and self.chosen_format() == "text":
            return import_module("subtopic.writers.top_results")
        return writer_of(self.chosen_format())

    def write(self, result: "Result", *, with_documents: bool = False) -> None:
        """Writes the result. `with_documents` is for input that the user doesn't hold, such as a search's hits."""
        if self.save is not None:
            result.save(self.save)
        view = View(self.asked(), with_documents, result.explain, result.coordinates, budget=self.budget or BUDGET)
        if self.diversify is not None:
            view = replace(view, diversified=result.diversify(self.diversify))
        with destination(self.path) as stream:
            self.writer().write(result, stream, replace(view, figure=self.chosen_figure(), format=self.chosen_format()))


def extension_of(path: str | None) -> str:
    return Path((path or "").lower().removesuffix(".gz")).suffix.removeprefix(".")


def check_lines_destination(path: str | None, *inputs: str) -> None:
    """For output that is always JSON Lines."""
    if extension_of(path) in {*FORMATS, "tsv"} - {"json", "text"}:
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
