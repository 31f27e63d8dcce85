"""Whether a topic's documents differ from the others by more than chance would make them.

Every mark rests on Fisher's exact test, which holds for small topics and skewed numbers alike. Bonferroni's correction
keeps the chance of any false mark on a column, among the topics at one depth, below `RISK`.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from subtopic.engine.maths.arrays import Bools, Floats

RISK = 0.01
_CUTS = np.linspace(0.05, 0.95, 10)


def is_excess(hits: ArrayLike, draws: int, marked: ArrayLike, population: int, tests: int) -> Bools:
    """Whether so many hits are too many, in a draw from a population of which so many are marked."""
    from scipy.stats import hypergeom

    hits, marked = np.asarray(hits), np.asarray(marked)
    excess: Bools = hits * population > marked * draws
    excess[excess] = hypergeom.sf(hits[excess] - 1, population, marked[excess], draws) * tests < RISK
    return excess


@dataclass(frozen=True)
class Scale:
    """A column's numbers in order, and some cuts that each part them into lower and higher ones."""

    ordered: Floats
    cuts: Floats

    @classmethod
    def of(cls, numbers: Floats) -> "Scale":
        ordered = np.sort(numbers)
        cuts = np.unique(np.quantile(ordered, _CUTS, method="lower")) if len(ordered) else ordered
        # A cut at the greatest number has nothing above it, so it moves to the next below.
        return cls(ordered, np.unique(np.minimum(cuts, ordered[ordered < ordered[-1:]].max(initial=-np.inf))))

    def lean(self, drawn: Floats, tests: int) -> int:
        """1 if too many drawn numbers lie above a cut, -1 if too many lie below one, and 0 if both or neither."""
        below, all_below = (np.searchsorted(each, self.cuts, "right") for each in (np.sort(drawn), self.ordered))
        draws, population, tests = len(drawn), len(self.ordered), 2 * tests * len(self.cuts)
        high = is_excess(draws - below, draws, population - all_below, population, tests).any()
        low = is_excess(below, draws, all_below, population, tests).any()
        return int(high) - int(low)
