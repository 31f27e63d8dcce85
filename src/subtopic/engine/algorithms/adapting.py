"""From a few texts about each category, its *anchors*, to a centre that suits a collection.

Each text goes to the category that it and its neighbours fit best, each centre moves towards its texts, and so on for a
few rounds. The anchors keep their weight throughout, so a category can't drift off to another subject.
"""

from collections.abc import Sequence

import numpy as np

from subtopic.engine.algorithms.groups import Seeds
from subtopic.engine.maths.arrays import (
    Bools,
    Floats,
    Ints,
    Sparse,
    inverse,
    membership_matrix,
    row_shares,
)
from subtopic.engine.maths.graph import neighbour_graph
from subtopic.engine.maths.points import Points

_NEIGHBOURS = 16
_NEIGHBOURS_SHARE = 0.7  # Of a text's fit.
_ROUNDS = 5
_ANCHORS_WEIGHT = 1.0  # Beside the mean of a category's texts.
_PEAK_TEXTS = 20  # A category's peak is the mean fit of so many of its best texts, at most.
_LEVELLING = 0.3  # So much of its peak is taken off a category's fits, or one with a common name would draw too much.
_ABSENT = 0.8  # No peak counts as lower than this share of the median one,
_LEAST_PEAK = 0.25  # or than this, since a category that is absent also has its best texts.
_LEAST_FIT = 0.5  # Of its peak, for a text to be about a category,
_LEAST_TOPIC_FIT = 0.7  # or for a whole topic to be.


def adapted(points: Points, count: int, anchors: Seeds, topics: Sequence[Ints] | None) -> tuple[Seeds, Ints]:
    """Each category's centre, and the texts that fit none. The texts are the first `count` points.

    `topics` are those that the texts have without the categories. Without them, every text must go to a category.
    """
    texts, given = points[:count], points.centres(anchors)
    if not len(texts):
        return anchors, np.arange(0)
    links, to_given = row_shares(neighbour_graph(texts, _NEIGHBOURS)), texts.products(given)  # texts × categories
    fits = _smoothed(to_given, links)
    is_eligible = np.ones(fits.shape, bool) if topics is None else _about(texts, topics, given, fits)
    for _ in range(_ROUNDS):
        nearest = (fits - _LEVELLING * _peaks(fits, min(_PEAK_TEXTS, len(texts) // len(anchors) // 2))).argmax(axis=1)
        is_held = is_eligible[np.arange(len(texts)), nearest]
        members = [(is_held & (nearest == category)).nonzero()[0] for category in range(len(anchors))]
        fits = _smoothed(_to_blends(texts, members, given, to_given), links)
    return _blends(points, anchors, members), (~is_held).nonzero()[0]


def _smoothed(fits: Floats, links: Sparse) -> Floats:
    smooth: Floats = (1 - _NEIGHBOURS_SHARE) * fits + _NEIGHBOURS_SHARE * (links @ fits)
    return smooth


def _peaks(fits: Floats, count: int) -> Floats:
    """For each category, the mean of its best fits."""
    peaks: Floats = np.sort(fits, axis=0)[-max(count, 1) :].mean(axis=0)
    return np.maximum(peaks, _ABSENT * np.median(peaks))


def _about(texts: Points, topics: Sequence[Ints], given: Points, fits: Floats) -> Bools:
    """texts × categories: whether the text is about it at all. A broad one may fit only the text's topic."""
    peaks = np.maximum(_peaks(fits, 5), _LEAST_PEAK)
    is_about: Bools = fits >= _LEAST_FIT * peaks
    for members, fit in zip(topics, texts.centres(topics).products(given), strict=True):
        is_about[members] |= fit >= _LEAST_TOPIC_FIT * peaks
    return is_about


def _to_blends(texts: Points, members: list[Ints], given: Points, to_given: Floats) -> Floats:
    """texts × categories: cosines with the blend of its anchors and its texts. A text mustn't vote for itself."""
    sums = texts.sums(membership_matrix(members, len(texts)))
    products, lengths = texts.products(sums), sums.lengths()
    to_means, squares = products * inverse(lengths), texts.lengths() ** 2
    for category, own in enumerate(members):
        rests = lengths[category] ** 2 - 2 * products[own, category] + squares[own]
        to_means[own, category] = (products[own, category] - squares[own]) * inverse(rests, 0.01) ** 0.5
    agreement = sums.unit().products(given).diagonal()
    blend_lengths = np.sqrt(_ANCHORS_WEIGHT**2 + (lengths > 0) + 2 * _ANCHORS_WEIGHT * agreement)
    cosines: Floats = (_ANCHORS_WEIGHT * to_given + to_means) * inverse(blend_lengths)
    return cosines


def _blends(points: Points, anchors: Seeds, members: list[Ints]) -> Seeds:
    """A centre is a plain mean, so the anchors stand in it as many times as gives them their weight."""
    of_anchors, of_texts = (points.sums(membership_matrix(each, len(points))).lengths() for each in (anchors, members))
    times = np.rint(_ANCHORS_WEIGHT * of_texts * inverse(of_anchors, 0.1)).clip(1).astype(int)
    return tuple(
        np.append(np.tile(given, count), own) for given, count, own in zip(anchors, times, members, strict=True)
    )
