"""`subtopic evaluate`."""

import shlex
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

import typer

from subtopic.base.documents import gather
from subtopic.base.errors import SubtopicError, unknown
from subtopic.base.options import DEFAULT_ALGORITHM, Algorithm, Semantic, find_algorithm
from subtopic.cli.input import Reading
from subtopic.cli.messages import tell, tell_input
from subtopic.cli.mixing import Mixing
from subtopic.cli.models import Encoder, encoder_setting
from subtopic.cli.options import Fields, Query, field_names
from subtopic.cli.output import check_destination, destination, extension_of
from subtopic.cli.progress import progress_bar
from subtopic.writers.terminal import counted

if TYPE_CHECKING:
    from subtopic.evaluation import Evaluation, Task

_CHARTS = ("png", "svg", "pdf")
_FORMATS = ("text", "json", *_CHARTS)


def evaluate(
    file: Annotated[
        str, typer.Argument(metavar="TASKS", help="A task file, a folder in AMBIENT's layout, or any labelled file.")
    ],
    *,
    algorithms: Annotated[
        list[str] | None,
        typer.Option(
            "--algorithm", "-a", metavar="NAME", help='Repeatable, and may hold settings: -a "trc enrich=false".'
        ),
    ] = None,
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="An option for every algorithm; repeatable.")
    ] = None,
    encoder: Encoder = None,
    runs: Annotated[
        list[str] | None, typer.Option("--run", metavar="FILE", help="Score what batch wrote; repeatable.")
    ] = None,
    level: Annotated[int, typer.Option("--level", metavar="N", help="Score sub-topics this many steps down.")] = 0,
    density: Annotated[bool, typer.Option("--density", help="Measure similarity density, plain and enriched.")] = False,
    theta: Annotated[
        int | None, typer.Option("--theta", metavar="N", help="With --density: the enrichment's theta. Unset, 5.")
    ] = None,
    topic_field: Annotated[
        str, typer.Option("--topic-field", metavar="NAME", help="The column or key that holds a document's topics.")
    ] = "topics",
    query: Query = None,
    fields: Fields = None,
    language: Annotated[
        str | None, typer.Option("--language", metavar="NAME", help="An ISO code or a name, in place of each task's.")
    ] = None,
    reading: Reading,
    mixing: Mixing,
    save_tasks: Annotated[
        str | None,
        typer.Option("--save-tasks", metavar="FILE", help="Write the tasks as a task file, and score only if asked."),
    ] = None,
    format: Annotated[
        str | None,
        typer.Option("--format", metavar="|".join(_FORMATS), help="Unset, it follows the extension of -o, or is text."),
    ] = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help="Write here instead of to standard output.")
    ] = None,
) -> None:
    """Score algorithms, or saved results, against known topics.

    It reports the ARI, topic F1, cluster contamination, topic and snippet coverage and outlier detection, and tests
    the differences between runs.
    """
    import subtopic.evaluation as evaluation
    from subtopic.evaluation.density import THETA

    if theta is not None and not density:
        raise SubtopicError("--theta needs --density; an algorithm's own is set with --set theta=N")
    scoring = algorithms or settings or encoder or runs or density or format or output
    specified = algorithms or ([DEFAULT_ALGORITHM] if settings or encoder else [])
    chosen = {each: _algorithm(each, settings or [], encoder) for each in specified}
    format = _chosen_format(format, output)
    for path in (output, save_tasks):
        check_destination(path, file, *(runs or []))
    if output and save_tasks and Path(output).resolve() == Path(save_tasks).resolve():
        raise SubtopicError("-o and --save-tasks name the same file")
    with progress_bar("Reading tasks"):
        tasks = evaluation.read_tasks(file, topic_field=topic_field, **reading.arguments())
    if len(tasks) == 1:
        with suppress(SubtopicError):  # Scoring a saved run needs no text.
            tell_input(*gather(tasks[0].documents, field_names(fields, tasks[0].documents)))
    if query is not None:
        tasks = [replace(task, documents=replace(task.documents, query=query)) for task in tasks]
    tasks = mixing.applied(tasks)
    if save_tasks is not None:
        _save(tasks, save_tasks)
        if not scoring:
            return
    with progress_bar("Evaluating"):
        found = evaluation.evaluate(
            tasks,
            chosen,
            runs=_by_short_name(runs or []),
            level=level,
            density=density,
            theta=THETA if theta is None else theta,
            language=language,
            fields=field_names(fields, tasks[0].documents),
            topic_field=topic_field,
        )
    with destination(output) as stream:
        _write(found, stream, format)


def _algorithm(specified: str, shared: list[str], encoder: str | None) -> Algorithm:
    try:
        name, *own = shlex.split(specified) or [specified]
    except ValueError:
        raise SubtopicError(f"a quotation isn't closed in -a {specified!r:.100}") from None
    algorithm = find_algorithm(name)
    # Algorithms without an encoder can be compared with one that has it.
    return algorithm.with_settings([*shared, *encoder_setting(encoder) * isinstance(algorithm, Semantic), *own])


def _chosen_format(given: str | None, output: str | None) -> str:
    """Refuses, before any slow work, what could not be written after it."""
    format = (given or extension_of(output) or "text").lower().replace("txt", "text")
    if format not in _FORMATS:
        raise unknown("format", format, _FORMATS)
    if format in _CHARTS:
        if output is None:
            raise SubtopicError(f"a chart needs a file: add -o chart.{format}")
        import_module("subtopic.evaluation.charts")
    return format


def _by_short_name(paths: list[str]) -> dict[str, str]:
    """The paths by their file names, if those tell them apart."""
    named = {Path(path).name: path for path in paths}
    return named if len(named) == len(set(paths)) else {path: path for path in paths}


def _save(tasks: list["Task"], path: str) -> None:
    from subtopic.writers.json_file import json_line

    with destination(path) as stream:
        stream.writelines(json_line(task.to_dict()) for task in tasks)
    tell(f"saved {counted(len(tasks), 'task')}")


def _write(found: "Evaluation", stream: BinaryIO, format: str) -> None:
    from subtopic.writers.json_file import json_line

    if format in _CHARTS:
        from subtopic.evaluation import charts

        charts.write(found.chart(), stream, format)
    else:
        stream.write(json_line(found.to_dict()) if format == "json" else f"{found}\n".encode())
