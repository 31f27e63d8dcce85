"""Spherical k-means (Dhillon and Modha), from a start that involves no chance."""

import numpy as np

from subtopic.engine.maths.arrays import Floats, Ints, Sparse, dense, entry_rows, unit_rows

_SEED_SAMPLE = 300
_NARROW = 500  # Up to this many columns, a dense product is the quicker.
_LEAST_GAIN = 1e-4  # A row that gains less is a copy of a seed, up to rounding.


def spherical_kmeans(rows: Floats | Sparse, k: int, *, iterations: int = 15) -> tuple[Ints, Floats]:
    """The centroid of each unit row, and up to k dense centroids: each the unit sum of its rows, none empty."""
    if not rows.shape[0]:
        return np.zeros(0, np.intp), np.zeros((0, rows.shape[1]), rows.dtype)
    similarity = rows @ dense(rows[seed_rows(rows, k)]).T
    # Short texts often share nothing with any seed. They sit out one round, or they would all swamp the first.
    assignment = np.where(similarity.any(axis=1), similarity.argmax(axis=1), -1)
    centroids = _centroids(rows, assignment, similarity.shape[1])
    for _ in range(max(iterations, 1)):
        nearest = (rows @ centroids.T).argmax(axis=1)
        if np.array_equal(nearest, assignment):
            break
        assignment, centroids = nearest, _centroids(rows, nearest, len(centroids))
    filled = np.bincount(assignment, minlength=len(centroids)) > 0
    return (np.cumsum(filled) - 1)[assignment], centroids[filled]


def seed_rows(rows: Floats | Sparse, k: int) -> Ints:
    """From 1 to k unit rows, each in turn the one that most raises the rows' total cosine to their nearest seed."""
    count = rows.shape[0]
    size = min(count, max(_SEED_SAMPLE, 2 * k))
    sample = np.arange(size) * count // size
    sampled = rows if size == count else rows[sample]
    if sampled.shape[1] <= _NARROW:
        sampled = dense(sampled)
    similarity = dense(sampled @ sampled.T)
    seeds, ones = [int(similarity.sum(axis=1).argmax())], np.ones(size, similarity.dtype)
    nearest = similarity[seeds[0]]
    while len(seeds) < k:
        seed = int((np.maximum(similarity, nearest) @ ones).argmax())
        if similarity[seed, seed] - nearest[seed] <= _LEAST_GAIN:
            break
        seeds.append(seed)
        nearest = np.maximum(nearest, similarity[seed])
    rows_chosen: Ints = sample.take(seeds)
    return rows_chosen


def _centroids(rows: Floats | Sparse, assignment: Ints, k: int) -> Floats:
    """Rows assigned to -1 count for no centroid."""
    if isinstance(rows, np.ndarray):
        return unit_rows((assignment == np.arange(k)[:, None]).astype(rows.dtype) @ rows)
    width = rows.shape[1]
    sums = np.bincount((assignment[entry_rows(rows)] + 1) * width + rows.indices, rows.data, (k + 1) * width)
    return unit_rows(sums.reshape(k + 1, width)[1:].astype(rows.dtype))
