"""A result as a table: one row for each document, with its own columns and then its topics."""

import json
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

from subtopic.base.clustering import Clustering
from subtopic.base.records import is_missing
from subtopic.base.topics import Topic, walk


def original_columns(result: Clustering) -> list[Any]:
    return list(dict.fromkeys(chain.from_iterable(result.documents)))


def topic_columns(result: Clustering) -> dict[str, list[Any]]:
    """Each document's best topic, its sub-topics there, its membership, and the other topics that it is in."""
    count = len(result.documents)
    best = best_fits(result.clusters)
    labels: list[str | None] = [None] * count
    memberships: list[float | None] = [None] * count
    below: list[str | None] = [None] * count
    others: list[str | None] = [None] * count
    for position, (topic, membership) in best.items():
        labels[position], memberships[position] = topic.label, membership
    for top in result.clusters:
        for position in top.documents:
            if best[position][0] is not top:
                others[position] = _joined(others[position], "; ", top.label)
        followed = dict.fromkeys((position for position in top.documents if best[position][0] is top), top)
        for *_, parent in walk([top]):
            for position, (child, _membership) in best_fits(parent.clusters).items():
                if followed.get(position) is parent:
                    followed[position] = child
                    below[position] = _joined(below[position], " > ", child.label)
    columns: dict[str, list[Any]] = {
        "topic": labels,
        "subtopic": below,
        "membership": memberships,
        "other_topics": others,
    }
    if any(topic.summary for topic in result.clusters):
        columns["topic_summary"] = [best[each][0].summary if each in best else None for each in range(count)]
    if result.algorithm.passages:
        columns["topic_passage"] = [best[each][0].passage(each) if each in best else None for each in range(count)]
    # A column of the input is never overwritten or repeated, even when a result is clustered again.
    taken = {str(name).casefold() for name in original_columns(result)}
    suffixes = chain([""], (f"_{number}" for number in range(2, len(taken) + 2)))
    suffix = next(suffix for suffix in suffixes if taken.isdisjoint(name + suffix for name in columns))
    return {name + suffix: values for name, values in columns.items()}


def question_columns(results: Mapping[str, Clustering]) -> dict[str, list[Any]]:
    """The topic columns of several questions about the same rows."""
    taken, columns = set(original_columns(next(iter(results.values())))), {}
    for question, result in results.items():
        for name, values in topic_columns(result).items():
            heading = f"{name}: {question}"
            while heading in taken:
                heading += "_2"
            columns[heading] = values
    return columns


def cell_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list) and not any(isinstance(inner, list | Mapping) for inner in value):
        return "; ".join(map(cell_text, value))
    if isinstance(value, list | Mapping):
        return json.dumps(value, ensure_ascii=False, default=str)
    return "" if is_missing(value) else str(value)


def best_fits(topics: Sequence[Topic]) -> dict[int, tuple[Topic, float]]:
    """For each of their documents, its first topic among these, and its membership there."""
    best: dict[int, tuple[Topic, float]] = {}
    for topic in topics:
        for position, membership in zip(topic.documents, topic.memberships, strict=True):
            if position not in best or membership > best[position][1]:
                best[position] = topic, membership
    return best


def _joined(start: str | None, separator: str, label: str) -> str:
    return label if start is None else start + separator + label
