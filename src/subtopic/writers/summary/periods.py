"""Putting each document into a day, week, month, quarter or year."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from subtopic.base.errors import LimitError, SubtopicError
from subtopic.base.records import Record
from subtopic.writers.summary.cells import first_values, left_out
from subtopic.writers.summary.data import DateOrder, Every
from subtopic.writers.summary.dates import Dated, read_date, settled_order

UNDATED = -1
_MOST_PERIODS = 5_000
_READABLE_PERIODS = 40
_FAR = 5  # A date is a placeholder or a slip if it lies this many times the others' span away from them.


class _Calendar(NamedTuple):
    number: Callable[[date], int]
    name: Callable[[int], str]
    precisions: tuple[str, ...]  # Those of the dates that lie within one period.


_CALENDARS: dict[Every, _Calendar] = {
    "day": _Calendar(date.toordinal, lambda number: date.fromordinal(number).isoformat(), ("day",)),
    "week": _Calendar(
        lambda day: (day.toordinal() - 1) // 7,
        lambda number: "{}-W{:02}".format(*date.fromordinal(7 * number + 1).isocalendar()),
        ("day",),
    ),
    "month": _Calendar(
        lambda day: 12 * day.year + day.month - 1,
        lambda number: f"{number // 12}-{number % 12 + 1:02}",
        ("day", "month"),
    ),
    "quarter": _Calendar(
        lambda day: 4 * day.year + (day.month - 1) // 3,
        lambda number: f"{number // 4}-Q{number % 4 + 1}",
        ("day", "month"),
    ),
    "year": _Calendar(lambda day: day.year, str, ("day", "month", "year")),
}


@dataclass(frozen=True)
class Periods:
    every: Every
    names: list[str]
    places: list[int]  # For each document, its period or UNDATED.
    notes: list[str]


def read_periods(
    records: Sequence[Record], column: str, every: Every | None = None, date_order: DateOrder | None = None
) -> Periods:
    texts = first_values(records, column)
    written = dict.fromkeys(filter(None, texts))
    order = settled_order(written, date_order)
    read = {text: dated for text in written if (dated := read_date(text, order))}
    if not read:
        example = f"; it holds {next(iter(written))!r:.60}" if written else ""
        raise SubtopicError(f"the column {column!r} has no dates{example}")
    likely = _likely_days([read[text].day for text in texts if text in read])
    near = {text: dated for text, dated in read.items() if dated.day.toordinal() in likely}
    every = every or _readable_period([near[text] for text in texts if text in near])
    calendar = _CALENDARS[every]
    numbers = {
        text: calendar.number(day) for text, (day, precision) in near.items() if precision in calendar.precisions
    }
    if not numbers:
        raise SubtopicError(f"the column {column!r} has dates such as {next(iter(near))!r}, which name no {every}")
    span = range(min(numbers.values()), max(numbers.values()) + 1)
    if len(span) > _MOST_PERIODS:
        raise LimitError(f"the column {column!r} spans {len(span):,} {every}s, past the limit of {_MOST_PERIODS:,}")
    notes = [
        *([f"{column!r} {order.doubt}."] if order.doubt else []),
        *left_out(column, texts, written.keys() - read.keys(), "not readable as a date"),
        *left_out(column, texts, read.keys() - near.keys(), "far from all other dates"),
        *left_out(column, texts, near.keys() - numbers.keys(), f"without a {every}"),
    ]
    places = [numbers[text] - span.start if text in numbers else UNDATED for text in texts]
    return Periods(every, list(map(calendar.name, span)), places, notes)


def _likely_days(days: list[date]) -> range:
    """Leaves out the likes of 1900-01-01 and 9999-12-31, which would stretch a series over centuries."""
    ordered, tail = sorted(days), len(days) // 20
    early, late = ordered[tail].toordinal(), ordered[-1 - tail].toordinal()
    reach = _FAR * max(late - early, 2 * 365)
    return range(early - reach, late + reach + 1)


def _readable_period(dates: list[Dated]) -> Every:
    """The shortest period that nearly all the dates state, and of which there are few enough to read."""
    earliest, latest = min(dates).day, max(dates).day
    for every, calendar in _CALENDARS.items():
        stated = sum(dated.precision in calendar.precisions for dated in dates)
        if calendar.number(latest) - calendar.number(earliest) < _READABLE_PERIODS and stated >= 0.9 * len(dates):
            return every
    return "year"
