"""Parsing JSON within the nesting limit."""

import json
from typing import Any

from subtopic.base.errors import LimitError, SubtopicError
from subtopic.base.limits import MAX_NESTING

# A raw line break inside a string is common in hand-written files, and in PubMed's own error reply.
_DECODER = json.JSONDecoder(strict=False)


def parse_json(data: str | bytes, place: str) -> Any:
    """The value in a JSON text. `place` names it in errors, such as "tasks.jsonl, line 3"."""
    try:
        text = data if isinstance(data, str) else data.decode(json.detect_encoding(data))
        value = _DECODER.decode(text)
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
