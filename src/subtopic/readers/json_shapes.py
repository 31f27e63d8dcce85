"""The ways a JSON value can hold many documents."""

import re
from collections.abc import Iterator
from typing import Any

from subtopic.base.field_names import is_by_others, is_usual_name, suggests_text, suggests_title
from subtopic.base.prose import count_words, is_datum
from subtopic.readers.joining import columns_of, free_name

_ID = re.compile(r"(?i:_?(?:uu)?id|key)|(?!request)\w+(?:_id|Id|ID)")
_PAGING = re.compile(r"(?i)(?:data|items|results|records|value|meta|links|count)$|total|.*(?:next|pag[ei]|cursor|more)")
_DEPTH = 5
_SAMPLE = 50


def document_lists(value: dict[str, Any]) -> tuple[dict[str, list[Any]], list[str]]:
    """The lists of documents in an object by their paths, and the paths of other lists that hold text.

    The list with the most words is taken, and any with the same fields. There is none if the object is one document.
    """
    lists = {path: items for path, items in _lists_in(value, "", _DEPTH) if path != "errors"}
    words = {path: _words(items) for path, items in lists.items()}
    # An API sends the users and the quoted posts along with its results.
    own = [path for path in lists if not is_by_others(f"{path}.text") or not any(words.values())] or list(lists)
    main = max(own, key=lambda path: (words[path], len(lists[path])), default=None)
    # A document may have a list of its own, such as its tags, and a list of documents may have a title.
    if main is None or (main and not is_envelope(value) and 2 * words[main] < _words(value)):
        return {}, []
    wordy = [path for path in lists if words[path] >= 2 * len(lists[path]) > 0]
    chosen = {path: lists[path] for path in own if path == main or (path in wordy and _alike(lists[path], lists[main]))}
    return chosen, [path for path in wordy if path not in chosen]


def are_pages(values: list[Any]) -> bool:
    """Whether each value only wraps a list of records, as an API's pages do. A thread has an id or a text too."""
    if all(isinstance(value, list) for value in values):
        return any(values) and all(isinstance(item, dict) for value in values for item in value)
    if not all(isinstance(value, dict) for value in values):
        return False
    first: dict[str, Any] = next((value for value in values[:_SAMPLE] if _words(value)), {})
    lists = [items for _, items in _lists_in(first, "", _DEPTH, keyed=False) if items and isinstance(items[0], dict)]
    if not lists or 2 * sum(map(_words, lists)) < _words(first) or any(_ID.fullmatch(key) for key in first):
        return False
    # The turns of a conversation have a role, and no id of their own.
    are_documents = any(map(_ID.fullmatch, lists[0][0])) or len(first) == 1
    is_paged = any(map(_PAGING.match, first)) or (are_documents and "role" not in lists[0][0])
    return is_paged and all(map(is_envelope, values))


def is_envelope(value: Any) -> bool:
    """Whether a value is an object with no title or text of its own. A status such as "message": "OK" is none."""
    return isinstance(value, dict) and not any(
        isinstance(inner, str) and _is_field(key) and count_words(inner) > 1 for key, inner in value.items()
    )


def _is_field(key: str) -> bool:
    return is_usual_name(key) or suggests_text(key) or suggests_title(key)


def _lists_in(value: dict[str, Any], path: str, depth: int, *, keyed: bool = True) -> Iterator[tuple[str, list[Any]]]:
    if keyed and (records := _by_column(value) or _by_id(value)):
        yield path, records
        return
    for key, inner in value.items():
        below = f"{path}.{key}" if path else key
        if isinstance(inner, list) and all(isinstance(each, dict | str | list | None) for each in inner):
            yield below, inner
        elif isinstance(inner, dict) and depth:
            yield from _lists_in(inner, below, depth - 1, keyed=keyed)


def _by_column(value: dict[str, Any]) -> list[Any] | None:
    """The rows of `{"title": [...], "text": [...]}`, or of pandas' `{"title": {"0": ...}, ...}`."""
    columns = [dict(enumerate(inner)) if isinstance(inner, list) else inner for inner in value.values()]
    if not columns or not all(isinstance(column, dict) and column.keys() == columns[0].keys() for column in columns):
        return None
    if all(any(isinstance(cell, dict | list) for cell in column.values()) for column in columns):
        return None
    labels = list(columns[0])
    numbered = all(str(label).isdigit() for label in labels)
    # Lists that all hold prose, under names such as "praise" and "complaints", only happen to be of one length.
    all_prose = all(isinstance(inner, list) and _words(inner) >= 2 * len(inner) for inner in value.values())
    if not any(map(is_usual_name, value)) and (all_prose or not (numbered or any(map(_is_field, value)))):
        return None
    rows = [dict(zip(value, (column[label] for column in columns), strict=True)) for label in labels]
    return rows if list(map(str, labels)) == list(map(str, range(len(rows)))) else _with_ids(labels, rows)


def _by_id(value: dict[str, Any]) -> list[Any] | None:
    """The documents of `{"a1": {...}, "a2": {...}}` or `{"a1": "...", "a2": "..."}`."""
    inner = list(value.values())
    if len(inner) < 2 or any(is_usual_name(key) or key in ("error", "data", "meta") for key in value):
        return None
    if all(isinstance(each, str) for each in inner):
        return _with_ids(list(value), [{"text": each} for each in inner])
    if all(isinstance(each, dict) and not each.keys().isdisjoint(inner[0]) for each in inner) and not are_pages(inner):
        return _with_ids(list(value), inner)
    return None


def _with_ids(ids: list[Any], records: list[dict[str, Any]]) -> list[Any]:
    if all(str(record.get("id")) == each for each, record in zip(ids, records, strict=True)):
        return records
    name = free_name("key", records) if "id" in columns_of(records) else "id"
    return [{name: each} | record for each, record in zip(ids, records, strict=True)]


def _alike(items: list[Any], others: list[Any]) -> bool:
    """Whether two lists hold the same kind of thing: strings, or records that share a text or most fields."""
    keys = [set(columns_of(item for item in each[:_SAMPLE] if isinstance(item, dict))) for each in (items, others)]
    shared = keys[0] & keys[1]
    return any(map(suggests_text, shared)) or 2 * len(shared) >= len(keys[0] | keys[1])


def _words(value: Any) -> float:
    """About how many words a value holds, going by a sample of each long list."""
    if isinstance(value, str):
        return 0 if is_datum(value) else count_words(value)
    if isinstance(value, dict | list) and value:
        sample = list(value.values() if isinstance(value, dict) else value)[:: len(value) // _SAMPLE + 1]
        return sum(map(_words, sample)) * len(value) / len(sample)
    return 0
