"""From sets of texts to labelled groups, for the algorithms that find the members first."""

from collections.abc import Sequence
from itertools import pairwise, starmap
from typing import NamedTuple

import numpy as np

from subtopic.base.topics import TOP
from subtopic.engine.algorithms.groups import Group, Job
from subtopic.engine.labels.labeller import Labeller
from subtopic.engine.maths.arrays import Bools, Floats, Ints, gaps, offsets, stable_order

CORE_SHARE = 0.5  # Of the most typical member's membership.


class Members(NamedTuple):
    texts: Ints
    memberships: Floats
    core: Bools


def graded(texts: Ints, memberships: Floats, edges: Ints) -> list[Members]:
    """The members between each two edges. Their core is the most typical, and those not far behind."""
    core = memberships >= CORE_SHARE * np.maximum.reduceat(memberships, edges[:-1]).repeat(gaps(edges))
    return [Members(texts[span], memberships[span], core[span]) for span in starmap(slice, pairwise(edges.tolist()))]


def by_group(group: Ints) -> list[Ints]:
    """The places that hold each group's number, for the groups that have any."""
    order = stable_order(group)
    return [order[start:end] for start, end in pairwise(offsets(np.bincount(group)).tolist()) if end > start]


def is_topic(job: Job, texts: Ints) -> bool:
    """Whether some texts are enough for a topic. Copies of a single text are left to `finishing`."""
    least = job.options.min_cluster_size
    return len(texts) >= least or (len(texts) > 1 and job.corpus.copies[texts].sum() >= least)


def named(labeller: Labeller, found: Sequence[Members], label_count: int, parents: Sequence[int] = ()) -> list[Group]:
    """The top-level groups, each scored by its share of the documents. A parent comes before its children."""
    parents = parents or [TOP] * len(found)
    labels = labeller.name_tree([members.texts for members in found], parents, label_count)
    copies = labeller.corpus.copies
    total, weight = int(copies.sum()), copies.data.__getitem__
    children: dict[int, list[Group]] = {}
    for number in reversed(range(len(found))):
        share = sum(map(weight, found[number].texts.tolist())) / total
        group = Group(labels[number], *found[number], share, tuple(children.get(number, ())))
        children.setdefault(parents[number], []).append(group)
    return children.get(TOP, [])
