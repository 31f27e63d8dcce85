"""Replies of a bounded size, so that none fills an agent's context."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from subtopic.base.errors import SubtopicError
from subtopic.writers.terminal import shortened

T = TypeVar("T")

LONGEST_REPLY = 8000  # Characters, or about 2,000 tokens.
_LONGEST_HEADING = 2500
_LONGEST_ENTRY = 2500
_FOOTER = 200


def page(heading: Iterable[str], items: Sequence[T], entry: Callable[[T], str], start: int, tool: str) -> str:
    """The heading's lines, the entries from `start` on that fit, and how to ask `tool` for the rest."""
    if start and start >= len(items):
        raise SubtopicError(f"start must be below {max(len(items), 1)}")
    lines = [shortened("\n".join(filter(None, heading)), _LONGEST_HEADING), ""]
    room = LONGEST_REPLY - _FOOTER - len(lines[0])
    for place in range(start, len(items)):
        line = shortened(entry(items[place]), _LONGEST_ENTRY)
        if (room := room - len(line) - 1) < 0:
            lines += ["", f"{len(items) - place:,} more: call {tool} with start={place}."]
            break
        lines.append(line)
    return "\n".join(lines).rstrip()
