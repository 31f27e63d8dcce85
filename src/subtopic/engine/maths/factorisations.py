"""Six ways to approximate a sparse matrix of documents × terms by `coefficients @ base.T`.

The matrix isn't negative and has unit (or empty) rows. Only a small one is made dense, and no result depends on chance.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from subtopic.engine.maths.arrays import (
    DENSE_CELLS,
    Floats,
    Sparse,
    dense,
    entry_rows,
    inverse,
    row_products,
    with_values,
)
from subtopic.engine.maths.kmeans import seed_rows, spherical_kmeans

ITERATIONS = 15
_FLOOR = 1e-9  # A multiplicative update can't revive a zero, and is slow on the denormal numbers before it.
_START_SPREAD = 0.01  # Lets a base vector take up terms that its seed lacks.
_BLOCK = 10_000


class Factors(NamedTuple):
    coefficients: Floats  # documents × k
    base: Floats  # terms × k; each column is a base vector.


def start(matrix: Sparse, k: int) -> Factors:
    """Positive factors, whose up to k base vectors lean towards typical documents that are unlike each other."""
    rows = matrix.toarray() if math.prod(matrix.shape) <= DENSE_CELLS else matrix
    base = np.add(dense(rows[seed_rows(rows, k)]).T, _START_SPREAD, order="C")
    return Factors(np.maximum(matrix @ base, _FLOOR), base)


def nmf_euclidean(matrix: Sparse, k: int, iterations: int = 6) -> Factors:
    """Lee and Seung's updates for the least squared error. From this start, further rounds gain very little."""
    (coefficients, base), transposed = start(matrix, k), matrix.T
    for _ in range(iterations):
        _update(coefficients, matrix @ base, coefficients @ (base.T @ base))
        _update(base, transposed @ coefficients, base @ (coefficients.T @ coefficients))
    return Factors(coefficients, base)


def nmf_divergence(matrix: Sparse, k: int, iterations: int = ITERATIONS) -> Factors:
    """Lee and Seung's updates for the least Kullback-Leibler divergence."""
    coefficients, base = start(matrix, k)
    for _ in range(iterations):
        _update(coefficients, _ratios(matrix, coefficients, base) @ base, base.sum(axis=0))
        _update(base, _ratios(matrix, coefficients, base).T @ coefficients, coefficients.sum(axis=0))
    return Factors(coefficients, base)


def local_nmf(matrix: Sparse, k: int, iterations: int = ITERATIONS) -> Factors:
    """Li, Hou, Zhang and Cheng's updates, which lead to sparse, nearly orthogonal base vectors that each sum to 1."""
    coefficients, base = start(matrix, k)
    base /= base.sum(axis=0)
    for _ in range(iterations):
        coefficients = np.sqrt(np.maximum(coefficients * (_ratios(matrix, coefficients, base) @ base), _FLOOR**2))
        _update(base, _ratios(matrix, coefficients, base).T @ coefficients, coefficients.sum(axis=0))
        base /= base.sum(axis=0)
    return Factors(coefficients, base)


def truncated_svd(matrix: Sparse, k: int, iterations: int = 5) -> Factors:
    """The leading singular vectors, of either sign, by subspace iteration. None is kept whose singular value is 0.

    Unlike Lanczos methods it takes any k, and gives the same vectors every time when singular values coincide.
    """
    # Vectors beyond the k wanted speed up convergence, which is slow on the flat spectrum of text.
    span = np.random.default_rng(0).standard_normal((matrix.shape[1], min(2 * k + 10, *matrix.shape)))
    for _ in range(iterations):
        # Orthogonalising is the costly step, and double precision bears two products between one and the next.
        span = np.linalg.qr(matrix.T @ (matrix @ (matrix.T @ (matrix @ span)))).Q
    projected = matrix @ span  # documents × the span's vectors
    squares, rotation = np.linalg.eigh(projected.T @ projected)
    leading = np.flatnonzero(squares > _FLOOR * squares[-1])[::-1][:k]  # `eigh` gives the smallest first.
    base = (span @ rotation[:, leading]).astype(matrix.dtype)
    return Factors(matrix @ base, base)


def concept_decomposition(matrix: Sparse, k: int, iterations: int = ITERATIONS) -> Factors:
    """Dhillon and Modha's: the centroids of spherical k-means, and each document's least-squares fit to them."""
    base = spherical_kmeans(matrix, k, iterations=iterations)[1].T
    return Factors(matrix @ base @ np.linalg.pinv(base.T @ base, 1e-6, hermitian=True), base)


def concept_factorisation(matrix: Sparse, k: int, iterations: int = ITERATIONS) -> Factors:
    """Xu and Gong's updates: as NMF, but each base vector is a mixture of documents."""
    coefficients, transposed = start(matrix, k).coefficients, matrix.T
    mixtures = coefficients * inverse(coefficients.sum(axis=0))
    base = transposed @ mixtures
    for _ in range(iterations):
        # The paper's kernel, documents × documents, is applied as `matrix @ transposed` and never formed.
        cosines = matrix @ base
        _update(coefficients, cosines, coefficients @ (base.T @ base))
        _update(mixtures, matrix @ (transposed @ coefficients), cosines @ (coefficients.T @ coefficients))
        base = transposed @ mixtures
    return Factors(coefficients, base)


FACTORISATIONS: dict[str, Callable[[Sparse, int], Factors]] = {
    "nmf-ed": nmf_euclidean,
    "nmf-kl": nmf_divergence,
    "lnmf": local_nmf,
    "svd": truncated_svd,
    "kmeans": concept_decomposition,
    "concept-factorization": concept_factorisation,
}


def _update(factor: Floats, numerator: Floats, denominator: Floats) -> None:
    """One multiplicative update, in place."""
    factor *= numerator
    factor /= denominator + _FLOOR**2
    np.maximum(factor, _FLOOR, out=factor)


def _ratios(matrix: Sparse, coefficients: Floats, base: Floats) -> Sparse:
    """The matrix divided by its approximation, which is needed only where the matrix isn't zero."""
    rows, approximation = entry_rows(matrix), np.empty_like(matrix.data)
    for first in range(0, matrix.nnz, _BLOCK):
        block = slice(first, first + _BLOCK)
        approximation[block] = row_products(coefficients[rows[block]], base[matrix.indices[block]])
    return with_values(matrix, matrix.data / approximation)
