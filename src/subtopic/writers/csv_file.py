"""A result as CSV that a spreadsheet opens properly."""

import codecs
import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, BinaryIO

from subtopic.base.clustering import Clustering
from subtopic.writers import View
from subtopic.writers.counts import counts_by, lone_column
from subtopic.writers.rows import cell_text, original_columns, question_columns, topic_columns
from subtopic.writers.summary.making import summarise
from subtopic.writers.terminal import UNPRINTABLE

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_SIGNED_NUMBER = re.compile(r"[+-]\d[\d.,]*(?:[eE][+-]?\d+)?%?")


def write(result: Clustering, stream: BinaryIO, view: View) -> None:
    if view.diversified is not None:
        headings, *rows = _document_rows(result, topic_columns(result))
        _write([headings, *(rows[position] for position in view.diversified)], stream)
    elif view.asked is None:
        _write(_document_rows(result, topic_columns(result)), stream)
    elif (column := lone_column(view.asked)) is not None:
        _write(_count_rows(result, column), stream)
    else:
        _write(_record_rows(summarise(result, view.asked).to_rows()), stream)


def write_questions(results: Mapping[str, Clustering], stream: BinaryIO, view: View) -> None:
    if view.asked is None:
        _write(_document_rows(next(iter(results.values())), question_columns(results)), stream)
    else:
        tables = {question: summarise(result, view.asked).to_rows() for question, result in results.items()}
        _write(_record_rows([{"question": name} | row for name, rows in tables.items() for row in rows]), stream)


def _write(rows: Iterable[list[Any]], stream: BinaryIO) -> None:
    on_screen = stream.isatty()
    # Without a byte order mark, Excel reads UTF-8 as the local code page.
    writer = csv.writer(codecs.getwriter("utf-8" if on_screen else "utf-8-sig")(stream, "replace"))
    for row in rows:
        texts = map(cell_text, row)
        writer.writerow(map(_inert, (UNPRINTABLE.sub(" ", text) for text in texts) if on_screen else texts))


def _document_rows(result: Clustering, added: dict[str, list[Any]]) -> Iterator[list[Any]]:
    columns = original_columns(result)
    yield [*columns, *added]
    for record, *topics in zip(result.documents, *added.values(), strict=True):
        yield [*map(record.get, columns), *topics]


def _count_rows(result: Clustering, column: str) -> list[list[Any]]:
    counts = counts_by(result, column)
    return [["topic", *next(iter(counts.values()))], *([label, *row.values()] for label, row in counts.items())]


def _record_rows(records: list[dict[str, Any]]) -> list[list[Any]]:
    columns = list(dict.fromkeys(column for record in records for column in record))
    return [columns, *(list(map(record.get, columns)) for record in records)]


def _inert(text: str) -> str:
    """The cell, behind an apostrophe if a spreadsheet would run it as a formula."""
    return f"'{text}" if _FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text) else text
