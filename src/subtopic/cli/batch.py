"""`subtopic batch`."""

from typing import Annotated

import typer

from subtopic.cli.options import Clustering, Query, field_names
from subtopic.cli.output import Diversify, check_lines_destination
from subtopic.cli.workers import Machines


def batch(
    file: Annotated[str, typer.Argument(metavar="TASKS", help="JSON Lines, gzipped or not, or - for standard input.")],
    *,
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write here, and resume here after an interruption."),
    ] = None,
    query: Query = None,
    clustering: Clustering,
    diversify: Diversify = None,
    machines: Machines,
) -> None:
    """Cluster many lists of documents, one on each line.

    A line is {"id": ..., "query": ..., "language": ..., "documents": [...]}; only the documents are needed.
    Each gets one line out, in order: its topics, or an error record. --query and --language override every line's own.
    """
    from subtopic.batch.parts import cut
    from subtopic.batch.tasks import PART_BYTES, PART_LINES, ClusterLines
    from subtopic.cli.streaming import answer_lines
    from subtopic.readers import numbered_lines

    fields = field_names(clustering.fields)
    job = ClusterLines(
        clustering.options(),
        query,
        clustering.language,
        fields,
        clustering.order,
        clustering.vectors,
        diversify,
        namer=clustering.namer(),
        categories=clustering.own_topics,
    )
    check_lines_destination(output, file, *clustering.files())
    answer_lines(job, cut(numbered_lines(file), PART_LINES, PART_BYTES), file, output, machines)
