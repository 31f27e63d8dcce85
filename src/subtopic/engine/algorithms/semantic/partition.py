"""Dividing texts into topics by their cosines: enrich, link, cut, refine, and leave strays out."""

from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

import numpy as np

from subtopic.engine.maths.arrays import Bools, Floats, Ints
from subtopic.engine.maths.neighbourhoods import (
    average_link,
    centroid_cosines,
    cut,
    enriched,
    indicator,
    neighbour_weights,
    renumbered,
)

_NEIGHBOURS = 7  # In a list of up to 120 results; it grows with the square root of a longer one, up to:
_MOST_NEIGHBOURS = 10
_ROUNDS = 2
_OWN_WEIGHT = 1.5
_CUT_SLOPE = 0.3  # Where all texts are close, so are distinct topics: the cut rises with the neighbours' cosine.
_FINE_CUT = 0.5  # How much of the way from the cut to a cosine of 1.
_RAW_SHARE = 0.6  # Enriched cosines know a text's neighbourhood, and raw ones the text itself.
_SECOND_TOPIC = 0.6  # How well a text must fit a second topic, beside its first, to be in both.
_SQUARE_FIT, _SQUARE_SHARE = 0.3, 0.75
LEAST_FIT = 0.05
FEWEST_TEXTS = 3


class Thresholds(NamedTuple):
    cut: float  # The mean cosine under which groups stay apart, before the slope is added.
    distinct: float  # A small group leaves its topic when they are less alike than this, beside each with itself.
    stray: float  # A text is a stray under this cosine with its nearest fellows ...
    stray_share: float  # ... and under this share of what is usual in the list.


BY_WORDS = Thresholds(0.08, 0.2, 0.16, 0.3)
BY_VECTORS = Thresholds(0.18, 0.26, 0.2, 0.34)  # Vectors of whole texts bring related ones closer than words do.


@dataclass(frozen=True)
class Partition:
    home: Ints  # Each text's first topic, strays included.
    fits: Floats  # texts × topics: the cosine with each topic's other texts.
    members: Bools  # texts × topics, without strays and with second topics.
    fine: Ints  # A finer division, from which sub-topics come.


