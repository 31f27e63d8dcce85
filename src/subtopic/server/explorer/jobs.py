"""The work behind the page's routes. It runs in worker processes."""

import io
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any, TypeAlias

from subtopic.api import clustering
from subtopic.api.naming import with_names
from subtopic.api.result import Result
from subtopic.base.categories import Categories
from subtopic.base.documents import Documents, gather
from subtopic.base.options import Algorithm
from subtopic.readers.categories import categories_in
from subtopic.server.bodies import BODY
from subtopic.server.edits import edited
from subtopic.server.explorer.columns import columns_of
from subtopic.server.explorer.inputs import TOPICS, documents_in, whole_file, with_all_columns
from subtopic.server.explorer.parcels import packed, unpacked
from subtopic.server.explorer.requests import PageRequest
from subtopic.server.policy import Policy
from subtopic.server.replies import Reply
from subtopic.server.saved import is_saved, opened, saved_bytes
from subtopic.writers import View, writer_of
from subtopic.writers.explorer.figures import points_of, summary_of
from subtopic.writers.explorer.page import page_of
from subtopic.writers.explorer.texts import texts_of
from subtopic.writers.explorer.ties import ties_of
from subtopic.writers.json_file import json_line, plain_records
from subtopic.writers.summary.data import Asked

# The user's `file`, the page's `saved` result, and a `guide` of saved topics or categories. One not sent is empty.
Files: TypeAlias = Mapping[str, bytes]
Job: TypeAlias = Callable[[Policy, PageRequest, Files], Reply]


def hits_as_file(policy: Policy, hits: Documents) -> Reply:
    """The page then treats them as it does the user's own file."""
    _, layout = gather(hits)
    facts = {"layout": asdict(layout), "warnings": hits.warnings, "total": hits.total}
    return packed(facts, file=json_line(plain_records(hits)))


def answer(policy: Policy, body: bytes, job: Job) -> Reply:
    data, files = unpacked(body)
    return job(policy, PageRequest.of(data, BODY), defaultdict(bytes, files))


def sheets(policy: Policy, request: PageRequest, files: Files) -> Reply:
    return packed({"sheets": whole_file(policy, request.input, files["file"]).sheets})


def cluster(policy: Policy, request: PageRequest, files: Files) -> Reply:
    documents = documents_in(policy, request.input, files["file"], request.settings.fields)
    is_assigned = is_saved(files["guide"])
    categories = categories_in(files["guide"], request.guide) if request.guide and not is_assigned else None
    start = time.perf_counter()
    result = _found(policy, request, files, documents, categories)
    facts = {
        "milliseconds": 1000 * (time.perf_counter() - start),
        "options": _changed_options(result.algorithm),
        "fields": result.layout.fields,
        "warnings": [*documents.warnings, *result.warnings],
        "isAssigned": is_assigned,
        "categories": categories,
    }
    if request.with_texts:
        facts |= {"texts": texts_of(result), "columns": columns_of(result)}
    return _topics(result, facts)


def edit(policy: Policy, request: PageRequest, files: Files) -> Reply:
    return _topics(edited(opened(policy, files["saved"], TOPICS), [request.edit] if request.edit else []), {})


def summary(policy: Policy, request: PageRequest, files: Files) -> Reply:
    result = with_all_columns(policy, request.input, files["file"], files["saved"])
    return packed(summary_of(result, request.asked() or Asked()))


def points(policy: Policy, request: PageRequest, files: Files) -> Reply:
    return packed({"points": points_of(opened(policy, files["saved"], TOPICS).coordinates())})


def export(policy: Policy, request: PageRequest, files: Files) -> Reply:
    result = with_all_columns(policy, request.input, files["file"], files["saved"])
    view = View(request.asked(), True, result.explain, result.coordinates, request.figure, request.format)
    if request.format == "html":
        return packed({}, file=page_of(result, view, request.input.rows).encode())
    stream = io.BytesIO()
    writer_of(request.format).write(result, stream, view)
    return packed({}, file=stream.getvalue())


def _found(
    policy: Policy, request: PageRequest, files: Files, documents: Documents, categories: Categories | None
) -> Result:
    settings = request.settings
    # Saved topics that are opened alone are shown as they were saved, until something is to be changed.
    if is_saved(files["file"]) and request.input.rows is None and not settings.model_fields_set and not request.guide:
        return opened(policy, files["file"], request.input.name)
    if is_saved(files["guide"]):
        return opened(policy, files["guide"], request.guide).assign(documents, fields=settings.fields, discover=True)
    result = clustering.cluster(
        documents,
        query=settings.query,
        algorithm=settings.chosen(policy),
        language=settings.language,
        categories=categories,
    )
    return with_names(result, policy.namer)


def _topics(result: Result, facts: Mapping[str, Any]) -> Reply:
    shown = {"result": result.to_dict(), "ties": ties_of(result, result.explain)}
    return packed({**facts, **shown}, saved=saved_bytes(result))


def _changed_options(algorithm: Algorithm) -> dict[str, Any]:
    """Those that copied code must give, as they aren't at the library's defaults."""
    return {
        name: getattr(algorithm, name)
        for name, declared in algorithm.options().items()
        if not declared.operator_only and getattr(algorithm, name) != declared.default
    }
