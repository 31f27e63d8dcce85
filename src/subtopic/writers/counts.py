"""Each topic's documents, counted by a column such as the year or the source."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain

from subtopic.base.clustering import Clustering
from subtopic.base.records import check_fields, values_at

UNCLUSTERED = "(unclustered)"
BLANK = "(blank)"


def counts_by(result: Clustering, column: str) -> dict[str, dict[str, int]]:
    """For each top-level topic's label, then for "(unclustered)", how many documents hold each value of the column.

    Every row has the same values in the same order, zeros included. A list counts once for each of its values.
    """
    check_fields([column], result.documents)
    values = [{text.strip() for text in values_at(record, column)} - {""} or {BLANK} for record in result.documents]
    ordered = sorted(set(chain.from_iterable(values)), key=_natural_order)

    def counted(positions: Iterable[int]) -> dict[str, int]:
        counts = Counter(chain.from_iterable(values[position] for position in positions))
        return {value: counts[value] for value in ordered}

    return {topic.label: counted(topic.documents) for topic in result.clusters} | {
        UNCLUSTERED: counted(result.unclustered)
    }


def _natural_order(value: str) -> tuple[bool, str, str]:
    """Puts "week 9" before "week 10", and blanks last."""
    return value == BLANK, re.sub(r"\d+", lambda digits: digits[0].zfill(20), value.casefold()), value
