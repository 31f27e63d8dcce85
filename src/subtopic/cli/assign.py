"""`subtopic assign`."""

from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from subtopic.base.errors import SubtopicError
from subtopic.cli.input import Reading
from subtopic.cli.messages import tell, tell_input, tell_set_aside
from subtopic.cli.options import Fields, Vectors, field_names
from subtopic.cli.output import Output, check_lines_destination
from subtopic.cli.progress import progress_bar
from subtopic.cli.workers import Machines

if TYPE_CHECKING:
    from subtopic.api.result import Result
    from subtopic.base.documents import Documents
    from subtopic.batch.saved import Saved


def assign(
    saved: Annotated[str, typer.Argument(metavar="SAVED", help="What --save wrote.")],
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Anything that cluster reads, or - for standard input.")
    ],
    *,
    fields: Fields = None,
    vectors: Vectors = None,
    discover: Annotated[
        bool, typer.Option("--discover", help="Add topics for new subjects, and say which old ones grew or shrank.")
    ] = False,
    reading: Reading,
    encoder: Annotated[
        str | None, typer.Option("--encoder", metavar="FOLDER", help="Where the saved topics' encoder is now.")
    ] = None,
    output: Output,
    stream: Annotated[
        bool, typer.Option("--stream", help="Read JSON Lines of any length, and write one line for each document.")
    ] = False,
    machines: Machines,
) -> None:
    """Put documents into topics that were saved earlier.

    The topics stay as they are, and some may be left empty. To save some: subtopic cluster FILE --save SAVED
    """
    if stream:
        if discover:
            raise SubtopicError("--discover needs all the documents at once, so it doesn't go with --stream")
        if any(
            option is not None for option in (output.format, output.asked(), output.save, output.diversify, vectors)
        ):
            raise SubtopicError(
                "--stream writes JSON Lines, and takes no --format, --save, --diversify, --vectors or summary"
            )
        if len(files) > 1 or reading != Reading():
            raise SubtopicError("--stream reads one JSON Lines file, and takes no --sheet, --header or --encoding")
        check_lines_destination(output.path, saved, *files)
        _stream(_read_saved(saved, encoder), files[0], fields, output.path, machines)
        return
    output.check(saved, *files)
    topics = _read_saved(saved, encoder)
    documents = reading.documents(files)
    output.check_column(documents)
    with progress_bar("Reading texts"):
        names = field_names(fields, documents)
        if discover:
            result = topics.result.assign(documents, fields=names, vectors=vectors, discover=True)
        else:
            result = _assigned(topics, documents, names, vectors, machines)
    tell_input(documents, result.layout)
    tell_set_aside(result.set_aside)
    output.write(result)


def _read_saved(path: str, encoder: str | None) -> "Saved":
    from subtopic.batch.saved import Saved
    from subtopic.readers.streams import reading

    with reading(path):
        saved = Saved(path, Path(path).read_bytes(), encoder)
    saved.result  # noqa: B018 (A wrong file is refused before the documents are read.)
    return saved


def _assigned(
    saved: "Saved", documents: "Documents", fields: list[str] | None, vectors: str | None, machines: Machines
) -> "Result":
    from subtopic.batch import assigning
    from subtopic.engine.model.model import BLOCK

    # Workers are sent only texts.
    if vectors is not None or (machines.scheduler is None and (machines.jobs == 1 or len(documents) <= BLOCK)):
        return saved.result.assign(documents, fields=fields, vectors=vectors)
    with machines.working_on(assigning.AssignBlocks(saved)) as workers:
        return assigning.assign(saved.result, documents, fields, workers)


def _stream(saved: "Saved", file: str, fields: str | None, output: str | None, machines: Machines) -> None:
    from subtopic.batch.parts import cut
    from subtopic.batch.placements import PART_BYTES, PART_LINES, AssignLines, settled_fields
    from subtopic.cli.streaming import answer_lines
    from subtopic.readers import numbered_lines

    parts = cut(numbered_lines(file), PART_LINES, PART_BYTES)
    first = list(islice(parts, 1))
    names = settled_fields(first[0] if first else [], saved.result.layout.fields, field_names(fields))
    tell(f"reading the field{'s' * (len(names) > 1)} {', '.join(names)}")
    answer_lines(AssignLines(saved, names), chain(first, parts), file, output, machines)
