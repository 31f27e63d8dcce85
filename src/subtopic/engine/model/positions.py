"""From groups of distinct texts to topics of input positions."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import compress
from typing import Literal, TypeAlias

import numpy as np

from subtopic.base.topics import TOP, Topic
from subtopic.engine.algorithms.groups import Group, flattened
from subtopic.engine.maths.arrays import Bools, Floats, Ints, offsets, stable_order
from subtopic.engine.text.distinct import Distinct

Order: TypeAlias = Literal["typical", "rank"]

_STEPS = 10_000  # Memberships are given to four decimals.


def as_topics(groups: Sequence[Group], distinct: Distinct, order: Order) -> tuple[tuple[Topic, ...], tuple[int, ...]]:
    """The topics, and the positions that are in none."""
    flat, parents = flattened(groups)
    clustered = np.zeros(len(distinct.text_of), dtype=bool)
    below: defaultdict[int, list[Topic]] = defaultdict(list)
    if flat:
        positions, texts, memberships, core, edges = _members(flat, distinct, order)
        clustered[positions] = True
        for number in reversed(range(len(flat))):
            span, group = slice(edges[number], edges[number + 1]), flat[number]
            documents = positions[span].tolist()
            topic = Topic(
                group.labels,
                tuple(documents),
                tuple(memberships[span].tolist()),
                tuple(compress(documents, core[span].data)),
                round(float(group.score), 4),
                _siblings(below.pop(number), order) if group.children else (),
                group.keywords,
                summary=group.summary,
                passages=tuple(distinct.texts[text][-1] for text in texts[span].tolist()) if distinct.passages else (),
                new=group.new,
                previous=group.previous,
                change=group.change,
            )
            below[parents[number]].append(topic)
    return _siblings(below[TOP], order), tuple((~clustered).nonzero()[0].tolist())


def _members(groups: Sequence[Group], distinct: Distinct, order: Order) -> tuple[Ints, Ints, Floats, Bools, list[int]]:
    """The positions, texts, memberships and core marks of all groups in turn, and where each group's start."""
    texts = np.concatenate([group.members for group in groups])
    owner = np.arange(len(groups)).repeat([len(group.members) for group in groups])
    memberships = np.concatenate([group.memberships for group in groups], dtype=np.float64).clip(0, 1)
    steps = np.rint(memberships * _STEPS).astype(np.int64)
    member = np.arange(len(texts)).repeat(distinct.copies[texts])
    positions = distinct.holders(texts)
    listed = stable_order(((owner * (_STEPS + 1) + _STEPS - steps) * len(distinct.texts) + texts)[member])
    if order == "rank" or distinct.passages:
        # A document stands once in a group, for its most typical passage.
        by_rank = np.unique((owner[member] * len(distinct.text_of) + positions)[listed], return_index=True)[1]
        listed = listed[by_rank if order == "rank" else np.sort(by_rank)]
    member = member[listed]
    core = np.concatenate([group.core for group in groups])[member]
    edges = offsets(np.bincount(owner[member], minlength=len(groups)))
    return positions[listed], texts[member], steps[member] / _STEPS, core, edges.tolist()


def _siblings(last_first: list[Topic], order: Order) -> tuple[Topic, ...]:
    topics = reversed(last_first)
    return tuple(sorted(topics, key=lambda topic: topic.documents[:1] or (math.inf,)) if order == "rank" else topics)
