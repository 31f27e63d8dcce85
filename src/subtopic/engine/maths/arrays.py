"""Array types, and the few array idioms that every stage uses.

Lists of different lengths are kept end to end in one array. Each is a *run*, and the *edges* say where each run starts,
and then where the last one ends. A sparse matrix is such a list of rows: `indices` and `data` hold the columns and the
values of its *entries*, and `indptr` the edges. A *cell* is `row * width + column`: a pair as one number, which NumPy
can sort and count.
"""

import copy
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Bools: TypeAlias = NDArray[np.bool_]
Sparse: TypeAlias = sparse.csr_array

DENSE_CELLS = 100_000  # Up to this size, dense rows are quicker than SciPy's sparse ones.


def offsets(lengths: Ints | Bools) -> Ints:
    """Where each of some consecutive runs starts, then where the last one ends."""
    edges = np.zeros(len(lengths) + 1, dtype=np.int64)
    np.add.accumulate(lengths, out=edges[1:], dtype=np.int64)
    return edges


def all_of(runs: Iterable[Ints]) -> Ints:
    """The runs end to end, of which there may be none."""
    return np.concatenate([np.zeros(0, np.intp), *runs])


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """`range(start, start + length)` for each pair, joined."""
    edges = offsets(lengths)
    places: Ints = np.arange(edges[-1]) + (starts - edges[:-1]).repeat(lengths)
    return places


def gaps(edges: Ints) -> Ints:
    """The lengths of the runs between edges: the reverse of `offsets`."""
    return edges[1:] - edges[:-1]


def slices(edges: Ints) -> list[slice]:
    """The runs between edges."""
    return [slice(start, end) for start, end in pairwise(edges.tolist())]


def run_edges(starts: Bools) -> Ints:
    """Where each marked run starts, then where the last one ends."""
    return np.concatenate((starts, [True])).nonzero()[0]


def run_starts(values: Ints) -> Bools:
    """Marks each value that differs from the one before it."""
    starts = np.empty(len(values), dtype=bool)
    starts[:1] = True
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def stable_order(keys: Ints) -> Ints:
    """The order that sorts the keys, and leaves equal ones as they came."""
    bits = len(keys).bit_length()
    if int(np.abs(keys).max(initial=0)).bit_length() + bits > 63:
        return np.argsort(keys, kind="stable")
    # Sorting numbers is several times quicker than finding their order, so each key carries its place in its low bits.
    order: Ints = np.sort(keys.astype(np.int64) << bits | np.arange(len(keys))) & (2**bits - 1)
    return order


def members_of(groups: Ints) -> list[Ints]:
    """From each point's group to each group's points, without the empty groups."""
    order = stable_order(groups)
    return [order[run] for run in slices(run_edges(run_starts(groups[order])))]


def least_of_each(groups: Ints, values: Ints | Floats) -> Ints:
    """For each group in turn, the place of its least value. Of equal ones, the first is taken."""
    order = np.lexsort((values, groups))
    least: Ints = order[run_starts(groups[order])]
    return least


def new_numbers(kept: Bools) -> Ints:
    """The number that each marked item has once the others are dropped."""
    numbers: Ints = kept.cumsum() - 1
    return numbers


def totals(keys: Ints, weights: Floats | None = None) -> tuple[Ints, Floats]:
    """The distinct keys in order, and how often each occurs or the sum of its weights."""
    if weights is None:
        keys = np.sort(keys)
        edges = run_edges(run_starts(keys))
        return keys[edges[:-1]], gaps(edges).astype(np.float32)
    order = stable_order(keys)
    keys = keys[order]
    starts = run_starts(keys).nonzero()[0]
    return keys[starts], np.add.reduceat(weights[order], starts)


def count_matrix(rows: Ints, columns: Ints, shape: tuple[int, int], weights: Floats | None = None) -> Sparse:
    """How often each (row, column) pair occurs, or the sum of its weights, with each row's columns in order."""
    cells, values = totals(rows.astype(np.int64) * shape[1] + columns, weights)
    rows = cells // max(shape[1], 1)
    columns = cells - rows * shape[1]  # Quicker than the remainder.
    return rows_matrix(rows, columns, shape=shape, values=values)


