"""`subtopic cluster`."""

import sys
from dataclasses import replace
from typing import Annotated

import typer

from subtopic.base.errors import SubtopicError
from subtopic.base.package import EXAMPLE
from subtopic.cli.input import STANDARD_STREAM, Reading
from subtopic.cli.options import Clustering, Query
from subtopic.cli.output import Output
from subtopic.cli.questions import Questions, cluster_questions, separate_questions


def cluster(
    files: Annotated[
        list[str] | None, typer.Argument(metavar="FILE...", help="Files or folders, or - for standard input.")
    ] = None,
    *,
    query: Query = None,
    clustering: Clustering,
    questions: Questions = False,
    reading: Reading,
    output: Output,
    example: Annotated[bool, typer.Option("--example", help="Cluster invented search results for 'mercury'.")] = False,
) -> None:
    """Group the documents in one or more files into labelled topics.

    It reads JSON, JSON Lines, CSV, Excel, ODS, Parquet, plain text, RIS, MEDLINE, EndNote, BibTeX, Web of Science,
    RSS, Atom, XML and saved replies of search engines, also gzipped.
    """
    if example and files:
        raise SubtopicError("give a file or --example, not both")
    if not example and not files and sys.stdin.isatty():
        raise SubtopicError("name a file to cluster, or try --example")
    if example:  # Its encoding is known, and the detector is slow to load.
        files, reading = [str(EXAMPLE)], replace(reading, encoding="utf-8")
    files = files or [STANDARD_STREAM]
    clustering.options()
    output.check(*files, *clustering.files())
    documents = reading.documents(files)
    output.check_column(documents)
    if separate := separate_questions(documents, clustering, output, asked=questions):
        cluster_questions(separate, documents, query, clustering, output, *files)
    else:
        result = clustering.run(documents, query)
        output.write(result)
        clustering.advise(result)
