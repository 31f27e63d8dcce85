"""Answering a Carrot2 request. It runs in worker processes."""

import time
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from statistics import fmean
from typing import Any

from subtopic.api import clustering
from subtopic.base.errors import SubtopicError
from subtopic.base.options import Algorithm, Lingo
from subtopic.base.topics import Topic
from subtopic.server.bodies import BODY
from subtopic.server.carrot2.bodies import Carrot2Request, document_texts, parse_lenient_json
from subtopic.server.carrot2.names import ALGORITHM_NAMES, LANGUAGE_NAMES
from subtopic.server.carrot2.parameters import Translation, translate
from subtopic.server.carrot2.templates import templates_of
from subtopic.server.carrot2.wire import IGNORED_HEADER, MEDIA_TYPE, encoded
from subtopic.server.policy import Policy
from subtopic.server.replies import Refusal, Reply, server_timing

_MOST_FIELDS = 32  # Each field costs a pass over all documents, so any rarer ones are read as one.


@dataclass(frozen=True)
class Arguments:
    """What the URL asks for."""

    template: str | None
    indent: bool
    service_info: bool
    arrival: float  # By the monotonic clock, which processes share.


def cluster(policy: Policy, body: bytes, arguments: Arguments) -> Reply:
    """Faults are looked for in Carrot2's order: template, body, algorithm, parameters, language."""
    request, documents = _read(policy, body, arguments.template)
    if not request.algorithm:
        raise Refusal(400, "Algorithm must not be empty.")
    if request.algorithm not in ALGORITHM_NAMES:
        raise Refusal(400, f"Algorithm not available: {request.algorithm:.100}")
    asked = translate(policy, ALGORITHM_NAMES[request.algorithm], request.parameters or {})
    if not request.language:
        raise Refusal(400, "Clustering language must not be empty.")
    if request.language not in LANGUAGE_NAMES:
        raise Refusal(400, f"Language not available: {request.language:.100}")
    policy.check_count(len(documents))

    start = time.monotonic()
    fields, records = _as_table(documents, getattr(asked.algorithm, "boosted_fields", ()))
    result = clustering.cluster(
        records,
        query=asked.query,
        algorithm=_for_fields(asked, fields),
        language=request.language,
        fields=fields or None,
    )
    end = time.monotonic()

    label_count = 1 if isinstance(asked.algorithm, Lingo) else None
    answer: dict[str, Any] = {"clusters": _clusters(result.clusters, asked.sort_weight, label_count)}
    if arguments.service_info:
        answer["serviceInfo"] = {
            "clusteringTimeMillis": round(1000 * (end - start)),
            "requestHandlingTimeMillis": round(1000 * (end - arguments.arrival)),
        }
    ignored = {IGNORED_HEADER: ", ".join(asked.ignored)} if asked.ignored else {}
    return Reply(encoded(answer, indent=arguments.indent), MEDIA_TYPE, server_timing(end - start) | ignored)


def _read(policy: Policy, body: bytes, template: str | None) -> tuple[Carrot2Request, list[dict[str, str]]]:
    templates = templates_of(policy)
    if template is not None and template not in templates:
        raise Refusal(400, f"Template not available: {template:.100}")
    try:
        request = Carrot2Request.of(parse_lenient_json(body, BODY), BODY)
        documents = [document_texts(document, position) for position, document in enumerate(request.documents)]
    except SubtopicError as error:
        raise Refusal(400, "Could not parse request body.", str(error)) from None
    return request if template is None else request.over(Carrot2Request(**templates[template])), documents


def _as_table(documents: list[dict[str, str]], boosted: Sequence[str]) -> tuple[list[str], list[dict[str, str]]]:
    """The fields, and records that have them all."""
    counts = Counter(chain.from_iterable(documents))
    fields = sorted(counts, key=lambda name: (name not in boosted, -counts[name], name))[:_MOST_FIELDS]
    records = [{name: document.get(name, "") for name in fields} for document in documents]
    if len(counts) > len(fields):
        for record, document in zip(records, documents, strict=True):
            record[fields[-1]] += "".join(f"\n\n{document[name]}" for name in sorted(document.keys() - record.keys()))
    return fields, records


def _for_fields(asked: Translation, fields: list[str]) -> Algorithm:
    """Carrot2 lets a boosted field be absent, as it may well be from one page of results."""
    named = getattr(asked.algorithm, "boosted_fields", ())
    if not named and not asked.boosts_nothing:
        return asked.algorithm
    present = [name for name in named if name in fields]
    return asked.algorithm.with_options({"boosted_fields": present} | ({} if present else {"field_boost": 1}))


def _clusters(topics: Iterable[Topic], weight: float, label_count: int | None) -> list[dict[str, Any]]:
    def rank(cluster: dict[str, Any]) -> tuple[float, int, str]:
        size = len(cluster["documents"])
        return -(size ** (1 - weight)) * cluster["score"] ** weight, -size, cluster["labels"][0].casefold()

    clusters = (
        {
            "labels": topic.labels[:label_count],
            "documents": sorted(topic.documents),
            "clusters": _clusters(topic.clusters, weight, label_count),
            # Our own score follows the size, which would leave `scoreWeight` nothing to weigh the size against.
            "score": round(fmean(topic.memberships), 4),
        }
        for topic in topics
    )
    return sorted(clusters, key=rank)
