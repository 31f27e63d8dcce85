"""Operations on a dense matrix of cosines between points, which is all that they need of the points."""

from collections.abc import Callable, Sequence

import numpy as np

from subtopic.engine.maths.arrays import (
    Floats,
    Ints,
    Sparse,
    entry_rows,
    inverse,
    membership_matrix,
    row_run,
    rows_matrix,
)

_BLOCK = 128  # Rows at a time: so many stay in the processor's cache.


def cosines_from(products_of: Callable[[slice, slice], Floats], count: int) -> Floats:
    """points × points, from a function that gives the inner products of one run of points with another.

    It is asked only for the half below the diagonal, a block at a time.
    """
    products = np.empty((count, count), np.float32)
    for start in range(0, count, _BLOCK):
        onward, block = slice(start, None), slice(start, start + _BLOCK)
        products[onward, block] = below = products_of(onward, block)
        products[block, onward] = below.T
    scale = inverse(np.sqrt(np.maximum(products.diagonal(), 0)), floor=1e-3)
    products *= scale
    products *= scale[:, None]
    return products


def neighbour_weights(cosines: Floats, count: int) -> Sparse:
    """For each point, 1 for itself, and its positive cosines with the nearest `count` others and any that tie."""
    rank = max(len(cosines) - count - 1, 0)  # A point is nearest to itself.
    blocks = (cosines[start : start + _BLOCK] for start in range(0, len(cosines), _BLOCK))
    farthest = np.concatenate([np.partition(block, rank, axis=1)[:, rank].copy() for block in blocks])
    is_near = cosines > np.maximum(farthest - 1e-6, 0)[:, None]
    np.fill_diagonal(is_near, True)
    rows, columns = np.divmod(np.flatnonzero(is_near), len(cosines))
    return rows_matrix(rows, columns, shape=is_near.shape, values=np.where(rows == columns, 1, cosines[rows, columns]))


def enriched(cosines: Floats, weights: Sparse) -> Floats:
    """The cosines once each point is replaced by the weighted sum of points that its row of weights gives."""
    return cosines_from(
        lambda these, those: row_run(weights, these) @ (row_run(weights, those) @ cosines).T, len(cosines)
    )


def indicator(groups: Ints) -> Floats:
    """points × groups, 1 where the point is in the group."""
    return np.equal.outer(groups, np.arange(groups.max() + 1)).astype(np.float32)


def centroid_cosines(cosines: Floats, groups: Sequence[Ints], points: Ints) -> Floats:
    """points × groups: the cosine of each of these points with the mean of each group's."""
    members = membership_matrix(groups, len(cosines))
    sums, group = members @ cosines, entry_rows(members)  # groups × all points: products with each group's sum.
    squares = np.bincount(group, sums[group, members.indices], len(groups)).astype(np.float32)
    fits: Floats = sums.T[points] * inverse(np.sqrt(np.maximum(squares, 0)), floor=1e-3)
    return fits
