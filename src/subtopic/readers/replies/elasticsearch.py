"""Elasticsearch's and OpenSearch's `_search` reply."""

from collections.abc import Iterator
from typing import Any

from subtopic.readers.replies.page import TIMED_OUT, Page, page, reply_of, reported


@reply_of("Elasticsearch or OpenSearch")
def parse(reply: Any, place: str) -> Page:
    """Each record is a hit's source with `_id`, `_index`, `_score` and `highlight`."""
    if reply.get("error"):
        raise reported(place, _reason(reply["error"]))
    hits, total, warnings = reply["hits"]["hits"], reply["hits"].get("total"), list(_shortfalls(reply))
    if warnings and not hits:
        raise reported(place, "; ".join(warnings))
    return page(map(_record, hits), total["value"] if isinstance(total, dict) else total, warnings=warnings)


def _record(hit: dict[str, Any]) -> dict[str, Any]:
    record = dict(hit.get("_source") or {})
    # Where the source leaves a field out, its stored value or its highlights stand in.
    for stand_ins in (hit.get("fields"), hit.get("highlight")):
        for name, values in (stand_ins or {}).items():
            if not _has(record, name):
                record[name] = values
    return record | {name: hit[name] for name in ("_id", "_index", "_score", "highlight") if name in hit}


def _has(source: Any, path: str) -> bool:
    """A path that goes on past a value, such as `title.english`, is a multi-field of that value."""
    if not isinstance(source, dict) or path in source:
        return True
    head, _, rest = path.partition(".")
    return head in source and _has(source[head], rest)


def _reason(error: Any) -> str:
    if not isinstance(error, dict):
        return str(error)
    cause = (error.get("root_cause") or [error])[0]
    return str(cause.get("reason") or cause.get("type") or cause)


def _shortfalls(reply: dict[str, Any]) -> Iterator[str]:
    if reply.get("timed_out"):
        yield TIMED_OUT
    if reply.get("terminated_early"):
        yield "the search ended early, so the results are partial"
    shards = reply.get("_shards") or {}
    if shards.get("failed"):
        reasons = [f" ({_reason(failure.get('reason')):.200})" for failure in shards.get("failures", [])[:1]]
        yield f"{shards['failed']} of {shards.get('total')} shards failed{''.join(reasons)}, so the results are partial"
