"""The columns that the page offers, and what each is good for."""

import random
import re
from collections.abc import Sequence
from typing import Any

from subtopic.base.clustering import Clustering
from subtopic.base.errors import SubtopicError
from subtopic.base.records import Record, leaf_paths, text_at, values_at
from subtopic.writers.rows import original_columns
from subtopic.writers.summary.columns import READABLE_VALUES
from subtopic.writers.summary.dates import Order, read_date
from subtopic.writers.summary.numbers import read_numbers

_LONGEST_EXAMPLE = 100
_SAMPLE, _DATES_TRIED = 1000, 20
_NAMES_A_TIME = re.compile(r"date|time|year|creat|updat|publi|_at$|^py$", re.IGNORECASE)
_NAMES_AN_ID = re.compile(r"(?:\b|_|pm)(?:id|ID|no)\b|Id$")


def columns_of(result: Clustering) -> list[dict[str, Any]]:
    """Each column that holds anything: its `name`, its first value as an `example`, and its `kinds`.

    Those are `date`, `number`, and `group` for one whose values repeat enough to break the topics down by.
    """
    records = result.documents
    # Not every n-th row, which would miss a column that is filled in the others.
    sample = random.Random(0).sample(records, min(len(records), _SAMPLE))
    columns = []
    for name in leaf_paths(records, original_columns(result)):
        if example := next(filter(None, (text_at(record, name).strip() for record in records)), ""):
            kinds = [] if name in result.layout.fields else _kinds(name, sample)
            columns.append({"name": name, "example": example[:_LONGEST_EXAMPLE], "kinds": kinds})
    return columns


def _kinds(name: str, sample: Sequence[Record]) -> list[str]:
    values = [text for record in sample for text in map(str.strip, values_at(record, name)) if text]
    distinct = list(dict.fromkeys(values))
    if not values:
        return []
    if _are_dates(name, distinct[:_DATES_TRIED]):
        return ["date"]
    kinds = {
        "group": 1 < len(distinct) <= max(len(values) / 2, min(READABLE_VALUES, len(values) - 1)),
        "number": not _NAMES_AN_ID.search(name) and _are_numbers(name, sample),
    }
    return [kind for kind, holds in kinds.items() if holds]


def _are_dates(name: str, texts: list[str]) -> bool:
    """A bare number is a year or a timestamp only if the column's name says so."""
    likely = [text for text in texts if _NAMES_A_TIME.search(name) or not re.fullmatch(r"[\d.,]{1,7}|\d+", text)]
    return sum(read_date(text, Order(day_first=False)) is not None for text in likely) >= 0.8 * len(texts)


def _are_numbers(name: str, sample: Sequence[Record]) -> bool:
    try:
        numbers = read_numbers(sample, name).values
    except SubtopicError:
        return False
    return sum(number == number for number in numbers) >= 0.8 * sum(bool(text_at(each, name)) for each in sample)
