"""The tolerance rough set model (Nguyen and Ho, sections 2.2 and 3), as sparse products.

A family of term sets, such as documents, is a sets × terms matrix: a stored value marks a member.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy import sparse

from subtopic.base.errors import LimitError
from subtopic.engine.maths.arrays import (
    Bools,
    Floats,
    Sparse,
    compressed,
    damped,
    entry_rows,
    gaps,
    offsets,
    rows_matrix,
    stable_order,
    unit_sparse_rows,
    with_values,
)

MAX_CELLS = 100_000_000  # Stored values in a relation or an approximation: 0.8 GB.
MAX_STEPS = 2_000_000_000  # Multiplications in one product: some seconds.
_BLOCK_STEPS = 5_000_000


def kept_entries(matrix: Sparse, kept: Bools) -> Sparse:
    """The matrix with only the marked ones of its stored values."""
    pointers = offsets(kept)[matrix.indptr]  # How many are kept before each row.
    return compressed(matrix.data[kept], matrix.indices[kept], pointers, matrix.shape)


def marked(matrix: Sparse) -> Sparse:
    """The matrix with 1 for each stored value."""
    return with_values(matrix, np.ones(matrix.nnz, np.float32))


def tolerance_relation(documents: Sparse, theta: int) -> Sparse:
    """terms × terms: row t marks t and the terms that share at least θ documents with it (Algorithm 2)."""
    every = np.arange(documents.shape[1])
    relation = co_occurrence(documents, theta) + rows_matrix(every, every, shape=(len(every), len(every)))
    relation.data[:] = 1
    return relation


def co_occurrence(documents: Sparse, theta: int) -> Sparse:
    """terms × terms: how many documents two terms share, where that is at least θ."""
    size = documents.shape[1]
    # A term in fewer than θ documents shares θ with no other, and most terms are that rare.
    frequent = np.bincount(documents.indices, minlength=size) >= theta
    kept = frequent[documents.indices]
    document, term = entry_rows(documents)[kept], documents.indices[kept]
    by_term = stable_order(term)
    holders = rows_matrix(term[by_term], document[by_term], shape=documents.shape[::-1])  # terms × documents
    return _product(holders, rows_matrix(document, term, shape=documents.shape), least=theta)


def rough_membership(sets: Sparse, relation: Sparse) -> Sparse:
    """sets × terms: the share of each term's class that lies in the set."""
    inside = _product(marked(sets), relation, least=1)
    class_sizes = gaps(relation.indptr)[inside.indices]
    return sparse.csr_array((inside.data / class_sizes, inside.indices, inside.indptr), inside.shape)


def lower_approximation(sets: Sparse, relation: Sparse) -> Sparse:
    """sets × terms: the terms whose whole class lies in the set."""
    shares = rough_membership(sets, relation)
    return marked(kept_entries(shares, shares.data == 1))


def upper_approximation(sets: Sparse, relation: Sparse, times: int = 1) -> Sparse:
    """sets × terms: the terms whose class meets the set. Applied 0 times, it is the set."""
    upper = marked(sets)
    for _ in range(times):
        before, upper = upper.nnz, _product(upper, relation, least=1)
        upper.data[:] = 1
        if upper.nnz == before:
            break
    return upper


def inverse_frequency(counts: Sparse) -> Floats:
    """ln(N / df) for each term."""
    frequency = np.bincount(counts.indices, minlength=counts.shape[1])
    idf: Floats = np.log(max(counts.shape[0], 1) / np.maximum(frequency, 1))
    return idf


def plain_vectors(counts: Sparse, idf: Floats) -> Sparse:
    """documents × terms: unit rows of (1 + ln tf) × idf. A term of no weight keeps its cell."""
    return unit_sparse_rows(with_values(counts, damped(counts.data) * idf[counts.indices]))


def enriched_vectors(plain: Sparse, upper: Sparse, idf: Floats) -> Sparse:
    """Unit rows in which a term gained from the upper approximation weighs less than any of the document's own."""
    filled = gaps(plain.indptr) > 0
    lightest = np.zeros(plain.shape[0], np.float32)
    lightest[filled] = np.minimum.reduceat(plain.data, plain.indptr[:-1][filled])
    gained = with_values(upper, lightest[entry_rows(upper)] * (idf / (1 + idf))[upper.indices])
    # Since idf / (1 + idf) is under 1, the maximum leaves the document's own weights as they are.
    return unit_sparse_rows(plain.maximum(gained))


def _product(left: Sparse, right: Sparse, least: int) -> Sparse:
    """The values of left @ right from `least` up. Rows go in blocks, so that the smaller values are never all held."""
    blocks, cells = [], 0
    for rows in _blocks(left, right):
        block = rows @ right
        blocks.append(kept_entries(block, block.data >= least) if least > 1 else block)
        if (cells := cells + blocks[-1].nnz) > MAX_CELLS:
            raise LimitError(f"the tolerance classes relate more than the limit of {MAX_CELLS:,} pairs; raise theta")
    return blocks[0] if len(blocks) == 1 else sparse.vstack(blocks, format="csr")


def _blocks(left: Sparse, right: Sparse) -> Iterator[Sparse]:
    """The rows of `left`, in blocks that each take about as many multiplications."""
    entry_steps = gaps(right.indptr)[left.indices]  # An entry is multiplied by a whole row of `right`.
    steps = offsets(entry_steps)[left.indptr]  # Before each row, and then in all.
    if steps[-1] > MAX_STEPS:
        raise LimitError(f"the tolerance classes take more than the limit of {MAX_STEPS:,} steps; raise theta")
    if steps[-1] <= _BLOCK_STEPS:
        yield left
        return
    starts = np.unique(np.searchsorted(steps, np.arange(0, steps[-1], _BLOCK_STEPS)))
    for start, end in pairwise([*starts.tolist(), left.shape[0]]):
        yield left[start:end]
