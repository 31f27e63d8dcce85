"""From topics and their records to a summary."""

from collections import Counter
from collections.abc import Container, Sequence

from subtopic.base.clustering import Clustering
from subtopic.base.errors import SubtopicError
from subtopic.base.records import Record
from subtopic.base.topics import Topic, walk
from subtopic.writers.quotes import quoted_text, quotes
from subtopic.writers.rows import best_fits
from subtopic.writers.summary.data import COUNTING, UNCLUSTERED, Asked, Quote, Row, Summary
from subtopic.writers.summary.measures import Average, Breakdown, Series
from subtopic.writers.terminal import counted
from subtopic.writers.titles import title_of

QUOTES = 3


def summarise(result: Clustering, asked: Asked | None = None, *, levels: int | None = None) -> Summary:
    """`levels` saves the work on deeper sub-topics, for an output that doesn't show them."""
    asked = asked or Asked()
    strays = [position for position in result.unclustered if title_of(result.documents[position], result.layout)]
    blank = set(result.unclustered).difference(strays)
    everyone = [position for position in range(len(result.documents)) if position not in blank]
    columns = Columns(result.documents, everyone, asked)
    rows = _Rows(result, asked, columns, len(everyone), levels)
    unclustered = Topic((UNCLUSTERED,), tuple(strays), (0.0,) * len(strays), (), 0.0)
    *topics, rest = rows.of([*result.clusters, unclustered], set(everyone), depth=1)
    return Summary(
        documents=len(everyone),
        blank=len(blank),
        count=asked.count,
        counting=COUNTING[asked.count],
        by={column: breakdown.totals for column, breakdown in columns.by.items()},
        means={column: average.overall for column, average in columns.means.items()},
        timeline=columns.series.timeline if columns.series else None,
        topics=topics,
        unclustered=rest,
        notes=columns.notes + _non_answers(len(result.set_aside.non_answers)),
    )


def _non_answers(count: int) -> list[str]:
    return [f"The unclustered include {counted(count, 'non-answer')}, such as “n/a”."] * bool(count)


def first_members(siblings: Sequence[Topic], among: Container[int]) -> list[tuple[Topic, list[int]]]:
    """Each topic, with those of some documents that fit it better than they do its siblings."""
    best = best_fits(siblings)
    return [
        (topic, [each for each in topic.documents if each in among and best[each][0] is topic]) for topic in siblings
    ]


class Columns:
    """The columns that were asked for, read. One that is missing, or holds no dates or no numbers, is an error."""

    def __init__(self, records: Sequence[Record], everyone: list[int], asked: Asked) -> None:
        asked = asked if records else Asked()  # A search that finds nothing has no columns to complain of.
        self.by = {column: Breakdown(records, everyone, column, asked) for column in asked.by}
        self.means = {column: Average(records, everyone, column) for column in asked.mean}
        self.series = None if asked.date is None else Series(records, everyone, asked.date, asked)
        if asked.every and not (self.series or any(breakdown.are_periods for breakdown in self.by.values())):
            raise SubtopicError(f"a count for every {asked.every} needs a date column")
        read: list[Breakdown | Average | Series | None] = [*self.by.values(), *self.means.values(), self.series]
        self.notes = list(dict.fromkeys(note for column in read if column for note in column.notes))


class _Rows:
    def __init__(self, result: Clustering, asked: Asked, columns: Columns, documents: int, levels: int | None) -> None:
        self.result, self.asked, self.columns, self.documents, self.levels = result, asked, columns, documents, levels
        self.at_depth = Counter(map(len, walk(result.clusters))) + Counter([1])  # The unclustered are tested too.

    def of(self, siblings: Sequence[Topic], first_above: set[int], depth: int) -> list[Row]:
        """`first_above` holds the documents whose first topic is the siblings' parent."""
        return [self._row(topic, first, depth) for topic, first in first_members(siblings, first_above)]

    def _row(self, topic: Topic, first: list[int], depth: int) -> Row:
        positions = first if self.asked.count == "first" else list(topic.documents)
        by, series, tested = self.columns.by, self.columns.series, self.at_depth[depth]
        return Row(
            label=topic.label,
            summary=topic.summary,
            count=len(positions),
            share=round(len(positions) / max(self.documents, 1), 6),
            first=len(first),
            also=len(topic.documents) - len(first),
            keywords=list(topic.keywords),
            quotes=[Quote(each, quoted_text(self.result, topic, each)) for each in quotes(self.result, topic, QUOTES)],
            by={column: breakdown.counts(positions) for column, breakdown in by.items()},
            over={column: breakdown.over(positions, tested) for column, breakdown in by.items()},
            means={column: average.mean(positions, tested) for column, average in self.columns.means.items()},
            series=series.counts(positions) if series else [],
            trend=series.trend(positions, tested) if series else None,
            peaks=series.peaks(positions, tested) if series else [],
            topics=[] if depth == self.levels else self.of(topic.clusters, set(first), depth + 1),
            new=topic.new,
            previous=topic.previous,
            change=topic.change,
        )