def rows_matrix(rows: Ints, columns: Ints, *, shape: tuple[int, int], values: Ints | Floats | None = None) -> Sparse:
    """The matrix with these entries (ones by default), which are given row by row."""
    data = np.ones(len(rows), np.float32) if values is None else values.astype(np.float32)
    pointers = offsets(np.bincount(rows, minlength=shape[0]))
    return compressed(data, columns, pointers, shape)


def membership_matrix(groups: Sequence[Ints], texts: int) -> Sparse:
    """groups × texts, 1 where the group holds the text."""
    members, edges = all_of(groups), offsets(np.fromiter(map(len, groups), np.intp, len(groups)))
    return compressed(np.ones(len(members), np.float32), members, edges, (len(groups), texts))


def compressed(values: Floats, columns: Ints, pointers: Ints, shape: tuple[int, int]) -> Sparse:
    """The matrix with these entries and edges of rows. Given 32-bit indices, SciPy needn't scan them for a type."""
    return sparse.csr_array(
        (values, columns.astype(np.int32, copy=False), pointers.astype(np.int32, copy=False)), shape
    )


def entry_rows(matrix: Sparse) -> Ints:
    """The row of each stored value."""
    return np.arange(matrix.shape[0]).repeat(gaps(matrix.indptr))


def row_entries(pointers: Ints, rows: Ints) -> tuple[Ints, Ints]:
    """The stored values of some rows of a sparse matrix: each one's place in `rows`, and its place in the matrix."""
    lengths = pointers[rows + 1] - pointers[rows]
    return np.arange(len(rows)).repeat(lengths), ranges(pointers[rows], lengths)


def row_run(matrix: Sparse, rows: slice) -> Sparse:
    """`matrix[rows]` for consecutive rows, without a copy."""
    start, end, _ = rows.indices(matrix.shape[0])
    if end - start == matrix.shape[0]:
        return matrix
    pointers = matrix.indptr[start : end + 1]
    entries = slice(pointers[0], pointers[-1])
    shape = (end - start, matrix.shape[1])
    return compressed(matrix.data[entries], matrix.indices[entries], pointers - pointers[0], shape)


def with_values(matrix: Sparse, values: Floats) -> Sparse:
    """The matrix with other values in the same cells."""
    other = copy.copy(matrix)  # The constructor would check the cells again.
    other.data = values.astype(np.float32, copy=False)
    return other


def dense(matrix: Floats | Sparse) -> Floats:
    """The matrix as an array, whichever form it has."""
    return matrix if isinstance(matrix, np.ndarray) else matrix.toarray()


def row_products(left: Floats, right: Floats) -> Floats:
    """The inner product of each row with the same row of the other matrix."""
    products: Floats = np.einsum("ij,ij->i", left, right)
    return products


def unit_rows(matrix: Floats) -> Floats:
    """Each row scaled to length 1. A row of zeros, or of rounding errors, becomes zeros."""
    lengths = np.sqrt(row_products(matrix, matrix))
    scaled: Floats = matrix * inverse(lengths)[:, None]
    return scaled


def unit_sparse_rows(matrix: Sparse) -> Sparse:
    """Like `unit_rows`. Every entry keeps its place."""
    rows = entry_rows(matrix)
    lengths = np.sqrt(np.bincount(rows, matrix.data**2, matrix.shape[0]))
    return with_values(matrix, matrix.data * inverse(lengths)[rows])


def row_shares(matrix: Sparse) -> Sparse:
    """Each value as a share of its row's sum."""
    return with_values(matrix, matrix.data * inverse(matrix.sum(axis=1))[entry_rows(matrix)])


def damped(counts: Floats) -> Floats:
    """1 + ln(count). A weighted count can be under 1, where that would turn negative, and is then left as it is."""
    result: Floats = np.minimum(counts, 1) + np.log(np.maximum(counts, 1))
    return result


def inverse(values: Floats, floor: float = 1e-5) -> Floats:
    """1 / value, or 0 where the value is too small to divide by."""
    result: Floats = (values > floor) / np.maximum(values, floor)
    return result


def spread(values: Ints, most: int) -> Ints:
    """At most so many of the values, evenly spaced."""
    return values if len(values) <= most else values[np.arange(most) * len(values) // most]
