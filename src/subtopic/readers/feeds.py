"""RSS and Atom."""

import io
from typing import Any

import feedparser

from subtopic.base.documents import Documents, as_records
from subtopic.base.layout import Layout

_LAYOUT = Layout(("title", "summary"), "title", "url")


def read_feed(text: str) -> Documents:
    # Given anything but a stream, feedparser would open it as a path or an address.
    feed = feedparser.parse(
        io.BytesIO(text.lstrip().encode()),
        response_headers={"content-type": "application/xml; charset=utf-8"},
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    return Documents(as_records(map(_record, feed.entries)), layout=_LAYOUT)


def _record(entry: Any) -> dict[str, Any]:
    date = "published" if "published" in entry else "updated"
    parsed = dict.get(entry, f"{date}_parsed")
    return {
        "title": entry.get("title", ""),
        "summary": entry.get("summary") or "\n\n".join(part.value for part in entry.get("content", [])),
        "url": entry.get("link", ""),
        "published": dict.get(entry, date, ""),
        "year": parsed.tm_year if parsed else None,
        "author": entry.get("author", ""),
        "categories": [tag.term for tag in entry.get("tags", [])],
        "id": entry.get("id", ""),
    }
