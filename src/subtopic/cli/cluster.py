"""`subtopic cluster`."""

import sys
from typing import Annotated

import typer

from subtopic.base.errors import SubtopicError
from subtopic.base.package import EXAMPLE
from subtopic.cli.input import STANDARD_STREAM, read_input
from subtopic.cli.options import Clustering, Query, Sheet
from subtopic.cli.output import Output
from subtopic.cli.questions import Questions, cluster_questions, separate_questions


def cluster(
    file: Annotated[
        str | None, typer.Argument(metavar="FILE", help="A file, a folder of text files, or - for standard input.")
    ] = None,
    *,
    query: Query = None,
    clustering: Clustering,
    questions: Questions = False,
    sheet: Sheet = None,
    output: Output,
    example: Annotated[bool, typer.Option("--example", help="Cluster invented search results for 'mercury'.")] = False,
) -> None:
    """Group the documents in a file into labelled topics.

    It reads JSON, JSON Lines, CSV, Excel, ODS, plain text, RIS, MEDLINE, BibTeX, Web of Science, RSS, Atom,
    Carrot2 XML and saved replies of search engines, also gzipped.
    """
    if example and file is not None:
        raise SubtopicError("give a file or --example, not both")
    if not example and file is None and sys.stdin.isatty():
        raise SubtopicError("name a file to cluster, or try --example")
    source = str(EXAMPLE) if example else STANDARD_STREAM if file is None else file
    clustering.options()
    output.check(source)
    documents = read_input(source, sheet)
    output.check_column(documents)
    if separate := separate_questions(documents, clustering, output, asked=questions):
        cluster_questions(separate, documents, query, clustering, output, source)
    else:
        output.write(clustering.run(documents, query))
