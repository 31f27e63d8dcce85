"""The ways a JSON object can hold many documents."""

from collections.abc import Iterator
from typing import Any

from subtopic.base.layout import is_usual_name


def by_column(value: dict[str, Any]) -> list[Any] | None:
    """The rows of `{"title": [...], "text": [...]}`, or of pandas' `{"title": {"0": ...}, ...}`."""
    columns = [dict(enumerate(inner)) if isinstance(inner, list) else inner for inner in value.values()]
    if not columns or not all(isinstance(column, dict) and column.keys() == columns[0].keys() for column in columns):
        return None
    numbered = all(str(row).isdigit() for row in columns[0]) or any(map(is_usual_name, value))
    if not numbered or all(any(isinstance(cell, dict | list) for cell in column.values()) for column in columns):
        return None
    return [dict(zip(value, (column[row] for column in columns), strict=True)) for row in columns[0]]


def by_id(value: dict[str, Any]) -> list[Any] | None:
    """The documents of `{"a1": {...}, "a2": {...}}` or `{"a1": "...", "a2": "..."}`."""
    inner = list(value.values())
    if len(inner) < 2 or any(is_usual_name(key) or key == "error" for key in value):
        return None
    if all(isinstance(each, str) for each in inner):
        return [{"id": key, "text": each} for key, each in value.items()]
    if all(isinstance(each, dict) and not each.keys().isdisjoint(inner[0]) for each in inner):
        return [{"id": key} | each for key, each in value.items()]
    return None


def lists_in(value: dict[str, Any], depth: int = 4) -> Iterator[list[Any]]:
    """The lists of documents that an envelope might hold."""
    for inner in value.values():
        if isinstance(inner, list) and all(isinstance(each, dict | str | list | None) for each in inner):
            yield inner
        elif isinstance(inner, dict) and depth:
            yield from lists_in(inner, depth - 1)
