"""A result as CSV that a spreadsheet opens properly."""

import codecs
import csv
import re
from collections.abc import Iterator, Mapping
from typing import Any, BinaryIO

from subtopic.base.clustering import Clustering
from subtopic.base.records import is_missing
from subtopic.writers import View
from subtopic.writers.counts import counts_by
from subtopic.writers.json_file import json_line
from subtopic.writers.rows import original_columns, topic_columns
from subtopic.writers.terminal import UNPRINTABLE

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_SIGNED_NUMBER = re.compile(r"[+-]\d[\d.,]*(?:[eE][+-]?\d+)?%?")


def write(result: Clustering, stream: BinaryIO, view: View) -> None:
    rows = _document_rows(result) if view.by is None else _count_rows(result, view.by)
    on_screen = stream.isatty()
    # Without a byte order mark, Excel reads UTF-8 as the local code page.
    writer = csv.writer(codecs.getwriter("utf-8" if on_screen else "utf-8-sig")(stream, "replace"))
    for row in rows:
        texts = map(_text, row)
        writer.writerow(map(_inert, (UNPRINTABLE.sub(" ", text) for text in texts) if on_screen else texts))


def _document_rows(result: Clustering) -> Iterator[list[Any]]:
    columns, added = original_columns(result), topic_columns(result)
    yield [*columns, *added]
    for record, *topics in zip(result.documents, *added.values(), strict=True):
        yield [*map(record.get, columns), *topics]


def _count_rows(result: Clustering, column: str) -> list[list[Any]]:
    counts = counts_by(result, column)
    return [["topic", *next(iter(counts.values()))], *([label, *row.values()] for label, row in counts.items())]


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list) and not any(isinstance(inner, list | Mapping) for inner in value):
        return "; ".join(map(_text, value))
    if isinstance(value, list | Mapping):
        return json_line(value).decode().rstrip()
    return "" if is_missing(value) else str(value)


def _inert(text: str) -> str:
    """The cell, behind an apostrophe if a spreadsheet would run it as a formula."""
    return f"'{text}" if _FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text) else text
