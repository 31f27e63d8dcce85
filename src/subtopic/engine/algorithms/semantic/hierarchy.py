"""Topics and their sub-topics, not yet labelled.

A list of results is divided once, and its sub-topics come from a finer cut of the same tree. A large collection would
need too large a matrix of cosines: a sample is divided, all texts gather round its topics, and each topic is divided
in turn. Either way that only chooses each topic's seeds. The rule for membership then fills the topics.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from subtopic.base.progress import tracked
from subtopic.engine.algorithms.groups import Group, root_of, seeded
from subtopic.engine.algorithms.membership import MOST_STRAYS, Centres, centres_below, settled, strays_among
from subtopic.engine.algorithms.semantic.partition import FEWEST_TEXTS, partition
from subtopic.engine.maths.arrays import Floats, Ints
from subtopic.engine.maths.neighbourhoods import centroid_cosines, recentred
from subtopic.engine.maths.points import Points

DENSE_TEXTS = MOST_STRAYS
SAMPLE_FACTOR = 16  # Times the square root of the texts: dividing the sample then takes time in proportion to them.
LEVELS = 3
MOST_TOPICS = 40
BROAD_TEXTS = 10  # A smaller topic is read at a glance, and gets no sub-topics.
_GATHERING_PASSES = 4


def find_topics(points: Points, copies: Ints, wanted: int | None) -> tuple[Group, ...]:
    texts = np.arange(len(points))
    if len(texts) > DENSE_TEXTS:
        groups = _divide_many(points, texts, copies, wanted, level=1)
        return _scored(settled(root_of(groups), texts, Centres(points).fits(points)), copies)
    cosines = points.cosines()
    groups = _divide(cosines, texts, copies, wanted, level=1)
    root = root_of(groups, strays_among(texts, [group.members for group in groups]))
    groups = settled(root, texts, lambda held, parent: centroid_cosines(cosines, centres_below(parent))[held])
    return _scored(groups, copies)


def _divide(cosines: Floats, texts: Ints, copies: Ints, wanted: int | None, level: int) -> list[Group]:
    """The topics among some texts, whose cosines are given, each with its sub-topics."""
    if len(texts) < 2:
        return []
    topics, fine = partition(cosines, copies[texts], wanted, _most_topics(len(texts), level))
    return [_parent(texts[topic], _parts(texts[topic], fine[topic]) if level < LEVELS else []) for topic in topics]


def _parts(texts: Ints, part_of: Ints) -> list[Group]:
    if len(texts) < BROAD_TEXTS:
        return []
    large_enough = np.bincount(part_of) >= max(FEWEST_TEXTS, len(texts) / MOST_TOPICS)
    parts = [seeded(texts[part_of == part]) for part in large_enough.nonzero()[0]]
    return parts if len(parts) > 1 else []


def _divide_many(points: Points, texts: Ints, copies: Ints, wanted: int | None, level: int) -> Sequence[Group]:
    size = max(DENSE_TEXTS, round(SAMPLE_FACTOR * len(texts) ** 0.5))
    sample = np.sort(np.random.default_rng(0).permutation(len(texts))[:size])
    cosines = _cosines(points[sample], level)
    found = partition(cosines, copies[texts[sample]], wanted, _most_topics(len(texts), level))
    topics = _gathered(points, [sample[topic] for topic in found.topics])
    return [
        _parent(texts[topic], _sub_topics(points[topic], texts[topic], copies, level + 1))
        for topic in (tracked("Finding sub-topics", topics) if level == 1 else topics)
    ]


def _sub_topics(points: Points, texts: Ints, copies: Ints, level: int) -> Sequence[Group]:
    if level > LEVELS or len(texts) < BROAD_TEXTS:
        return []
    if len(texts) > DENSE_TEXTS:
        parts = _divide_many(points, texts, copies, None, level)
    else:
        parts = _divide(_cosines(points, level), texts, copies, None, level)
    return parts[0].children if len(parts) == 1 else parts


def _gathered(points: Points, topics: list[Ints]) -> list[Ints]:
    """All the points round the topics' centres, which follow them."""
    centres = Centres(points)
    for _ in range(_GATHERING_PASSES if topics else 0):
        nearest = points.products(centres.of(tuple(topics))).argmax(axis=1)
        topics = [(nearest == topic).nonzero()[0] for topic in np.unique(nearest)]
    return topics


def _cosines(points: Points, level: int) -> Floats:
    # Inside a topic, what its texts share is the topic, not a sub-topic.
    return points.cosines() if level == 1 else recentred(points.cosines())


def _most_topics(texts: int, level: int) -> int:
    # About 4 sub-topics for 150 texts, and 8 for 1,300: few enough to scan, and each worth opening.
    return MOST_TOPICS if level == 1 else 2 + round(float(texts**0.5) / 6)


def _parent(texts: Ints, children: Sequence[Group]) -> Group:
    strays = strays_among(texts, [child.members for child in children]) if children else ()
    return seeded(texts, tuple(children), strays)


def _scored(groups: Sequence[Group], copies: Ints) -> tuple[Group, ...]:
    """Those that hold any text, each scored by its share of the documents."""
    return tuple(
        replace(group, score=copies[group.members].sum() / copies.sum(), children=_scored(group.children, copies))
        for group in groups
        if len(group.members)
    )
