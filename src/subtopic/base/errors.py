"""The errors that bad input raises."""

import numbers
from collections.abc import Iterable
from typing import Any


class SubtopicError(Exception):
    """Bad input. The message is one line that names the cause."""


class LimitError(SubtopicError):
    """Input past a stated limit."""


def unknown(kind: str, name: object, known: Iterable[str]) -> SubtopicError:
    """The error for a name that isn't among the known ones, suggesting the nearest if it looks like a typing slip."""
    import difflib

    choices = list(known)
    if nearest := difflib.get_close_matches(str(name)[:100], choices, n=1):
        return SubtopicError(f"unknown {kind} {name!r:.100}; did you mean {nearest[0]!r}?")
    return SubtopicError(f"unknown {kind} {name!r:.100}; choose from {', '.join(choices)}")


def whole_number(name: str, value: Any, least: int, most: int | None = None) -> int:
    """A function's argument as an `int`, or an error in the same words as an option's."""
    is_whole = isinstance(value, numbers.Real) and not isinstance(value, bool) and value % 1 == 0
    if not is_whole or value < least or (most is not None and value > most):
        allowed = f"of at least {least:,}" if most is None else f"from {least:,} to {most:,}"
        raise SubtopicError(f"{name} must be a whole number {allowed}, not {value!r:.60}")
    return int(value)
