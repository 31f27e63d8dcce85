"""The errors that bad input raises."""

import numbers
from collections.abc import Iterable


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


def check_whole_number(name: str, value: object, least: int) -> None:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral) or int(value) < least:
        raise SubtopicError(f"{name} must be a whole number of at least {least:,}, not {value!r:.60}")
