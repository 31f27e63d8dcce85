"""A result as JSON."""

import json
from collections.abc import Iterable
from typing import Any, BinaryIO

from subtopic.base.clustering import Clustering
from subtopic.base.records import Record
from subtopic.writers import View
from subtopic.writers.counts import counts_by
from subtopic.writers.terminal import UNPRINTABLE


def write(result: Clustering, stream: BinaryIO, view: View) -> None:
    data = result.to_dict()
    if view.by is not None:
        data |= {"by": view.by, "counts": counts_by(result, view.by)}
    if view.with_documents:
        data["documents"] = plain_records(result.documents)
    stream.write(json_line(data))


def json_line(data: Any) -> bytes:
    """One line of UTF-8, readable in any script and safe in a terminal."""
    text = json.dumps(data, ensure_ascii=False, default=str)
    return UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text).encode() + b"\n"


def plain_records(records: Iterable[Record]) -> Any:
    """With null for NaN and the infinities. They are not JSON, and a browser refuses a whole answer for one of them."""
    return json.loads(json_line(list(records)), parse_constant=lambda _: None)
