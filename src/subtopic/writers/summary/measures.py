"""A column, read once, that then gives any topic's figures.

Each method takes the topic's positions, and the number of topics that are tested beside it.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, compress
from typing import Literal

import numpy as np

from subtopic.base.records import Record
from subtopic.engine.maths.arrays import Bools, Floats, Ints
from subtopic.engine.maths.chance import is_excess, lean
from subtopic.writers.summary.columns import groups_of
from subtopic.writers.summary.data import BLANK, Asked, Mean, Timeline
from subtopic.writers.summary.numbers import read_numbers
from subtopic.writers.summary.periods import UNDATED, read_periods


class Breakdown:
    def __init__(self, records: Sequence[Record], everyone: list[int], column: str, asked: Asked) -> None:
        groups = groups_of(records, column, asked.every, asked.date_order)
        self.notes, self.are_periods = groups.notes, groups.are_periods
        self._values = groups.values
        self._ranks = {name: rank for rank, name in enumerate(groups.names)}
        self._population = len(everyone)
        self.totals = self.counts(everyone)

    def counts(self, positions: list[int]) -> dict[str, int]:
        counts = Counter(chain.from_iterable(self._values[position] for position in positions))
        return {value: counts[value] for value in sorted(counts, key=self._ranks.__getitem__)}

    def over(self, positions: list[int], topics: int) -> list[str]:
        counts = self.counts(positions)
        totals = [self.totals[value] for value in counts]
        excess = is_excess(list(counts.values()), len(positions), totals, self._population, topics * len(self.totals))
        return [value for value in compress(counts, excess) if value != BLANK]


class Average:
    def __init__(self, records: Sequence[Record], everyone: list[int], column: str) -> None:
        numbers = read_numbers(records, column)
        self.notes = numbers.notes
        self._values = np.array(numbers.values)
        given = self._given(everyone)
        self._levels = np.unique(np.quantile(given, np.linspace(0, 1, 101), method="lower") if len(given) else given)
        self._totals = self._histogram(given)
        self.overall = Mean(_mean(given), len(given))

    def mean(self, positions: list[int], topics: int) -> Mean:
        given = self._given(positions)
        mean, overall = _mean(given), self.overall.mean
        # A few huge numbers can put a mean on one side while most of the numbers lie on the other.
        if (
            mean is None
            or overall is None
            or lean(self._histogram(given), self._totals, topics) * (mean - overall) <= 0
        ):
            return Mean(mean, len(given))
        return Mean(mean, len(given), "higher" if mean > overall else "lower")

    def _histogram(self, numbers: Floats) -> Ints:
        return np.bincount(np.searchsorted(self._levels, numbers), minlength=len(self._levels))

    def _given(self, positions: list[int]) -> Floats:
        values: Floats = self._values[positions]
        return values[~np.isnan(values)]


def _mean(numbers: Floats) -> float | None:
    return float(f"{(numbers / len(numbers)).sum():.12g}") if len(numbers) else None


class Series:
    def __init__(self, records: Sequence[Record], everyone: list[int], column: str, asked: Asked) -> None:
        periods = read_periods(records, column, asked.every, asked.date_order)
        self.notes = periods.notes
        self._places, self._names = np.array(periods.places), periods.names
        totals = self.counts(everyone)
        self.timeline = Timeline(column, periods.every, self._names, totals, len(everyone) - sum(totals))

    def counts(self, positions: list[int]) -> list[int]:
        places = self._places[positions]
        return list(map(int, np.bincount(places[places != UNDATED], minlength=len(self._names))))

    def trend(self, positions: list[int], topics: int) -> Literal["rising", "falling"] | None:
        counts = self.counts(positions)
        steady = ~self._is_peak(counts, topics)  # A burst that came and went is no trend.
        steady[[0, -1]] = True
        totals = np.array(self.timeline.totals)
        leaning = lean(np.array(counts)[steady], totals[steady], topics)
        return "rising" if leaning > 0 else "falling" if leaning < 0 else None

    def peaks(self, positions: list[int], topics: int) -> list[str]:
        return list(compress(self._names, self._is_peak(self.counts(positions), topics)))

    def _is_peak(self, counts: list[int], topics: int) -> Bools:
        totals = self.timeline.totals
        return is_excess(counts, sum(counts), totals, sum(totals), topics * len(totals))
