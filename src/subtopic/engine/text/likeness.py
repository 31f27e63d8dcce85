"""How alike some texts are in their words. What texts share, although they are unlike, is no topic."""

import numpy as np

from subtopic.engine.maths.arrays import Sparse, unit_sparse_rows, with_values

ALIKE = 2  # Texts this many times as alike as any two are on one topic. Hardly any ten are so by chance.


def unit_vectors(counts: Sparse) -> Sparse:
    """texts × words: each word that a text holds weighs more the rarer it is."""
    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    idf = np.log((1 + counts.shape[0]) / (1 + holders)).astype(np.float32) + 1
    return unit_sparse_rows(with_values(counts, idf[counts.indices]))


def likeness(vectors: Sparse) -> float:
    """The mean cosine of two different rows."""
    # The square of the rows' sum holds the cosine of every pair, and each row's square.
    total, count = np.bincount(vectors.indices, vectors.data), vectors.shape[0]
    return float(total @ total - vectors.data @ vectors.data) / max(count * (count - 1), 1)
