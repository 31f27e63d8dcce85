"""A column, read once, that then gives any topic's figures.

Each method takes the topic's positions, and the number of topics that are tested beside it.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, compress
from typing import Literal

import numpy as np

from subtopic.base.records import Record
from subtopic.engine.maths.arrays import Floats, Ints
from subtopic.writers.summary.chance import Scale, is_excess
from subtopic.writers.summary.columns import groups_of
from subtopic.writers.summary.data import BLANK, Asked, Mean, Timeline
from subtopic.writers.summary.numbers import read_numbers
from subtopic.writers.summary.periods import UNDATED, read_periods


class Breakdown:
    def __init__(self, records: Sequence[Record], everyone: list[int], column: str, asked: Asked) -> None:
        groups = groups_of(records, column, asked.every, asked.date_order)
        self.notes = groups.notes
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
        self._scale = Scale.of(self._given(everyone))
        self.overall = Mean(_mean(self._scale.ordered), len(self._scale.ordered))

    def mean(self, positions: list[int], topics: int) -> Mean:
        given = self._given(positions)
        mean, overall = _mean(given), self.overall.mean
        # A few huge numbers can put a mean on one side while most of the numbers lie on the other.
        if mean is None or overall is None or self._scale.lean(given, topics) * (mean - overall) <= 0:
            return Mean(mean, len(given))
        return Mean(mean, len(given), "higher" if mean > overall else "lower")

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
        dated = self._dated(everyone)
        self._scale = Scale.of(dated.astype(float))
        self.timeline = Timeline(column, periods.every, self._names, self.counts(everyone), len(everyone) - len(dated))

    def counts(self, positions: list[int]) -> list[int]:
        return list(map(int, np.bincount(self._dated(positions), minlength=len(self._names))))

    def trend(self, positions: list[int], topics: int) -> Literal["rising", "falling"] | None:
        lean = self._scale.lean(self._dated(positions).astype(float), topics)
        return "rising" if lean > 0 else "falling" if lean < 0 else None

    def peaks(self, positions: list[int], topics: int) -> list[str]:
        counts, totals = self.counts(positions), self.timeline.totals
        return list(compress(self._names, is_excess(counts, sum(counts), totals, sum(totals), topics * len(totals))))

    def _dated(self, positions: list[int]) -> Ints:
        places: Ints = self._places[positions]
        return places.compress(places != UNDATED)
