"""The work behind our own API's routes. It runs in worker processes."""

import io
import json
import time
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any

from subtopic.api import clustering
from subtopic.api.naming import with_names
from subtopic.base.documents import Documents, as_records
from subtopic.readers import Hints, parse_json, read_bytes
from subtopic.server.bodies import BODY, AssignRequest, ClusterRequest, EditRequest, Extras, Format, Settings
from subtopic.server.edits import edited
from subtopic.server.policy import Policy
from subtopic.server.replies import FILE_TYPES, WARNINGS_HEADER, Reply, server_timing
from subtopic.server.saved import from_text, to_text
from subtopic.writers import View, writer_of
from subtopic.writers.json_file import json_line, plain_records
from subtopic.writers.summary.data import Asked
from subtopic.writers.summary.making import Columns, summarise

if TYPE_CHECKING:
    from subtopic.api.result import Result

_LONGEST_WARNINGS = 300


@dataclass(frozen=True)
class Wanted:
    """What the answer holds."""

    format: Format
    documents: bool = False


def cluster_body(policy: Policy, body: bytes, wanted: Wanted) -> Reply:
    request = ClusterRequest.of(parse_json(body, BODY), BODY)
    policy.check_count(len(request.documents))
    return cluster_documents(policy, Documents(as_records(request.documents)), request, wanted)


def cluster_file(policy: Policy, content: bytes, name: str, hints: Hints, settings: Settings, wanted: Wanted) -> Reply:
    documents = read_bytes(content, name, limit=policy.max_body, hints=hints)
    return cluster_documents(policy, documents, settings, wanted)


def cluster_documents(policy: Policy, documents: Documents, settings: Settings, wanted: Wanted) -> Reply:
    policy.check_count(len(documents))
    settings.check(wanted.format)
    start = time.perf_counter()
    result = clustering.cluster(
        documents,
        query=settings.query,
        algorithm=settings.chosen(policy),
        language=settings.language,
        fields=settings.fields,
        vectors=settings.vectors,
        categories=settings.categories,
    )
    return _answer(with_names(result, policy.namer), settings, wanted, start)


def edit(policy: Policy, body: bytes, wanted: Wanted) -> Reply:
    request = EditRequest.of(parse_json(body, BODY), BODY)
    request.check(wanted.format)
    documents = None if request.documents is None else Documents(as_records(request.documents))
    start = time.perf_counter()
    result = edited(from_text(policy, request.saved, documents), request.edits)
    return _answer(result, request, wanted, start)


def assign(policy: Policy, body: bytes, wanted: Wanted) -> Reply:
    request = AssignRequest.of(parse_json(body, BODY), BODY)
    policy.check_count(len(request.documents))
    request.check(wanted.format)
    start = time.perf_counter()
    topics = from_text(policy, request.saved)
    result = topics.assign(request.documents, fields=request.fields, vectors=request.vectors, discover=request.discover)
    return _answer(result, request, wanted, start)


def _answer(result: "Result", extras: Extras, wanted: Wanted, start: float) -> Reply:
    timing, asked = server_timing(time.perf_counter() - start), extras.asked()
    diversified = result.diversify(extras.diversify) if extras.diversify else None
    if wanted.format == "json":
        summary = {"summary": summarise(result, asked).to_dict()} if asked else {}
        top = {} if diversified is None else {"diversified": diversified}
        saved = {"saved": to_text(result)} if extras.save else {}
        reply = Reply(json_line(_as_data(result, wanted) | summary | top | saved))
    else:
        reply = _as_file(result, wanted.format, asked, diversified)
    return replace(reply, headers=reply.headers | timing)


def _as_file(result: "Result", format: Format, asked: Asked | None, diversified: tuple[int, ...] | None) -> Reply:
    stream = io.BytesIO()
    view = View(asked, explain=result.explain, coordinates=result.coordinates, diversified=diversified)
    writer_of(format).write(result, stream, view)
    headers = {"Content-Disposition": f'attachment; filename="topics.{format}"'}
    if warnings := [*_warnings(result), *(Columns(result.documents, [], asked).notes if asked else ())]:
        # Escaped to ASCII, and short enough for a proxy's buffer.
        headers[WARNINGS_HEADER] = json.dumps("; ".join(warnings)[:_LONGEST_WARNINGS])
    return Reply(stream.getvalue(), FILE_TYPES[format], headers)


def _as_data(result: "Result", wanted: Wanted) -> dict[str, Any]:
    data = result.to_dict()
    if wanted.documents:
        records = plain_records(result.documents)
        data |= {"documents": records, "layout": asdict(result.layout), "warnings": _warnings(result)}
    return data


def _warnings(result: "Result") -> list[str]:
    return [*result.documents.warnings, *result.warnings]
