"""The words that the explorer highlights in each topic's documents."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from subtopic.base.clustering import Clustering, Explain
from subtopic.base.records import text_at
from subtopic.base.topics import Topic, walk

# Explaining everything in a large result would take longer than clustering it.
_TOPICS_EXPLAINED, _DOCUMENTS_EXPLAINED = 100, 4000
_WORD = re.compile(r"""[^\s.,;:!?()[\]<>/"“”'’-]+""")  # Unlike \w, this keeps a letter's marks with it.


def ties_of(result: Clustering, explain: Explain) -> list[dict[str, Any]]:
    """For each topic, parents before their children: its `words`, and the `ties` of some documents, by position.

    The most typical documents have their own ties, and the words in those mark the others. A top-level topic's
    document that has none of the words gets its own ties too.
    """

    @cache
    def words_in(position: int) -> list[str]:
        record = result.documents[position]
        return _words(" ".join(text_at(record, field) for field in result.layout.fields))

    paths = list(walk(result.clusters))
    ranked = sorted(paths, key=lambda path: (len(path), -len(path[-1].documents)))
    explained = {id(path[-1]) for path in ranked[:_TOPICS_EXPLAINED]}
    quota = _DOCUMENTS_EXPLAINED // max(len(explained), 1)
    return [
        _ties(topic, explain, quota if id(topic) in explained else 0, None if above else words_in)
        for *above, topic in paths
    ]


def _ties(topic: Topic, explain: Explain, quota: int, words_in: Callable[[int], list[str]] | None) -> dict[str, Any]:
    ties = {position: explain(topic, position) for position in topic.documents[:quota]}
    words = {word for each in ties.values() for tie in each for word in _words(tie) if len(word) > 1}
    if words_in:
        unmarked = (position for position in topic.documents[quota:] if words.isdisjoint(words_in(position)))
        ties |= {position: explain(topic, position) for position in unmarked}
    return {"words": sorted(words) if len(topic.documents) > quota else [], "ties": ties}


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())
