"""Bisecting spherical k-means (Steinbach, Karypis and Kumar): the largest cluster is split in two, again and again."""

import math

import numpy as np

from subtopic.base.options import KMeans
from subtopic.engine.algorithms.groups import Group, Job
from subtopic.engine.algorithms.naming import graded, is_topic, named
from subtopic.engine.algorithms.term_vectors import Rows, centroids, nearest, quickest_rows, weighted_terms
from subtopic.engine.maths.arrays import Bools, Floats, Ints, Sparse, entry_rows, run_edges, run_starts, stable_order

_POWER_STEPS = 5  # The values are never rescaled: with more steps, a million rows could overflow.
_SPLIT_ITERATIONS = 2
_LEAST_SPREAD = 1e-4  # Halves whose centroids are nearer than this differ only by rounding.
_SPLITS_PER_CLUSTER = 4  # A split may only shed a stray text. Without a bound, such splits could cost N².
_REFINEMENTS = 2


def cluster(job: Job, options: KMeans) -> list[Group]:
    vectors, _ = weighted_terms(job.phrases(), options)
    if not (leaves := _bisect(job, vectors, options)):
        return []
    group: Ints = np.arange(len(leaves)).repeat([len(leaf) for leaf in leaves])
    text = np.concatenate(leaves)
    # A split is never undone, so a text that an early one misplaced needs passes of plain k-means to come back.
    for _ in range(_REFINEMENTS):
        closest, cosine = nearest(vectors, centroids(vectors, group, text))
        text = cosine.nonzero()[0]
        group = closest[text]
    order = stable_order(group)
    text, edges = text[order], run_edges(run_starts(group[order]))
    found = [members for members in graded(text, cosine[text], edges) if is_topic(job, members.texts)]
    return named(job, found, options.label_count)


def _bisect(job: Job, vectors: Sparse, options: KMeans) -> list[Ints]:
    """The clusters, as sets of texts. Unless their number is asked for, a split stands only if its halves differ."""
    wanted, count = options.n_clusters or options.max_clusters, vectors.shape[0]
    worded: Ints = np.bincount(entry_rows(vectors), vectors.data).nonzero()[0]  # The texts with any weight.
    if not is_topic(job, worded):
        return []
    # The square of the rows' sum holds the cosine of every pair, and a 1 for each row with itself.
    whole = np.bincount(vectors.indices, vectors.data)
    mean_cosine = (whole @ whole - len(worded)) / (count * (count - 1))
    rows = quickest_rows(vectors, np.arange(count))
    waiting, settled = [worded], list[Ints]()
    for _ in range(_SPLITS_PER_CLUSTER * wanted):
        if not waiting or len(waiting) + len(settled) >= wanted:
            break
        waiting.sort(key=len)
        texts = waiting.pop()
        divisible = len(texts) >= 2 * min(options.min_cluster_size, 2)
        halves, cosine = _split(rows[texts], texts) if divisible else ([], 1.0)
        halves = [half for half in halves if is_topic(job, half)]
        if halves and (options.n_clusters or cosine <= mean_cosine):
            waiting += halves
        else:
            settled.append(texts)
    return waiting + settled


def _split(rows: Rows, texts: Ints) -> tuple[list[Ints], float]:
    """Two halves, and the mean cosine between a text of one and a text of the other; none if all are alike."""
    columns = rows.T
    whole = columns @ np.ones(len(texts), np.float32)
    side = _principal_sides(rows, columns, whole)
    # 2-means. A row is nearer to the first half where its product with the centroids' difference is positive.
    for passes_left in range(_SPLIT_ITERATIONS, -1, -1):
        size = np.count_nonzero(side)
        if not 0 < size < len(texts):
            return [], 1.0
        first = columns @ side.astype(np.float32)  # The sum of that half's rows.
        second = whole - first
        apart = first / math.sqrt(first @ first) - second / math.sqrt(second @ second)
        nearer = rows @ apart > 0
        if not passes_left or (nearer == side).all():
            break
        side = nearer
    if apart @ apart < _LEAST_SPREAD:
        return [], 1.0
    return [texts[side], texts[~side]], float(first @ second) / (size * (len(texts) - size))


def _principal_sides(rows: Rows, columns: Rows, whole: Floats) -> Bools:
    """A start that involves no chance: each row's side of the direction in which the rows differ most (Boley)."""
    count = rows.shape[0]
    # The power method, from the most typical row. It tends to each row's place along that direction.
    places = (np.arange(count) == (rows @ whole).argmax()).astype(np.float32)
    for _ in range(_POWER_STEPS):
        places = rows @ (columns @ places)
        places -= places.sum() / count
    side: Bools = places > 0
    return side
