"""Diversified results as a list for people to read."""

import sys
from typing import BinaryIO

from subtopic.base.clustering import Clustering
from subtopic.writers import View
from subtopic.writers.rows import best_fits
from subtopic.writers.terminal import one_line, shortened
from subtopic.writers.titles import title_of

_LONGEST_TITLE = 70


def write(result: Clustering, stream: BinaryIO, view: View) -> None:
    """A line for each: its rank in the input, its title and its topic."""
    best, width = best_fits(result.clusters), len(str(len(result.documents)))
    for position in view.diversified or ():
        title = shortened(title_of(result.documents[position], result.layout), _LONGEST_TITLE)
        topic = f"  [{one_line(best[position][0].label)}]" if position in best else ""
        line = f"{position + 1:>{width}}. {title}{topic}\n"
        stream.write(line.encode(sys.stdout.encoding if stream.isatty() else "utf-8", "replace"))
