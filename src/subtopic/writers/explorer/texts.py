"""The documents as the explorer shows them: whole, and without their markup."""

import re
from collections.abc import Sequence
from typing import Any

from subtopic.base.clustering import Clustering
from subtopic.base.layout import Layout
from subtopic.base.records import Record, text_at
from subtopic.engine.text.cleaning import readable
from subtopic.writers.explorer.citation import citation, citation_columns
from subtopic.writers.terminal import one_line

_LONGEST_LINE = 300
_WEB_LINK = re.compile(r"https?://[^\s/\\@]+(?:[/?#][^\x00-\x1f\ud800-\udfff]*)?", re.IGNORECASE)
_QUOTED_TAG = re.compile(r"(?:<|&lt;)(?!/?(?:a|b|i|u|p|br|div|em|strong|mark|span|font|sub|sup)\b)", re.IGNORECASE)
_NO_CHARACTER = "\ufdd0"


def texts_of(result: Clustering) -> dict[str, Any]:
    """Plain data for JSON.

    Each of the `documents` has `texts`, one for each clustered field, and a `citation` and a `link` where it has one.
    `aside` are the parts of its texts that were set aside as wrapping, in order.
    `title` is the index of the text that is a title, if one is.
    """
    layout, cited = result.layout, citation_columns(result.documents)
    return {
        "title": layout.fields.index(layout.title) if layout.title in layout.fields else None,
        "documents": [
            _shown(record, layout, cited, result.set_aside.messages.get(position))
            for position, record in enumerate(result.documents)
        ],
    }


def _shown(record: Record, layout: Layout, cited: dict[str, str], messages: Sequence[str] | None) -> dict[str, Any]:
    texts = {field: text_at(record, field) for field in layout.fields}
    is_one_line = not texts.get(layout.title or "") and sum(map(len, texts.values())) <= _LONGEST_LINE
    link = text_at(record, layout.link).strip().partition("\n")[0] if layout.link else ""
    plain = [
        _headline(text) if is_one_line or name == layout.title else _paragraphs(text) for name, text in texts.items()
    ]
    shown = {
        "texts": plain,
        "aside": [part for pair in zip(plain, messages or (), strict=False) for part in _set_aside(*pair)],
        "citation": one_line(citation(record, cited))[:_LONGEST_LINE] if cited else "",
        "link": link if _WEB_LINK.fullmatch(link) else "",
    }
    return {name: value for name, value in shown.items() if value}


def _set_aside(text: str, message: str) -> list[str]:
    """What lies between the message's lines. Nothing, if they were changed and so can't be found in the text."""
    parts = []
    for line in filter(None, map(one_line, message.splitlines())):
        before, found, text = text.partition(line)
        if not found:
            return []
        parts.append(before)
    return [part.strip() for part in (*parts, text) if any(map(str.isalnum, part))]


def _headline(text: str) -> str:
    """Formatting goes, but any other tag in a headline is its subject: "Why does <img src=x> not load?"."""
    return one_line(readable(_QUOTED_TAG.sub(_NO_CHARACTER, text))).replace(_NO_CHARACTER, "<")


def _paragraphs(text: str) -> str:
    return "\n".join(map(one_line, readable(text).splitlines()))
