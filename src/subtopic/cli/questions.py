"""Clustering each of a survey's open questions on its own."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from subtopic.base.documents import Documents, gather
from subtopic.base.errors import SubtopicError
from subtopic.base.layout import Layout
from subtopic.cli.input import STANDARD_STREAM
from subtopic.cli.messages import tell
from subtopic.cli.options import Clustering, field_names
from subtopic.cli.output import Output, destination
from subtopic.writers import View

Questions = Annotated[
    bool, typer.Option("--questions", help="Cluster each field on its own, as a survey's open questions need.")
]
_QUESTION_MARK = re.compile("[?？؟]")
# A program reads the other formats, so their shape mustn't depend on a file's headings.
_FOR_PEOPLE = ("text", "xlsx")


def separate_questions(documents: Documents, clustering: Clustering, output: Output, *, asked: bool) -> list[str]:
    """The fields to cluster one by one, or none if they are to be joined."""
    if clustering.vectors is not None or output.diversify is not None:
        if asked:
            raise SubtopicError("--vectors and --diversify are about whole documents, so neither goes with --questions")
        return []
    if clustering.fields is not None and not asked:
        return []
    _, layout = gather(documents, field_names(clustering.fields, documents))
    if asked:
        return list(layout.fields)
    if sum(bool(_QUESTION_MARK.search(field)) for field in layout.fields) < 2:
        return []
    if output.chosen_format() in _FOR_PEOPLE and output.save is None:
        return list(layout.fields)
    tell("warning: the answers to several questions are joined; --questions gives each its own topics")
    return []


def cluster_questions(
    questions: list[str], documents: Documents, query: str | None, clustering: Clustering, output: Output, *inputs: str
) -> None:
    """Writes one file if its format can hold them all. Any other file is written once for each, with its number."""
    together = hasattr(output.writer(), "write_questions")
    if not together and output.path in (None, STANDARD_STREAM):
        raise SubtopicError(f"each question needs a {output.chosen_format()} file of its own; name them with -o")
    outputs = [
        replace(output, path=None if together else _numbered(output.path, n), save=_numbered(output.save, n))
        for n in range(1, len(questions) + 1)
    ]
    results = {}
    for question, own in zip(questions, outputs, strict=True):
        replace(own, path=own.path or output.path).check(*inputs)
        alone = replace(documents, layout=Layout((question,)))
        results[question] = replace(clustering, fields=None).run(alone, query)
        documents = replace(documents, warnings=())  # They have been told.
    for (question, result), own in zip(results.items(), outputs, strict=True):
        if not together:
            own.write(result)
        elif own.save is not None:
            result.save(own.save)
        if files := " and ".join(filter(None, (own.path, own.save))):
            tell(f"wrote {files} for {question!r}")
    if together:
        with destination(output.path) as stream:
            output.writer().write_questions(results, stream, View(output.asked()))


def _numbered(path: str | None, number: int) -> str | None:
    """map.svg becomes map-1.svg."""
    if path is None:
        return None
    stem, dot, extensions = Path(path).name.partition(".")
    return str(Path(path).with_name(f"{stem}-{number}{dot}{extensions}"))
