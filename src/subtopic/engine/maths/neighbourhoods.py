"""Operations on a dense matrix of cosines between points, which is all that they need of the points."""

from collections.abc import Sequence

import numpy as np

from subtopic.engine.maths.arrays import Floats, Ints, inverse, row_products, rows_matrix

_SPARSE_FROM = 250  # Points; below it, dense products are quicker than setting up sparse ones.
_BLOCK = 128  # Rows at a time: so many stay in the processor's cache.


def normalised(products: Floats) -> Floats:
    """Inner products turned into cosines, in place."""
    scale = inverse(np.sqrt(np.maximum(products.diagonal(), 0)), floor=1e-3)
    products *= scale
    products *= scale[:, None]
    return products


def neighbour_weights(cosines: Floats, count: int) -> Floats:
    """For each point, its positive cosines with the nearest `count` others (and any that tie), and zero elsewhere."""
    weights = cosines.copy()
    np.fill_diagonal(weights, 0)
    rank = max(len(weights) - count, 0)
    for start in range(0, len(weights), _BLOCK):
        rows = weights[start : start + _BLOCK]
        farthest = np.partition(rows, rank, axis=1)[:, rank, None]  # The cosine with the last of the nearest.
        rows *= rows >= np.maximum(farthest - 1e-6, 0)
    return weights


def enriched(cosines: Floats, weights: Floats) -> Floats:
    """The cosines once each point is replaced by the weighted sum of points that its row of weights gives."""
    if len(weights) < _SPARSE_FROM:
        return normalised(weights @ cosines @ weights.T)
    cells = np.flatnonzero(weights != 0)
    few = rows_matrix(*np.divmod(cells, len(weights)), shape=weights.shape, values=weights.ravel()[cells])
    return normalised(few @ (few @ cosines).T)


def indicator(groups: Ints) -> Floats:
    """points × groups, 1 where the point is in the group."""
    return np.equal.outer(groups, np.arange(groups.max() + 1)).astype(np.float32)


def centroid_cosines(cosines: Floats, groups: Sequence[Ints]) -> Floats:
    """points × groups: the cosine with the mean of each group's points."""
    members = np.zeros((len(groups), len(cosines)), np.float32)
    for row, group in zip(members, groups, strict=True):
        row[group] = 1
    sums = members @ cosines  # groups × points: the product of each group's sum with each point.
    lengths = np.sqrt(np.maximum(row_products(sums, members), 0))
    fits: Floats = sums.T * inverse(lengths, floor=1e-3)
    return fits
