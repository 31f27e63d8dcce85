"""A record, and the text at a dotted path in it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from numbers import Real
from typing import Any, TypeAlias

from subtopic.base.errors import LimitError, SubtopicError
from subtopic.base.limits import MAX_NESTING

Record: TypeAlias = Mapping[str, Any]

_DEPTH = 5
_MOST_PATHS = 1000


def is_missing(value: Any) -> bool:
    """Whether a value is None or one of the data frames' stand-ins for it."""
    return (
        value is None or type(value).__name__ in ("NAType", "NaTType") or (isinstance(value, float) and value != value)
    )


def check_fields(fields: Sequence[str], records: Sequence[Record]) -> tuple[str, ...]:
    """The names without repeats, if each is a column or a path that leads to text."""
    if isinstance(fields, str) or not fields or not all(isinstance(name, str) for name in fields):
        raise SubtopicError("fields must be a list of one or more names")
    for name in fields:
        if records and not any(name in record or (name and text_at(record, name)) for record in records):
            keys = ", ".join(map(str, dict.fromkeys(chain.from_iterable(records))))
            raise SubtopicError(f"the field {name!r} matches nothing; the documents have {keys:.500}")
    return tuple(dict.fromkeys(fields))


def text_at(record: Record, path: str) -> str:
    """A field's text. A dotted path passes through mappings and lists; several values become paragraphs."""
    value = record.get(path)
    if type(value) is str:
        return value
    return "" if value is None and "." not in path else "\n\n".join(values_at(record, path))


def values_at(record: Record, path: str) -> Iterator[str]:
    """Each value that a path leads to, as text."""
    return _texts(record, path, 0)


def column_at(records: Sequence[Record], path: str) -> list[Any]:
    """Each record's value at a dotted path as it is, such as a vector. It is None where a record has none."""
    column = [_value_at(record, path) for record in records]
    if records and all(value is None for value in column):
        keys = ", ".join(map(str, dict.fromkeys(chain.from_iterable(records))))
        raise SubtopicError(f"no document has the field {path!r:.100}; they have {keys:.500}")
    return column


def _value_at(value: Any, path: str) -> Any:
    while path and isinstance(value, Mapping):
        head, path = _split(value, path)
        value = value.get(head)
    return None if path else value


def _split(mapping: Record, path: str) -> tuple[str, str]:
    """A path's first key, and the rest. A key may hold dots itself, so the longest one that fits is taken."""
    head = path
    while head not in mapping and "." in head:
        head = head.rpartition(".")[0]
    return head, path[len(head) + 1 :]


def _texts(value: Any, path: str, depth: int) -> Iterator[str]:
    if depth > MAX_NESTING:
        raise LimitError(f"a document is nested past the limit of {MAX_NESTING} levels")
    if isinstance(value, Mapping):
        head, rest = _split(value, path)
        for inner in [value.get(head)] if path else value.values():
            yield from _texts(inner, rest, depth + 1)
    elif _is_nested(value):
        for inner in value:
            yield from _texts(inner, path, depth + 1)
    elif not path and isinstance(value, float) and value.is_integer():
        yield str(int(value))  # One missing year makes pandas hold the others as 2024.0.
    elif not path and not is_missing(value):
        yield value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def leaf_paths(records: Sequence[Record], keys: list[str]) -> list[str]:
    """The keys, with the dotted paths to their texts in place of those that hold mappings or lists."""
    paths: dict[str, dict[str, None]] = {}
    for record in records:
        for key in keys:
            if type(value := record.get(key)) is not str and _is_nested(value):
                paths.setdefault(key, {}).update(dict.fromkeys(_leaves(value, key, _DEPTH)))
    return [path for key in keys for path in paths.get(key, [key])][:_MOST_PATHS]


def _is_nested(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _leaves(value: Any, path: str, depth: int) -> Iterator[str]:
    if isinstance(value, str | bytes):
        yield path
    elif depth and isinstance(value, Mapping):
        for key, inner in value.items():
            yield from _leaves(inner, f"{path}.{key}", depth - 1)
    elif depth and _is_nested(value):
        for inner in value:
            if isinstance(inner, Real):  # An embedding holds no text, and is long.
                break
            yield from _leaves(inner, path, depth - (not isinstance(inner, Mapping)))


def distinct_names(headings: Iterable[str]) -> list[str]:
    """Column names in which none is blank or repeated, so that no column hides another."""
    given = [heading or f"column {number}" for number, heading in enumerate(headings, 1)]
    taken, names = set(given), dict[str, None]()
    for number, name in enumerate(given, 1):
        if name in names:
            while name in taken:
                name = f"{name} ({number})"
            taken.add(name)
        names[name] = None
    return list(names)
