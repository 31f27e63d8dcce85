"""Dividing texts into topics by their cosines: enrich, link, cut, free small topics, and leave strays out."""

from typing import NamedTuple

import numpy as np

from subtopic.engine.algorithms.membership import CHANCE_SPREAD
from subtopic.engine.algorithms.semantic.sizes import FEWEST_TEXTS, MOST_TOPICS
from subtopic.engine.maths.arrays import Bools, Floats, Ints, gaps, row_products
from subtopic.engine.maths.linkage import Tree, average_link, renumbered
from subtopic.engine.maths.neighbourhoods import enriched, indicator, neighbour_weights

_NEIGHBOURS = 0.7  # Times the square root of the texts.
_HIGHEST_CUT = 0.35  # Where neighbours are near-copies, their cosine says nothing of how far apart topics are.
_FINE_CUT = 0.55
_FELLOWS = 3
_HANDFUL = 20  # Texts.
_STRAY = 0.344  # A text is a stray when its fellows are less near than this share of what is usual in the list.


class Partition(NamedTuple):
    topics: list[Ints]  # The texts of each. Strays are in none.
    fine: Ints  # Each text's part in a finer division, from which sub-topics come.


def partition(cosines: Floats, copies: Ints, wanted: int | None) -> Partition:
    """Exactly the topics wanted, where the texts allow, or else as many as they show."""
    # Where all texts are close, so are distinct topics. So the cut is at the usual cosine between neighbours.
    smooth, closeness = _enriched(cosines)
    tree, cut = average_link(smooth), min(closeness, _HIGHEST_CUT)
    fine = tree.cut_at(_FINE_CUT)
    home = tree.cut_at(cut)
    if wanted or _count(home, copies) > MOST_TOPICS:
        home = _cut_into(tree, copies, wanted or MOST_TOPICS)
    elif _count(finer := _with_small_topics(cosines, home, fine, cut), copies) <= MOST_TOPICS:
        home = finer
    members = indicator(home) > 0  # texts × topics
    sure = members & ~_strays(cosines, home)[:, None]
    # A topic that was asked for keeps its strays, if it is nothing without them.
    members = np.where(copies @ sure >= 2, sure, members & bool(wanted))
    # A pair is a topic in a short list. In a longer one, it is mostly two strays that happen to be alike.
    least = FEWEST_TEXTS if not wanted and len(cosines) > 2 * MOST_TOPICS else 2
    return Partition([held.nonzero()[0] for held in members.T[copies @ members >= least]], fine)


def _enriched(cosines: Floats) -> tuple[Floats, float]:
    """Each text joined twice with its tolerance class, its nearest neighbours; and how near those typically are."""
    count = round(_NEIGHBOURS * len(cosines) ** 0.5)
    weights = neighbour_weights(cosines, count)
    closeness = (np.add.reduceat(weights.data, weights.indptr[:-1]) - 1) / np.maximum(gaps(weights.indptr) - 1, count)
    once = enriched(cosines, weights)
    return enriched(once, neighbour_weights(once, count)), float(np.sort(closeness)[len(cosines) // 2])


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


def _with_small_topics(cosines: Floats, home: Ints, fine: Ints, cut: float) -> Ints:
    """Frees tight groups that are smaller than a neighbourhood, which enrichment has tied to a larger topic."""
    parts = indicator(fine)  # texts × parts
    sizes = parts.sum(axis=0)
    sums = parts.T @ cosines @ parts - np.diag(cosines.diagonal() @ parts)  # parts × parts, over pairs of two texts
    topic = np.zeros(len(sizes), np.intp)
    topic[fine] = home
    rest = (topic[:, None] == topic) - np.eye(len(sizes), dtype=np.float32)  # parts × parts: its topic's other parts
    rest_sizes = rest @ sizes

    # For each part, three mean cosines: among its own texts, among the rest of its topic, and between the two.
    within = sums.diagonal() / np.maximum(sizes * (sizes - 1), 1)
    within_rest = row_products(rest @ sums, rest) / np.maximum(rest_sizes * (rest_sizes - 1), 1)
    between = row_products(sums, rest) / np.maximum(sizes * rest_sizes, 1)

    is_apart = between < cut * np.sqrt(np.maximum(within * within_rest, 0))
    is_freed = is_apart & (sizes >= FEWEST_TEXTS) & (rest_sizes > sizes)
    return renumbered(np.where(is_freed[fine], home.max() + 1 + fine, home))


def _strays(cosines: Floats, home: Ints) -> Bools:
    """Texts without a few near neighbours in their topic. A pair has only one, which must be so much the nearer."""
    fellows = cosines * (home[:, None] == home)
    np.fill_diagonal(fellows, 0)
    count = min(_FELLOWS, len(home) - 1)
    nearness = np.zeros(len(home), np.float32)
    for _ in range(count):  # For so few, this is quicker than sorting.
        nearest = np.arange(len(home)), fellows.argmax(axis=1)
        nearness += fellows[nearest] / count
        fellows[nearest] = -np.inf
    # Centring pushes a handful of texts apart. Among those, any nearness beyond chance is enough.
    usual = np.sort(nearness)[3 * len(nearness) // 4] if len(home) > _HANDFUL else 0
    strays: Bools = nearness <= max(_STRAY * usual, CHANCE_SPREAD)
    return strays
