"""SearXNG's JSON reply."""

import re
from typing import Any

from subtopic.base.layout import Layout
from subtopic.readers.replies.page import Page, page, reply_of, reported

_LAYOUT = Layout(("title", "content"), "title", "url")
# Engines put a date before the snippet, and links to further pages after it.
_DATE = re.compile(
    r"^(?:\w{3,9}\.? \d{1,2}, \d{4}|\d{1,2}\.? \w{3,9}\.? \d{4}|\d{1,4}[-./]\d{1,2}[-./]\d{1,4}|\d+ \w+ ago)"
    r" ?(?:[·—–-]|\.\.\.|…) ?"
)
_MORE = re.compile(r"More results from \S+\s*$")


@reply_of("SearXNG")
def parse(reply: Any, place: str) -> Page:
    if reply.get("error"):
        raise reported(place, reply["error"])
    silent = ", ".join(f"{engine} ({reason})" for engine, reason, *_ in reply.get("unresponsive_engines") or [])
    if silent and not reply["results"]:
        raise reported(place, f"no results, and no answer from {silent}")
    records = (result | {"content": _snippet(result.get("content") or "")} for result in reply["results"])
    warnings = [f"no answer from {silent}, so the results are partial"] if silent else []
    return page(records, layout=_LAYOUT, query=reply.get("query"), warnings=warnings)


def _snippet(content: str) -> str:
    return _MORE.sub("", _DATE.sub("", content)).strip()
