"""Grouping documents by what a column holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from subtopic.base.records import Record, check_fields, values_at
from subtopic.writers.summary.data import BLANK, DateOrder, Every
from subtopic.writers.summary.dates import Order, read_date
from subtopic.writers.summary.periods import UNDATED, read_periods

READABLE_VALUES = 30
_SAMPLE = 100


@dataclass(frozen=True)
class Groups:
    names: list[str]  # In the order in which they are shown.
    values: list[tuple[str, ...]]  # For each document. A list puts it in several groups.
    notes: list[str]
    are_periods: bool = False


def groups_of(
    records: Sequence[Record], column: str, every: Every | None = None, date_order: DateOrder | None = None
) -> Groups:
    """A group for each value. Dates are grouped into periods if there are many, or if a period is given."""
    check_fields([column], records)
    values = [tuple({text.strip() for text in values_at(record, column)} - {""}) or (BLANK,) for record in records]
    names = sorted(set(chain.from_iterable(values)), key=_natural_order)
    if (every or len(names) > READABLE_VALUES) and _are_days([name for name in names if name != BLANK]):
        periods = read_periods(records, column, every, date_order)
        values = [(BLANK if place == UNDATED else periods.names[place],) for place in periods.places]
        return Groups([*periods.names, *[BLANK] * (UNDATED in periods.places)], values, periods.notes, True)
    return Groups(names, values, [])


def _are_days(texts: list[str]) -> bool:
    """A bare number, or a version such as 1.2.30, could be read as a date but is likelier not to be one."""
    sample = texts[:: len(texts) // _SAMPLE + 1]
    dates = [
        read_date(text, Order(day_first=False))
        for text in sample
        if not re.fullmatch(r"[\d,]+(?:\.\d+)?|\d\.\d+\.\d\d?|\d+\.\d\.\d\d?", text)
    ]
    return sum(dated is not None and dated.precision == "day" for dated in dates) > 0.8 * len(sample)


def _natural_order(value: str) -> tuple[bool, str, str]:
    """Puts "week 9" before "week 10", and blanks last."""
    return value == BLANK, re.sub(r"\d+", lambda digits: digits[0].zfill(20), value.casefold()), value
