"""Choosing a figure, and writing it as SVG, PDF or PNG."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

from matplotlib import rc_context

from subtopic.base.clustering import Clustering
from subtopic.base.errors import SubtopicError, unknown
from subtopic.writers import FIGURES, View
from subtopic.writers.figures.canvas import Canvas
from subtopic.writers.figures.lettering import Lettering
from subtopic.writers.figures.sizes import draw_sizes
from subtopic.writers.figures.topic_map import draw_map
from subtopic.writers.figures.trend import draw_trend
from subtopic.writers.summary.making import summarise

# Without the date, the same result gives the same file.
_METADATA: dict[str, dict[str, Any]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
_DOTS_PER_INCH = 300


def draw(result: Clustering, view: View) -> Canvas:
    if view.figure not in FIGURES:
        raise unknown("figure", view.figure, FIGURES)
    lettering = Lettering(topic.label for topic in result.clusters)
    if view.figure == "map":
        if view.coordinates is None:
            raise SubtopicError("a map needs the documents' coordinates")
        figure = draw_map(result, view.coordinates(), lettering)
    else:
        summary = summarise(result, view.asked, levels=1)
        if view.figure == "sizes":
            figure = draw_sizes(summary, lettering)
        elif summary.timeline:
            figure = draw_trend(summary, summary.timeline, lettering)
        else:
            raise SubtopicError("a figure of trends needs documents with a date column")
    figure.missing_letters = "".join(sorted(filter(str.isalnum, lettering.missing)))
    return figure


def write(result: Clustering, stream: BinaryIO, view: View) -> None:
    with _for_a_file():
        figure = draw(result, view)
        if figure.missing_letters and view.format != "svg":
            raise SubtopicError(
                f"no installed font has the labels' letters {figure.missing_letters[:10]}; install one, such as "
                "Noto Sans for that script, or write SVG, which uses its viewer's fonts"
            )
        figure.savefig(stream, format=view.format, dpi=_DOTS_PER_INCH, metadata=_METADATA[view.format])


@contextmanager
def _for_a_file() -> Iterator[None]:
    """Text stays text that can be searched and edited, and fonts are embedded in the way that journals ask for."""
    with (
        rc_context({"svg.hashsalt": "subtopic", "svg.fonttype": "none", "pdf.fonttype": 42}),
        warnings.catch_warnings(),
    ):
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield
