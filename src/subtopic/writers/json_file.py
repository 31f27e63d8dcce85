"""A result as JSON."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, BinaryIO

from subtopic.base.clustering import Clustering
from subtopic.base.records import Record
from subtopic.writers import View
from subtopic.writers.counts import counts_by, lone_column
from subtopic.writers.summary.making import summarise
from subtopic.writers.terminal import UNPRINTABLE


def write(result: Clustering, stream: BinaryIO, view: View) -> None:
    stream.write(json_line(_data(result, view)))


def write_questions(results: Mapping[str, Clustering], stream: BinaryIO, view: View) -> None:
    stream.write(json_line({"questions": {question: _data(result, view) for question, result in results.items()}}))


def _data(result: Clustering, view: View) -> dict[str, Any]:
    data = result.to_dict()
    if view.asked:
        data["summary"] = summarise(result, view.asked).to_dict()
    if (column := lone_column(view.asked)) is not None:
        data |= {"by": column, "counts": counts_by(result, column)}
    if view.diversified is not None:
        data["diversified"] = view.diversified
    if view.with_documents:
        data["documents"] = plain_records(result.documents)
    return data


def json_line(data: Any) -> bytes:
    """One line of UTF-8, readable in any script and safe in a terminal."""
    text = json.dumps(data, ensure_ascii=False, default=str)
    return UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text).encode() + b"\n"


def plain_records(records: Iterable[Record]) -> Any:
    """With null for NaN and the infinities. They are not JSON, and a browser refuses a whole answer for one of them."""
    return json.loads(json_line(list(records)), parse_constant=lambda _: None)
