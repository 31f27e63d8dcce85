"""Similarity density, and how far enrichment raises it (Nguyen and Ho, section 6.2)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from subtopic.engine.maths.arrays import Sparse, entry_rows
from subtopic.engine.model.tolerance import ToleranceModel

LEVELS, THETA = (0.0, 0.33, 0.5, 0.67), 5  # As in the paper's Figure 3.
MAX_DOCUMENTS = 5000  # Every pair is compared.
_BLOCK_ROWS = 500
_ROUNDING = 1e-6  # So that a cosine equal to the level is never taken for one above it.


@dataclass(frozen=True)
class Density:
    """The pairs of documents whose cosine is above a level, before and after enrichment."""

    level: float
    plain: int
    enriched: int

    @property
    def improvement(self) -> float | None:
        """The relative gain, if there was any pair before."""
        return (self.enriched - self.plain) / self.plain if self.plain else None


def densities(model: ToleranceModel) -> tuple[Density, ...]:
    plain, enriched = (pairs_above(model.matrix(enriched=each), LEVELS) for each in (False, True))
    return tuple(map(Density, LEVELS, plain, enriched))


def pairs_above(vectors: Sparse, levels: Sequence[float]) -> list[int]:
    """For each level, how many pairs of unit rows have a larger cosine."""
    counts, columns = np.zeros(len(levels), np.int64), vectors.T.tocsr()
    for start in range(0, vectors.shape[0], _BLOCK_ROWS):
        block = vectors[start : start + _BLOCK_ROWS] @ columns
        cosines = block.data[block.indices > start + entry_rows(block)]
        counts += [np.count_nonzero(cosines > level + _ROUNDING) for level in levels]
    return [int(count) for count in counts]
