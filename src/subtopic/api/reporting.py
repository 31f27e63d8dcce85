"""The methods that turn a result into something to hand over."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from subtopic.api.editing import path_of, topic_at
from subtopic.base.clustering import Clustering
from subtopic.base.errors import whole_number
from subtopic.base.files import replacing
from subtopic.base.topics import Topic
from subtopic.engine.maths.arrays import Floats
from subtopic.engine.model.coordinates import coordinates
from subtopic.engine.model.model import Model
from subtopic.writers import BUDGET, View
from subtopic.writers.summary.data import Asked, Count, DateOrder, Every, Summary

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Reporting(Clustering):
    _model: Model

    def summary(
        self,
        by: Sequence[str] = (),
        date: str | None = None,
        every: Every | None = None,
        mean: Sequence[str] = (),
        *,
        count: Count = "each",
        date_order: DateOrder | None = None,
    ) -> Summary:
        """Each topic's count, share, keywords and quotes, and its figures for the columns that are named.

        Args:
            by: Columns to break each topic down by.
            date: The column of dates to follow each topic over.
            every: `"day"`, `"week"`, `"month"`, `"quarter"` or `"year"`. It is chosen from the dates if not given.
            mean: Numeric columns to average.
            count: Whether a document counts in `"each"` of its topics, or only in its `"first"`.
            date_order: `"dmy"` or `"mdy"`, for dates such as 03/04/2024. By default the column's other dates settle it.
        """
        from subtopic.writers.summary.making import summarise

        return summarise(self, Asked(by, date, every, mean, count, date_order))

    def counts_by(self, column: str) -> dict[str, dict[str, int]]:
        """How many documents each topic has for each value of a column, such as the year."""
        from subtopic.writers.counts import counts_by

        return counts_by(self, column)

    def quotes(self, topic: Topic | str, count: int = 3) -> tuple[int, ...]:
        """The positions of some documents that are typical of a topic and unlike each other."""
        from subtopic.writers.quotes import quotes

        count = whole_number("the number of quotes", count, 0)
        return quotes(self, topic_at(path_of(topic, self.clusters), self.clusters), count)

    def to_markdown(self, budget: int = BUDGET) -> str:
        """A digest for a prompt or a ticket: labels, counts and a few quotes, in at most `budget` characters."""
        from subtopic.writers.markdown import digest

        return digest(self, budget)

    def to_excel(self, path: str | os.PathLike[str], **columns: Any) -> None:
        """Writes a workbook of the summary and of every row with its topics. It takes `summary`'s arguments."""
        from subtopic.writers.workbook.book import write

        with replacing(path) as stream:
            write(self, stream, View(Asked(**columns)))

    def coordinates(self) -> Floats:
        """documents × 2: places on a map from 0 to 1, the same on every run. A blank document has NaN."""
        return coordinates(self._model)

    def plot(self, figure: str = "map", **columns: Any) -> "Figure":
        """A Matplotlib figure: `"map"`, `"sizes"`, or `"trend"`, which needs `date`. It takes `summary`'s arguments."""
        from subtopic.writers.figures.files import draw

        return draw(self, View(Asked(**columns), coordinates=self.coordinates, figure=figure))
