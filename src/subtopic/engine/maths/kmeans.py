"""Spherical k-means (Dhillon and Modha), from a start that involves no chance."""

import numpy as np

from subtopic.engine.maths.arrays import Floats, Ints, Sparse, dense, entry_rows, new_numbers, spread, unit_rows

_SEED_SAMPLE = 300
_NARROW = 500  # Up to this many columns, a dense product is the quicker.
_LEAST_GAIN = 1e-4  # A row that gains less is a copy of a seed, up to rounding.


def spherical_kmeans(rows: Floats | Sparse, k: int, *, iterations: int = 15) -> tuple[Ints, Floats]:
    """The centroid of each unit row, and up to k dense centroids: each the unit sum of its rows, none empty."""
    if not rows.shape[0]:
        return np.zeros(0, np.intp), np.zeros((0, rows.shape[1]), rows.dtype)
    similarity = rows @ dense(rows[seed_rows(rows, k)]).T  # rows × seeds
    # Short texts often share nothing with any seed. They sit out one round, or they would all swamp the first.
    assignment = np.where(similarity.any(axis=1), similarity.argmax(axis=1), -1)
    centroids = _centroids(rows, assignment, similarity.shape[1])
    for _ in range(max(iterations, 1)):
        nearest = (rows @ centroids.T).argmax(axis=1)
        if np.array_equal(nearest, assignment):
            break
        assignment, centroids = nearest, _centroids(rows, nearest, len(centroids))
    filled = np.bincount(assignment, minlength=len(centroids)) > 0
    return new_numbers(filled)[assignment], centroids[filled]


def seed_rows(rows: Floats | Sparse, k: int) -> Ints:
    """From 1 to k unit rows, each in turn the one that most raises the rows' total cosine to their nearest seed."""
    count = rows.shape[0]
    size = min(count, max(_SEED_SAMPLE, 2 * k))
    sample = spread(np.arange(count), size)
    sampled = rows if size == count else rows[sample]
    if sampled.shape[1] <= _NARROW:
        sampled = dense(sampled)
    similarity = dense(sampled @ sampled.T)  # sample × sample
    seeds, ones = [int(similarity.sum(axis=1).argmax())], np.ones(size, similarity.dtype)
    nearest = similarity[seeds[0]]  # Each row's cosine with its nearest seed.
    while len(seeds) < k:
        totals = np.maximum(similarity, nearest) @ ones  # If each row in turn were the next seed. Quicker than `sum`.
        seed = int(totals.argmax())
        if similarity[seed, seed] - nearest[seed] <= _LEAST_GAIN:
            break
        seeds.append(seed)
        nearest = np.maximum(nearest, similarity[seed])
    rows_chosen: Ints = sample.take(seeds)
    return rows_chosen


def _centroids(rows: Floats | Sparse, assignment: Ints, k: int) -> Floats:
    """k × columns. Rows assigned to -1 count for no centroid."""
    if isinstance(rows, np.ndarray):
        members = assignment == np.arange(k)[:, None]  # k × rows
        return unit_rows(members.astype(rows.dtype) @ rows)
    width = rows.shape[1]
    cells = (assignment[entry_rows(rows)] + 1) * width + rows.indices  # A first row collects the unassigned.
    sums = np.bincount(cells, rows.data, (k + 1) * width).reshape(k + 1, width)
    return unit_rows(sums[1:].astype(rows.dtype))
