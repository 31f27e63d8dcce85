"""The documents and the result that a request's files stand for."""

from collections.abc import Sequence
from dataclasses import replace

from subtopic.api.result import Result
from subtopic.base.documents import Documents, as_records, gather
from subtopic.base.errors import SubtopicError
from subtopic.base.layout import Layout
from subtopic.base.records import Record, text_at
from subtopic.readers import Hints, parse_json, read_bytes
from subtopic.server.explorer.requests import Input
from subtopic.server.policy import Policy
from subtopic.server.saved import is_saved, opened, with_documents

TOPICS = "the page's topics"


def whole_file(policy: Policy, given: Input, content: bytes) -> Documents:
    if given.layout:
        layout = Layout(tuple(given.layout.fields), given.layout.title, given.layout.link)
        return Documents(as_records(parse_json(content, given.name)), given.name, layout)
    if is_saved(content):
        return opened(policy, content, given.name).documents
    return read_bytes(content, given.name, limit=policy.max_body, hints=Hints(**given.reading.model_dump()))


def documents_in(policy: Policy, given: Input, content: bytes, fields: Sequence[str] | None) -> Documents:
    """The columns are settled on the whole file, so that a selection has the same."""
    whole = whole_file(policy, given, content)
    policy.check_count(len(whole))
    _, layout = gather(whole, fields)
    records = whole.records if given.rows is None else _selected(whole, given.rows, layout)
    return replace(whole, layout=layout, records=records)


def with_all_columns(policy: Policy, given: Input, content: bytes, saved: bytes) -> Result:
    result = opened(policy, saved, TOPICS)
    return with_documents(result, documents_in(policy, given, content, result.layout.fields))


def _selected(whole: Documents, rows: list[int], layout: Layout) -> Sequence[Record]:
    if len(rows) > len(whole) or not all(0 <= row < len(whole) for row in rows):
        raise SubtopicError("the selection names documents that the file doesn't have")
    records = [whole[row] for row in rows]
    # A clustered column that these happen to lack is added, so that their export can be clustered by it too.
    lacking = [name for name in layout.fields if not any(name in each or text_at(each, name) for each in records)]
    return [{**record, **dict.fromkeys(lacking)} for record in records] if lacking else records
