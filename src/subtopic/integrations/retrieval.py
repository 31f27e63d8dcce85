"""The step of a RAG pipeline that each framework's adapter takes."""

from collections.abc import Mapping, Sequence
from typing import Any

from subtopic.api.clustering import cluster
from subtopic.writers.rows import best_fits


def diverse(
    retrieved: Sequence[Any], query: str | None, k: int | None, settings: Mapping[str, Any]
) -> list[tuple[int, str | None]]:
    """The positions to keep, in their new order, each with the label of its topic if it has one."""
    result = cluster(retrieved, **{"query": query, **settings})
    labels = {position: topic.label for position, (topic, _) in best_fits(result.clusters).items()}
    return [(position, labels.get(position)) for position in result.diversify(k)]
