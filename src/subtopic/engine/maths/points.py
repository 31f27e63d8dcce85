"""Vectors with a sparse part and a dense part, centred without making the sparse part dense."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from subtopic.engine.maths.arrays import (
    Floats,
    Ints,
    Sparse,
    compressed,
    entry_rows,
    gaps,
    inverse,
    membership_matrix,
    row_products,
    row_run,
    with_values,
)
from subtopic.engine.maths.neighbourhoods import cosines_from

_DENSE_CELLS = 4_000_000  # The largest dense copy of a sparse part.


@dataclass(frozen=True)
class Points:
    """The product of two points is `sparse·sparse + dense·dense - excess·excess`.

    For a sparse s and a mean m with direction u, s - m is s without its part along u, plus (s·u - |m|) u.
    So `sparse` keeps s whole, `excess` holds s·u to take away again, and one dense column holds s·u - |m|.
    All three are linear in the point, so a sum of points is the sum of each.
    """

    sparse: Sparse
    dense: Floats
    excess: Floats

    def __len__(self) -> int:
        return len(self.dense)

    def __getitem__(self, rows: Ints | slice) -> "Points":
        words = row_run(self.sparse, rows) if isinstance(rows, slice) else self.sparse[rows]
        return Points(words, self.dense[rows], self.excess[rows])

    def products(self, other: "Points") -> Floats:
        """self × other."""
        products: Floats = self.dense @ other.dense.T
        products -= np.dot(self.excess, other.excess.T)
        products += _sparse_products(self.sparse, other.sparse)
        return products

    def cosines(self) -> Floats:
        """self × self, normalised."""
        return cosines_from(lambda these, those: self[these].products(self[those]), len(self))

    def lengths(self) -> Floats:
        squares = np.bincount(entry_rows(self.sparse), self.sparse.data**2, len(self)).astype(np.float32)
        squares += row_products(self.dense, self.dense) - row_products(self.excess, self.excess)
        return np.sqrt(np.maximum(squares, 0))

    def sums(self, weights: Sparse) -> "Points":
        """One weighted sum of the points for each row of weights."""
        return Points(weights @ self.sparse, weights @ self.dense, weights @ self.excess)

    def centres(self, groups: Sequence[Ints]) -> "Points":
        """The direction of each group's mean."""
        return self.sums(membership_matrix(groups, len(self))).unit()

    def scaled(self, factors: Floats) -> "Points":
        column = factors.astype(np.float32)[:, None]
        values = self.sparse.data * column[entry_rows(self.sparse), 0]
        return Points(with_values(self.sparse, values), self.dense * column, self.excess * column)

    def unit(self) -> "Points":
        return self.scaled(inverse(self.lengths(), floor=1e-3))


def _sparse_products(left: Sparse, right: Sparse) -> Floats:
    """`left @ right.T`, which is quicker with the columns that `right` uses made dense."""
    is_used = np.bincount(right.indices, minlength=right.shape[1]) > 0
    places, count = is_used.cumsum() * is_used, is_used.sum() + 1  # All unused columns share place 0.
    if count * right.shape[0] > _DENSE_CELLS:
        return np.asarray((left @ right.T).toarray())
    columns = np.zeros((count, right.shape[0]), np.float32)
    columns[places[right.indices], entry_rows(right)] = right.data
    products: Floats = compressed(left.data, places[left.indices], left.indptr, (left.shape[0], count)) @ columns
    return products


def centred(rows: Floats | Sparse, mean: Floats, weight: float) -> Points:
    """Unit rows less their mean, scaled to a squared length of `weight`. A row of zeros stays zero."""
    count = rows.shape[0]
    if isinstance(rows, np.ndarray):
        dense, filled = rows - mean, row_products(rows, rows) > 0
        scale = inverse(np.sqrt(row_products(dense, dense))) * filled * np.float32(weight**0.5)
        dense *= scale[:, None]
        nothing = compressed(np.zeros(0, np.float32), np.zeros(0, int), np.zeros(count + 1, int), (count, 0))
        return Points(nothing, dense, np.zeros((count, 0), np.float32))
    size = np.linalg.norm(mean)
    along: Floats = np.asarray(rows @ mean / max(size, 1e-9), np.float32)[:, None]  # s·u, as a column.
    filled = gaps(rows.indptr) > 0
    lengths = np.sqrt(np.maximum(1 - 2 * size * along[:, 0] + size**2, 0))  # |s - m|, since |s| is 1.
    return Points(rows, along - size, along).scaled(filled * weight**0.5 * inverse(lengths, floor=1e-3))


def joined(parts: Sequence[Points]) -> Points:
    """The same points in all of several spaces at once."""
    wide = [part.sparse for part in parts if part.sparse.shape[1]] or [parts[0].sparse]
    return Points(
        wide[0] if len(wide) == 1 else sparse.hstack(wide, format="csr"),
        np.hstack([part.dense for part in parts]),
        np.hstack([part.excess for part in parts]),
    )
