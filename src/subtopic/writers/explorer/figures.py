"""What the explorer's trend, breakdown and map are drawn from."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from subtopic.base.clustering import Clustering
from subtopic.base.topics import Topic
from subtopic.writers.summary.columns import groups_of
from subtopic.writers.summary.data import Asked
from subtopic.writers.summary.making import first_members, summarise
from subtopic.writers.summary.periods import read_periods

_DRAWN = ("count", "by", "over", "means", "series", "trend", "peaks")
_DIGITS = 4


def summary_of(result: Clustering, asked: Asked) -> dict[str, Any]:
    """The summary, with its `rows` in one list, parents before their children and the unclustered last.

    So that a figure can lead to its documents, `groups` has each one's values in each column, and `periods` its period.
    Where a document counts only in its first topic, `uncounted` has the others of each topic, in the order of the rows.
    """
    summary, records = summarise(result, asked), result.documents
    data = {name: value for name, value in summary.to_dict().items() if name not in ("topics", "unclustered")}
    dated = read_periods(records, asked.date, asked.every, asked.date_order) if asked.date and records else None
    return data | {
        "by": [{"column": column, "totals": list(totals.items())} for column, totals in summary.by.items()],
        "rows": [
            {name: value for name, value in asdict(path[-1]).items() if name in _DRAWN} for path in summary.paths()
        ],
        "groups": {column: groups_of(records, column, asked.every, asked.date_order).values for column in summary.by},
        "periods": dated.places if dated else [],
        "uncounted": list(_uncounted(result.clusters, range(len(records)))) if asked.count == "first" else [],
    }


def _uncounted(siblings: Sequence[Topic], counted_above: Container[int]) -> Iterator[list[int]]:
    for topic, first in first_members(siblings, counted_above):
        yield sorted(set(topic.documents).difference(first))
        yield from _uncounted(topic.clusters, set(first))


def points_of(coordinates: Any) -> list[list[float] | None]:
    """Each document's place on the map. A blank one has none."""
    return [None if np.isnan(x) else [x, y] for x, y in np.round(np.asarray(coordinates, float), _DIGITS).tolist()]
