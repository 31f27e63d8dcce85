"""Topics and their sub-topics, not yet labelled.

A list of results is divided once, and its sub-topics come from a finer cut of the same tree. A large collection would
need too large a matrix of cosines: a sample is divided, all texts settle round its topics, and each topic is divided
in turn.
"""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from subtopic.base.progress import tracked
from subtopic.engine.algorithms.classifier import CHANCE_FIT, CORE_SHARE, SHARED_FIT
from subtopic.engine.algorithms.groups import Group
from subtopic.engine.algorithms.semantic.partition import FEWEST_TEXTS, LEAST_FIT, Partition, Thresholds, partition
from subtopic.engine.maths.arrays import Bools, Floats, Ints, membership_matrix, offsets
from subtopic.engine.maths.neighbourhoods import centroid_cosines, indicator, recentred, renumbered
from subtopic.engine.maths.points import Points

DENSE_TEXTS = 1000
SAMPLE_FACTOR = 16  # Times the square root of the texts: dividing the sample then takes time in proportion to them.
LEVELS = 3
MOST_TOPICS = 40
BROAD_TEXTS = 10  # A smaller topic is read at a glance, and gets no sub-topics.
_SETTLING_PASSES = 5


@dataclass(frozen=True)
class Divider:
    copies: Ints  # Of all texts.
    thresholds: Thresholds

    def divide(self, points: Points, texts: Ints, wanted: int | None = None, level: int = 1) -> tuple[Group, ...]:
        """The topics among some texts, whose points are given."""
        if len(texts) < 2:
            return ()
        if len(texts) > DENSE_TEXTS:
            return self._divide_many(points, texts, wanted, level)
        cosines = _cosines(points, level)
        found = self._partition(cosines, texts, wanted, level)
        groups = _groups(texts, self.copies, found.members, found.fits, found.home)
        if level < LEVELS:
            for topic, children in _fine_groups(cosines, texts, self.copies, found).items():
                groups[topic] = replace(groups[topic], children=children)
        return tuple(groups.values())

    def _divide_many(self, points: Points, texts: Ints, wanted: int | None, level: int) -> tuple[Group, ...]:
        size = max(DENSE_TEXTS, round(SAMPLE_FACTOR * len(texts) ** 0.5))
        sample = np.sort(np.random.default_rng(0).permutation(len(texts))[:size])
        found = self._partition(_cosines(points[sample], level), texts[sample], wanted, level)
        seeds = [sample[held & (found.home == topic)] for topic, held in enumerate(found.members.T) if held.any()]
        if not seeds:
            return ()
        fits = _settled(points, seeds)
        members = (fits >= SHARED_FIT * fits.max(axis=1, keepdims=True)) & (fits > CHANCE_FIT)
        groups = _groups(texts, self.copies, members, fits, fits.argmax(axis=1))
        for topic in tracked("Finding sub-topics", list(groups)) if level == 1 else groups:
            inside = members[:, topic].nonzero()[0]
            if level < LEVELS and len(inside) >= BROAD_TEXTS:
                parts = self.divide(points[inside], texts[inside], level=level + 1)
                groups[topic] = replace(groups[topic], children=parts[0].children if len(parts) == 1 else parts)
        return tuple(groups.values())

    def _partition(self, cosines: Floats, texts: Ints, wanted: int | None, level: int) -> Partition:
        # About 4 sub-topics for 150 texts, and 8 for 1,300: few enough to scan, and each worth opening.
        most = MOST_TOPICS if level == 1 else 2 + round(len(texts) ** 0.5 / 6)
        return partition(cosines, self.copies[texts], self.thresholds, wanted, most)


def _cosines(points: Points, level: int) -> Floats:
    # Inside a topic, what its texts share is the topic, not a sub-topic.
    return points.cosines() if level == 1 else recentred(points.cosines())


def _settled(points: Points, groups: list[Ints]) -> Floats:
    """texts × topics: the cosines with centroids that start at the groups and then follow their texts."""
    for _ in range(_SETTLING_PASSES):
        fits = points.products(points.sums(membership_matrix(groups, len(points))).unit())
        home = np.where(fits.max(axis=1) > CHANCE_FIT, fits.argmax(axis=1), -1)
        groups = [(home == topic).nonzero()[0] for topic in range(len(groups))]
    return fits


def _groups(texts: Ints, copies: Ints, members: Bools, fits: Floats, home: Ints) -> dict[int, Group]:
    """By their columns in `members`."""
    sizes = members.sum(axis=0)
    typical = (fits * members).sum(axis=0) / np.maximum(sizes, 1)
    core = (
        (home[:, None] == np.arange(len(sizes))) & (fits >= CORE_SHARE * typical) & (members.sum(axis=1) == 1)[:, None]
    )
    # Size decides the rank, and cohesion tips it, so that a loose heap doesn't lead the list.
    scores = copies[texts] @ members / copies.sum() * (1 + typical) / 2
    # A topic with no sure member has its best fit as its core.
    held = np.where(members, fits, -np.inf)
    core |= (held == held.max(axis=0)) & ~(core & members).any(axis=0)
    column, inside = members.T.nonzero()
    texts, fit, sure, edges = texts[inside], fits[inside, column], core[inside, column], offsets(sizes).tolist()
    return {
        topic: Group((), texts[start:end], fit[start:end], sure[start:end], score**0.5)
        for topic, (score, (start, end)) in enumerate(zip(scores.tolist(), pairwise(edges), strict=True))
        if end > start
    }


def _fine_groups(cosines: Floats, texts: Ints, copies: Ints, found: Partition) -> dict[int, tuple[Group, ...]]:
    """The sub-topics of each broad topic that has at least two."""
    members, home, fine = found.members, found.home, found.fine
    inside = members[np.arange(len(home)), home]
    part = renumbered(np.where(inside, 1 + home * len(home) + fine, 0))
    topic = np.zeros(part.max() + 1, np.intp)
    topic[part] = home
    sizes, topic_sizes = np.bincount(part, inside), members.sum(axis=0)[topic]
    kept = (sizes >= np.maximum(FEWEST_TEXTS, topic_sizes / 40)) & (topic_sizes >= BROAD_TEXTS)
    kept &= np.bincount(topic, kept)[topic] > 1
    if not kept.any():
        return {}
    topic, seeds = topic[kept], indicator(part)[:, kept]
    fits = centroid_cosines(cosines, seeds)
    # A text of no sub-topic joins one that it fits as well as that one's own texts do.
    typical = (fits * seeds).sum(axis=0) / sizes[kept]
    open_to = members[:, topic] & (fits > np.maximum(0.8 * typical, LEAST_FIT))
    best = np.where(seeds > 0, 2, fits * open_to).argmax(axis=1)
    chosen = (indicator(best, len(topic)) > 0) & (open_to | (seeds > 0))
    children: dict[int, tuple[Group, ...]] = {}
    for column, group in _groups(texts, copies, chosen, fits, best).items():
        children[topic[column]] = (*children.get(topic[column], ()), group)
    return children
