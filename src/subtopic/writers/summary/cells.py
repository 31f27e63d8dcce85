"""A column's cells as text, and the note on those that couldn't be used."""

from collections.abc import Sequence, Set

from subtopic.base.records import Record, check_fields, values_at
from subtopic.writers.terminal import counted


def first_values(records: Sequence[Record], column: str) -> list[str]:
    check_fields([column], records)
    return [next(values_at(record, column), "").strip() for record in records]


def left_out(column: str, texts: Sequence[str], unused: Set[str], reason: str) -> list[str]:
    """One note, or none if nothing was left out."""
    found = [text for text in texts if text in unused]
    if not found:
        return []
    return [f"{column!r} has {counted(len(found), 'value')} left out as {reason}, such as {found[0][:40]!r}."]
