"""The work behind the page's routes. It runs in worker processes."""

import io
import time
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from subtopic.api import clustering
from subtopic.api.result import Result
from subtopic.base.documents import Documents, as_records, gather
from subtopic.base.errors import SubtopicError
from subtopic.base.layout import Layout
from subtopic.base.options import Algorithm
from subtopic.base.records import Record, leaf_paths, text_at
from subtopic.readers import Hints, parse_json, read_bytes
from subtopic.server.bodies import BODY
from subtopic.server.explorer.parcels import packed, unpacked
from subtopic.server.explorer.requests import Input, PageRequest
from subtopic.server.policy import Policy
from subtopic.server.replies import Reply
from subtopic.writers import View, csv_file, json_file
from subtopic.writers.explorer.page import page_of
from subtopic.writers.explorer.texts import texts_of
from subtopic.writers.explorer.ties import ties_of
from subtopic.writers.rows import original_columns

_LONGEST_EXAMPLE = 100


def hits_as_file(policy: Policy, hits: Documents) -> Reply:
    """The page then treats them as it does the user's own file."""
    _, layout = gather(hits)
    facts = {"layout": asdict(layout), "warnings": hits.warnings, "total": hits.total}
    return packed(facts, file=json_file.json_line(json_file.plain_records(hits)))


def cluster(policy: Policy, body: bytes) -> Reply:
    request, files = _opened(body)
    documents = _documents(policy, request, files)
    start = time.perf_counter()
    result = _clustered(policy, request, documents)
    answer = {
        "milliseconds": 1000 * (time.perf_counter() - start),
        "result": result.to_dict(),
        "options": _changed_options(result.algorithm),
        "fields": result.layout.fields,
        "ties": ties_of(result, result.explain),
    }
    if request.with_texts:
        answer |= {"texts": texts_of(result), "columns": _columns(result), "warnings": documents.warnings}
    return packed(answer)


def export(policy: Policy, body: bytes) -> Reply:
    request, files = _opened(body)
    result = _clustered(policy, request, _documents(policy, request, files))
    if request.format == "html":
        return packed({}, file=page_of(result, View(explain=result.explain), request.input.rows).encode())
    stream = io.BytesIO()
    (csv_file if request.format == "csv" else json_file).write(result, stream, View(with_documents=True))
    return packed({}, file=stream.getvalue())


def sheets(policy: Policy, body: bytes) -> Reply:
    request, files = _opened(body)
    return packed({"sheets": _read(policy, request.input, files.get("file", b"")).sheets})


def _opened(body: bytes) -> tuple[PageRequest, dict[str, bytes]]:
    data, files = unpacked(body)
    return PageRequest.of(data, BODY), files


def _documents(policy: Policy, request: PageRequest, files: dict[str, bytes]) -> Documents:
    """The columns are settled on the whole file, so that a selection has the same."""
    whole = _read(policy, request.input, files.get("file", b""))
    policy.check_count(len(whole))
    _, layout = gather(whole, request.settings.fields)
    rows = request.input.rows
    return replace(whole, layout=layout, records=whole.records if rows is None else _selected(whole, rows, layout))


def _read(policy: Policy, given: Input, content: bytes) -> Documents:
    if given.layout is None:
        return read_bytes(content, given.name, limit=policy.max_body, hints=Hints(**given.reading.model_dump()))
    layout = Layout(tuple(given.layout.fields), given.layout.title, given.layout.link)
    return Documents(as_records(parse_json(content, given.name)), given.name, layout)


def _selected(whole: Documents, rows: list[int], layout: Layout) -> Sequence[Record]:
    if len(rows) > len(whole) or not all(0 <= row < len(whole) for row in rows):
        raise SubtopicError("the selection names documents that the file doesn't have")
    records = [whole[row] for row in rows]
    # A clustered column that these happen to lack is added, so that their export can be clustered by it too.
    lacking = [name for name in layout.fields if not any(name in each or text_at(each, name) for each in records)]
    return [{**record, **dict.fromkeys(lacking)} for record in records] if lacking else records


def _clustered(policy: Policy, request: PageRequest, documents: Documents) -> Result:
    settings = request.settings
    return clustering.cluster(
        documents, query=settings.query, algorithm=settings.chosen(policy), language=settings.language
    )


def _changed_options(algorithm: Algorithm) -> dict[str, Any]:
    """Those that copied code must give, as they aren't at the library's defaults."""
    return {
        name: getattr(algorithm, name)
        for name, declared in algorithm.options().items()
        if not declared.operator_only and getattr(algorithm, name) != declared.default
    }


def _columns(result: Result) -> list[dict[str, str]]:
    """Each column that holds anything, with its first value."""
    records = result.documents
    examples = {
        path: next(filter(None, (text_at(record, path).strip() for record in records)), "")
        for path in leaf_paths(records, original_columns(result))
    }
    return [{"name": path, "example": example[:_LONGEST_EXAMPLE]} for path, example in examples.items() if example]
