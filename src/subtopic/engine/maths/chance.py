"""Whether a topic's documents differ from the others by more than chance would make them.

Every mark rests on Fisher's exact test, which holds for small topics and skewed numbers alike. Bonferroni's correction
keeps the chance of any false mark on a column, among the topics at one depth, below `RISK`.
"""

import numpy as np
from numpy.typing import ArrayLike

from subtopic.engine.maths.arrays import Bools, Ints

RISK = 0.01
_CUTS = np.linspace(0.05, 0.95, 10)


def is_excess(hits: ArrayLike, draws: int, marked: ArrayLike, population: int, tests: int) -> Bools:
    """Whether so many hits are too many, in a draw from a population of which so many are marked."""
    from scipy.stats import hypergeom

    hits, marked = np.asarray(hits), np.asarray(marked)
    excess: Bools = hits * population > marked * draws
    excess[excess] = hypergeom.sf(hits[excess] - 1, population, marked[excess], draws) * tests < RISK
    return excess


def lean(counts: Ints, totals: Ints, tests: int) -> int:
    """Which way a topic's counts lean along some ordered levels, beside the totals of all documents.

    The levels are cut in two at each of several places. It is 1 if too many of the topic's documents lie above a cut,
    -1 if too many lie below one, and 0 if both or neither.
    """
    draws, population = int(counts.sum()), int(totals.sum())
    if len(totals) < 2:
        return 0
    # A cut after the last level would have nothing above it.
    cuts = np.unique(np.searchsorted(totals.cumsum(), _CUTS * population).clip(max=len(totals) - 2))
    below, all_below, tests = counts.cumsum()[cuts], totals.cumsum()[cuts], 2 * tests * len(cuts)
    high = is_excess(draws - below, draws, population - all_below, population, tests).any()
    low = is_excess(below, draws, all_below, population, tests).any()
    return int(high) - int(low)
