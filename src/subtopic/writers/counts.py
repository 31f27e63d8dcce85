"""The table of each topic's documents by one column, such as the year or the source."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain

from subtopic.base.clustering import Clustering
from subtopic.writers.summary.columns import groups_of
from subtopic.writers.summary.data import UNCLUSTERED, Asked


def counts_by(result: Clustering, column: str) -> dict[str, dict[str, int]]:
    """For each top-level topic's label, then for "(unclustered)", how many documents hold each value of the column.

    Every row has the same values in the same order, zeros included. A list counts once for each of its values.
    """
    groups = groups_of(result.documents, column)

    def counted(positions: Iterable[int]) -> dict[str, int]:
        counts = Counter(chain.from_iterable(groups.values[position] for position in positions))
        return {value: counts[value] for value in groups.names}

    return {topic.label: counted(topic.documents) for topic in result.clusters} | {
        UNCLUSTERED: counted(result.unclustered)
    }


def lone_column(asked: Asked | None) -> str | None:
    """The column, if this table is all that was asked for."""
    return asked.by[0] if asked and asked.by and asked == Asked(by=asked.by[:1]) else None
