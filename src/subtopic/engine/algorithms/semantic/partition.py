"""Dividing texts into topics by their cosines: enrich, link, cut, free small topics, and leave strays out."""

from typing import NamedTuple

import numpy as np

from subtopic.engine.algorithms.semantic.sizes import FEWEST_TEXTS, MOST_TOPICS
from subtopic.engine.maths.arrays import Bools, Floats, Ints
from subtopic.engine.maths.linkage import Tree, average_link, renumbered
from subtopic.engine.maths.neighbourhoods import enriched, indicator, neighbour_weights

_NEIGHBOURS = 0.7  # Times the square root of the texts, up to:
_MOST_NEIGHBOURS = 10
_ROUNDS = 2
_OWN_WEIGHT = 1.5  # Of a text itself, where each neighbour weighs as much as its cosine.
_CUT = 0.07  # The mean cosine under which groups stay apart, if nothing were close to anything.
_CUT_SLOPE = 0.3  # Where all texts are close, so are distinct topics: the cut rises with the neighbours' cosine.
_FINE_CUT = 0.55
_DISTINCT = 0.2  # A small group leaves its topic when they are less alike than this, beside each with itself.
_STRAY = 0.3  # A text is a stray when its fellows are less near than this share of what is usual in the list,
_LEAST_NEARNESS = 0.05  # or than this.


class Partition(NamedTuple):
    topics: list[Ints]  # The texts of each. Strays are in none.
    fine: Ints  # Each text's part in a finer division, from which sub-topics come.


def partition(cosines: Floats, copies: Ints, wanted: int | None) -> Partition:
    """Exactly the topics wanted, where the texts allow, or else as many as they show."""
    smooth, closeness = _enriched(cosines)
    tree = average_link(smooth)
    fine = tree.cut_at(_FINE_CUT)
    home = tree.cut_at(_CUT + _CUT_SLOPE * closeness)
    if wanted or _count(home, copies) > MOST_TOPICS:
        home = _cut_into(tree, copies, wanted or MOST_TOPICS)
    elif _count(finer := _with_small_topics(cosines, home, fine), copies) <= MOST_TOPICS:
        home = finer
    members = indicator(home) > 0  # texts × topics
    sure = members & ~_strays(cosines, home)[:, None]
    # A topic that was asked for keeps its strays, if it is nothing without them.
    members = np.where(copies @ sure >= 2, sure, members & bool(wanted))
    return Partition([held.nonzero()[0] for held in members.T[copies @ members >= 2]], fine)


def _enriched(cosines: Floats) -> tuple[Floats, float]:
    """Each text joined with its tolerance class, its nearest neighbours; and how near those typically are."""
    count = min(round(_NEIGHBOURS * len(cosines) ** 0.5), _MOST_NEIGHBOURS)
    closeness = []
    for _ in range(_ROUNDS):
        weights = neighbour_weights(cosines, count)
        closeness.append(weights.sum(axis=1) / np.maximum((weights > 0).sum(axis=1), count))
        np.fill_diagonal(weights, _OWN_WEIGHT)
        cosines = enriched(cosines, weights)
    return cosines, float(np.sort(closeness[0])[len(cosines) // 2])


def _count(groups: Ints, copies: Ints) -> int:
    """How many groups have two documents or more."""
    return int((np.bincount(groups, copies) >= 2).sum())


def _cut_into(tree: Tree, copies: Ints, wanted: int) -> Ints:
    """The coarsest cut with that many groups of two documents or more, or else the one that comes closest."""
    sizes, counts = copies.tolist(), [int((copies >= 2).sum())]
    for kept, joined in tree.pairs.tolist():
        counts.append(counts[-1] + 1 - (sizes[kept] >= 2) - (sizes[joined] >= 2))
        sizes[kept] += sizes[joined]
    reachable = min(wanted, max(counts))
    return tree.cut(max(merges for merges, count in enumerate(counts) if count == reachable))


def _with_small_topics(cosines: Floats, home: Ints, fine: Ints) -> Ints:
    """Frees tight groups that are smaller than a neighbourhood, which enrichment has tied to a larger topic."""
    parts = indicator(fine)  # texts × parts
    sizes = parts.sum(axis=0)
    sums = parts.T @ cosines @ parts - np.diag(cosines.diagonal() @ parts)  # parts × parts, over distinct texts
    topic = np.zeros(len(sizes), np.intp)
    topic[fine] = home
    rest = ((topic[:, None] == topic) & ~np.eye(len(sizes), dtype=bool)).astype(np.float32)  # Its topic's other parts.
    rest_sizes = rest @ sizes
    within = sums.diagonal() / np.maximum(sizes * (sizes - 1), 1)
    within_rest = ((rest @ sums) * rest).sum(axis=1) / np.maximum(rest_sizes * (rest_sizes - 1), 1)
    between = (sums * rest).sum(axis=1) / np.maximum(sizes * rest_sizes, 1)
    apart = between < _DISTINCT * np.sqrt(np.maximum(within * within_rest, 0))
    freed = apart & (sizes >= FEWEST_TEXTS) & (rest_sizes > sizes)
    return renumbered(np.where(freed[fine], home.max() + 1 + fine, home))


def _strays(cosines: Floats, home: Ints) -> Bools:
    """Texts without two near neighbours in their topic. A pair can have only one, which must then be twice as near."""
    fellows = cosines * (home[:, None] == home)
    np.fill_diagonal(fellows, 0)
    nearness = np.partition(fellows, -2, axis=1)[:, -2:].mean(axis=1)
    upper_quartile = np.sort(nearness)[3 * len(nearness) // 4]
    strays: Bools = nearness <= max(_STRAY * upper_quartile, _LEAST_NEARNESS)
    return strays
