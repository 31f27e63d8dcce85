"""Reading a column of dates as people write them."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Literal, NamedTuple

from dateutil import parser

from subtopic.writers.summary.data import DateOrder

_LONGEST = 80
_DAY_AND_MONTH = re.compile(r"(?<![\d./:-])(\d\d?)([./-]) ?(\d\d?)\2 ?(?:\d{4}|\d\d)(?!\d)")
_TIME = re.compile(r"(?<![\d+-])\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?")
_YEAR_FIRST = re.compile(r"\D*\d{4}")
_ORDERS: dict[DateOrder, str] = {"dmy": "day first", "mdy": "month first"}
# Read with each as the default, a date comes out the same only in the parts that it states.
_DEFAULTS = datetime(1904, 1, 1), datetime(1908, 3, 3)
# Dates that programs write as a count: the range of the count, its zero and its unit.
_COUNTED = (
    (range(10_000, 80_000), datetime(1899, 12, 30), timedelta(days=1)),  # A spreadsheet's.
    (range(10**8, 5 * 10**9), datetime(1970, 1, 1), timedelta(seconds=1)),
    (range(10**11, 5 * 10**12), datetime(1970, 1, 1), timedelta(milliseconds=1)),
)


class Dated(NamedTuple):
    day: date
    precision: Literal["day", "month", "year"] = "day"


@dataclass(frozen=True)
class Order:
    """Whether a column's dates such as 03/04/2024 have the day first."""

    day_first: bool
    doubt: str | None = None


def settled_order(texts: Collection[str], given: DateOrder | None) -> Order:
    """One order for the whole column, from its dates that have a number above 12."""
    found = [match for text in texts if (match := _DAY_AND_MONTH.search(text[:_LONGEST]))]
    proofs = {
        "dmy": [match[0] for match in found if int(match[3]) <= 12 < int(match[1])],
        "mdy": [match[0] for match in found if int(match[1]) <= 12 < int(match[3])],
    }
    open_dates = [match[0] for match in found if int(match[1]) != int(match[3])]
    lead = len(proofs["dmy"]) - len(proofs["mdy"])
    with_dots = all(match[2] == "." for match in found)  # Where dates are written with dots, the day comes first.
    order = given or ("dmy" if lead > 0 or (lead == 0 and with_dots) else "mdy")
    other: DateOrder = "mdy" if order == "dmy" else "dmy"
    doubt = None
    if proofs[other]:
        doubt = f"was read {_ORDERS[order]}, except for dates such as {proofs[other][0]}, which can't be"
    elif open_dates and not (given or proofs[order]):
        doubt = (
            f"has dates such as {open_dates[0]} that could have the day or the month first. "
            f"They were read {_ORDERS[order]}; if that is wrong, set the date order to {other}"
        )
    return Order(order == "dmy", doubt)


def read_date(text: str, order: Order) -> Dated | None:
    """The day as it is written, whatever the time zone. None if the text states no year, or is no date."""
    if not 4 <= len(text) <= _LONGEST:
        return None
    if re.fullmatch(r"\d+(?:\.\d+)?", text) and len(text.partition(".")[0]) not in (2, 4, 8):
        count = int(text.partition(".")[0])
        return next((Dated((zero + count * unit).date()) for span, zero, unit in _COUNTED if count in span), None)
    with suppress(ValueError):  # Much quicker, and most exports are written so.
        return Dated(datetime.fromisoformat(text).date())
    # Reading is slow, and with one time of day for all, most timestamps repeat.
    return _parsed(_TIME.sub("01:00", text), order.day_first and not _YEAR_FIRST.match(text))


@lru_cache(maxsize=10_000)
def _parsed(text: str, day_first: bool) -> Dated | None:
    try:
        one, other = (parser.parse(text, default=each, dayfirst=day_first, ignoretz=True) for each in _DEFAULTS)
    except (ValueError, ArithmeticError):
        return None
    if one.year != other.year:
        return None
    return Dated(one.date(), "year" if one.month != other.month else "month" if one.day != other.day else "day")
