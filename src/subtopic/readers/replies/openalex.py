"""OpenAlex's `works` reply."""

from typing import Any

from subtopic.readers.replies.page import PAPER, TIMED_OUT, Page, page, reply_of, reported


@reply_of("OpenAlex")
def parse(reply: Any, place: str) -> Page:
    if reply.get("error"):
        raise reported(place, reply.get("message") or reply["error"])
    meta = reply.get("meta") or {}
    warnings = [TIMED_OUT] if meta.get("timed_out") else []
    if warnings and not reply["results"]:
        raise reported(place, TIMED_OUT)
    return page(map(record, reply["results"]), meta.get("count"), layout=PAPER, warnings=warnings)


def record(work: dict[str, Any]) -> dict[str, Any]:
    location = work.get("primary_location") or {}
    index = work.get("abstract_inverted_index") or {}
    placed = sorted((position, word) for word, positions in index.items() for position in positions)
    return {
        "title": work.get("title") or work.get("display_name") or "",
        "abstract": " ".join(word for _, word in placed),
        "url": work.get("doi") or location.get("landing_page_url") or work.get("id"),
        "year": work.get("publication_year"),
        "journal": (location.get("source") or {}).get("display_name"),
        "authors": [(each.get("author") or {}).get("display_name") for each in work.get("authorships") or []],
    } | {name: value for name, value in work.items() if name not in ("title", "abstract_inverted_index")}
