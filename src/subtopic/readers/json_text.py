"""Parsing JSON within the nesting limit."""

import json
import re
from collections.abc import Callable
from typing import Any

from subtopic.base.errors import LimitError, SubtopicError
from subtopic.base.limits import MAX_NESTING

# A raw line break inside a string is common in hand-written files, and in PubMed's own error reply.
_DECODER = json.JSONDecoder(strict=False)
_NOT_SPACE = re.compile(r"\S")


def parse_json(data: str | bytes, place: str) -> Any:
    """The value in a JSON text. `place` names it in errors, such as "tasks.jsonl, line 3"."""
    return _parsed(_DECODER.decode, data, place)


def parse_json_values(text: str, place: str) -> list[Any]:
    """The values that follow each other in a text, as jq writes them, or a script that saves page after page."""
    return list(_parsed(_values, text, place))


def _values(text: str) -> list[Any]:
    values, end = [], 0
    while start := _NOT_SPACE.search(text, end):
        value, end = _DECODER.raw_decode(text, start.start())
        values.append(value)
    return values


def _parsed(decode: Callable[[str], Any], data: str | bytes, place: str) -> Any:
    try:
        text = data if isinstance(data, str) else data.decode(json.detect_encoding(data))
        value = decode(text)
    except RecursionError:
        raise too_deep(place) from None
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in error.doc.rstrip() else ""
        reason = error.msg.lower().removesuffix(" at").removesuffix(" starting")
        raise SubtopicError(f"{place}: broken JSON at {line}column {error.colno}: {reason}") from None
    except UnicodeDecodeError as error:
        raise SubtopicError(f"{place}: byte {error.start:,} is not {error.encoding.upper()}") from None
    except ValueError:
        raise SubtopicError(f"{place}: a number has too many digits") from None
    if text.count("[") + text.count("{") > MAX_NESTING and _is_too_deep(value):
        raise too_deep(place)
    return value


def too_deep(place: str) -> LimitError:
    return LimitError(f"{place}: nested past the limit of {MAX_NESTING} levels")


def _is_too_deep(value: Any) -> bool:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_NESTING):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if type(outer) is dict else outer)
            if type(inner) is dict or type(inner) is list
        ]
    return bool(level)