def partition(cosines: Floats, copies: Ints, thresholds: Thresholds, wanted: int | None, most: int) -> Partition:
    count = (
        round(_NEIGHBOURS * (len(cosines) / 120) ** 0.5)
        if len(cosines) > 120
        else min(_NEIGHBOURS, 3 + len(cosines) // 20)
    )
    smooth, closeness = _enriched(cosines, min(count, _MOST_NEIGHBOURS))
    tree = average_link(smooth)
    least = thresholds.cut + _CUT_SLOPE * closeness
    fine = cut(tree, _merges_above(tree, least + _FINE_CUT * (1 - least)))
    home = cut(tree, _merges_above(tree, least))
    if wanted or _substantial(home, copies).sum() > most:
        home = _cut_into(tree, copies, wanted or most)
    elif _substantial(finer := _with_small_topics(cosines, home, fine, thresholds.distinct), copies).sum() <= most:
        home = finer
    kept = _substantial(home, copies) if wanted else np.ones(home.max() + 1, dtype=bool)
    home, fits, scores = _refined(cosines, smooth, home, kept, keep_all=bool(wanted))
    at_home = indicator(home, fits.shape[1]) > 0
    seconds = (scores > _SECOND_TOPIC * scores.max(axis=1, keepdims=True)) & (fits > LEAST_FIT)
    # Enrichment pulls a text that is squarely about two topics to one of them, but its raw cosines still show both.
    seconds |= fits > np.maximum(_SQUARE_SHARE * fits.max(axis=1, keepdims=True), _SQUARE_FIT)
    belongs = ~_strays(cosines, home, thresholds)
    members = (at_home | seconds) & belongs[:, None]
    # A topic exists through the texts that belong to it first.
    members &= (copies * belongs) @ at_home >= 2
    return Partition(home, fits, members, fine)


def _enriched(cosines: Floats, count: int) -> tuple[Floats, float]:
    """Each text joined with its tolerance class, its nearest neighbours; and how near those typically are."""
    closeness = None
    for _ in range(_ROUNDS):
        weights = neighbour_weights(cosines, count)
        if closeness is None:
            closeness = median((weights.sum(axis=1) / np.maximum((weights > 0).sum(axis=1), count)).tolist())
        np.fill_diagonal(weights, _OWN_WEIGHT)
        cosines = enriched(cosines, weights)
    return cosines, closeness or 0.0


def _merges_above(tree: Floats, cosine: float) -> int:
    return int(np.searchsorted(tree[:, 2], 1 - cosine))


def _substantial(groups: Ints, copies: Ints) -> Bools:
    return np.bincount(groups, copies) >= 2


def _cut_into(tree: Floats, copies: Ints, wanted: int) -> Ints:
    """The coarsest cut with that many groups of two documents or more, or else the one that comes closest."""
    sizes, found = copies.tolist(), [int((copies >= 2).sum())]
    for left, right in tree[:, :2].astype(int).tolist():
        sizes.append(sizes[left] + sizes[right])
        found.append(found[-1] + 1 - (sizes[left] >= 2) - (sizes[right] >= 2))
    return cut(tree, len(found) - 1 - found[::-1].index(min(wanted, max(found))))


def _with_small_topics(cosines: Floats, home: Ints, fine: Ints, distinct: float) -> Ints:
    """Frees tight groups that are smaller than a neighbourhood, which enrichment has tied to a larger topic."""
    parts = indicator(fine)
    sizes = parts.sum(axis=0)
    sums = parts.T @ cosines @ parts - np.diag(cosines.diagonal() @ parts)
    topic = np.zeros(len(sizes), np.intp)
    topic[fine] = home
    rest = ((topic[:, None] == topic) & ~np.eye(len(sizes), dtype=bool)).astype(np.float32)
    rest_sizes = rest @ sizes
    within = sums.diagonal() / np.maximum(sizes * (sizes - 1), 1)
    within_rest = ((rest @ sums) * rest).sum(axis=1) / np.maximum(rest_sizes * (rest_sizes - 1), 1)
    between = (sums * rest).sum(axis=1) / np.maximum(sizes * rest_sizes, 1)
    apart = between < distinct * np.sqrt(np.maximum(within * within_rest, 0))
    freed = apart & (sizes >= FEWEST_TEXTS) & (rest_sizes > sizes)
    return renumbered(np.where(freed[fine], home.max() + 1 + fine, home))


def _refined(
    cosines: Floats, smooth: Floats, home: Ints, kept: Bools, *, keep_all: bool
) -> tuple[Ints, Floats, Floats]:
    """Moves each text to the topic that it fits best."""
    members = indicator(home)[:, kept] if kept.any() else indicator(home)
    for _ in range(2):
        fits = centroid_cosines(cosines, members)
        scores = _RAW_SHARE * fits + (1 - _RAW_SHARE) * centroid_cosines(smooth, members)
        best = scores.argmax(axis=1)
        if keep_all:  # The texts of a topic that would dissolve stay where they are.
            dissolved = np.bincount(best, minlength=members.shape[1]) < np.maximum(members.sum(axis=0) / 2, 2)
            best = np.where(members[:, dissolved].any(axis=1), members.argmax(axis=1), best)
        members = indicator(best, members.shape[1])
    return best, np.maximum(fits, 0), scores


def _strays(cosines: Floats, home: Ints, thresholds: Thresholds) -> Bools:
    """Texts without two near neighbours in their topic. A pair can have only one, which must then be twice as near."""
    fellows, texts = cosines * (home[:, None] == home), np.arange(len(home))
    np.fill_diagonal(fellows, 0)
    nearest = fellows.argmax(axis=1)
    first, fellows[texts, nearest] = fellows[texts, nearest], 0
    nearness = (first + fellows.max(axis=1)) / 2
    usual = np.sort(nearness)[3 * len(nearness) // 4]
    strays: Bools = nearness <= max(min(thresholds.stray, thresholds.stray_share * usual), LEAST_FIT)
    return strays
