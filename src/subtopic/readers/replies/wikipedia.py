"""MediaWiki's `list=search` reply."""

from typing import Any

from subtopic.base.layout import Layout
from subtopic.readers.replies.page import Page, page, reply_of, reported


@reply_of("Wikipedia")
def parse(reply: Any, place: str) -> Page:
    """The records have no link, since the reply needn't name its wiki."""
    if errors := reply.get("errors") or ([reply["error"]] if reply.get("error") else []):
        raise reported(place, errors[0].get("info") or errors[0].get("text") or errors[0].get("*") or errors[0]["code"])
    hits = [dict(hit) for hit in reply["query"]["search"]]
    fields = ("title", "snippet") if any("snippet" in hit for hit in hits) else ("title",)
    total = reply["query"].get("searchinfo", {}).get("totalhits")
    return page(hits, total, layout=Layout(fields, "title"), warnings=_warnings(reply.get("warnings") or []))


def _warnings(warnings: Any) -> list[str]:
    notes = warnings.values() if isinstance(warnings, dict) else warnings
    return [f"Wikipedia says: {note.get('*') or note.get('warnings') or note.get('text')!s:.300}" for note in notes]
