"""What the explorer shows of a result, beyond its topics."""

import re
from typing import Any

from subtopic.base.clustering import Clustering, Explain
from subtopic.base.layout import Layout
from subtopic.base.records import Record, text_at
from subtopic.base.topics import Topic, walk
from subtopic.engine.text.cleaning import clean
from subtopic.writers.explorer.citation import citation, citation_columns
from subtopic.writers.terminal import one_line

# The texts share a budget of characters, so that a page of many documents stays small.
_ALL_TEXTS = 6_000_000
_SHORTEST_TEXT, _LONGEST_TEXT = 300, 5000
_LONGEST_TITLE = 300
_MARKUP_ALLOWANCE = 20  # Characters read for each that is shown.
# Explaining everything in a large result would take longer than clustering it.
_TOPICS_EXPLAINED, _DOCUMENTS_EXPLAINED = 100, 4000

_WEB_LINK = re.compile(r"https?://[^\s/\\@]+(?:[/?#][^\x00-\x1f\ud800-\udfff]*)?", re.IGNORECASE)
_QUOTED_TAG = re.compile(r"(?:<|&lt;)(?!/?(?:a|b|i|u|p|br|div|em|strong|mark|span|font|sub|sup)\b)", re.IGNORECASE)
_NO_CHARACTER = "\ufdd0"


def view_of(result: Clustering, explain: Explain) -> dict[str, Any]:
    """What `contents_of` gives, and two things for the served page.

    `options` are those that aren't at the library's defaults, to be copied. `columns` are shown without being
    clustered, so the page must send them again when it is tuned.
    """
    algorithm = result.algorithm
    options = {
        name: getattr(algorithm, name)
        for name, declared in algorithm.options().items()
        if not declared.operator_only and getattr(algorithm, name) != declared.default
    }
    columns = filter(None, [result.layout.link, *citation_columns(result.documents).values()])
    return contents_of(result, explain) | {"options": options, "columns": list(columns)}


def contents_of(result: Clustering, explain: Explain) -> dict[str, Any]:
    """Plain data for JSON.

    `documents` has each document's `title`, `text`, `citation` and `link`, where it has one. `topics` has an entry
    for each topic, parents before their children: `words`, and for each of its first documents the `ties` that index
    them. A large result leaves later documents and the smallest topics without `ties`: there the page marks the
    `words` of the topic and of those above it.
    """
    room = min(max(_ALL_TEXTS // max(len(result.documents), 1), _SHORTEST_TEXT), _LONGEST_TEXT)
    cited = citation_columns(result.documents)
    documents = [_shown(record, result.layout, cited, room) for record in result.documents]
    texts = [f"{each.get('title', '')}\n{each.get('text', '')}" for each in documents]
    topics = [path[-1] for path in walk(result.clusters)]
    ranked = sorted(walk(result.clusters), key=lambda path: (len(path), -len(path[-1].documents)))
    explained = {id(path[-1]) for path in ranked[:_TOPICS_EXPLAINED]}
    quota = _DOCUMENTS_EXPLAINED // max(len(explained), 1)
    return {
        "documents": documents,
        "topics": [_ties(explain, topic, texts, quota if id(topic) in explained else 0) for topic in topics],
    }


def _shown(record: Record, layout: Layout, cited: dict[str, str], room: int) -> dict[str, str]:
    texts = {field: text_at(record, field)[: room * _MARKUP_ALLOWANCE] for field in layout.fields}
    title = _headline(texts.pop(layout.title, "") if layout.title else "")
    is_one_line = not title and sum(map(len, texts.values())) <= _LONGEST_TITLE
    text = "\n".join(filter(None, map(_headline if is_one_line else _paragraphs, texts.values())))
    link = text_at(record, layout.link).strip().partition("\n")[0] if layout.link else ""
    shown = {
        "title": _shortened(title, room),
        "text": _shortened(text, room),
        "citation": _shortened(one_line(citation(record, cited)), _LONGEST_TITLE) if cited else "",
        "link": link if _WEB_LINK.fullmatch(link) else "",
    }
    return {name: value for name, value in shown.items() if value}


def _headline(text: str) -> str:
    """Formatting goes, but any other tag in a headline is its subject: "Why does <img src=x> not load?"."""
    return one_line(clean(_QUOTED_TAG.sub(_NO_CHARACTER, text))).replace(_NO_CHARACTER, "<")


def _paragraphs(text: str) -> str:
    return "\n".join(map(one_line, clean(text).splitlines()))


def _shortened(text: str, room: int) -> str:
    return text if len(text) <= room else text[:room].rstrip() + "…"


def _ties(explain: Explain, topic: Topic, texts: list[str], quota: int) -> dict[str, Any]:
    words: dict[str, int] = {}
    ties = [
        [words.setdefault(tie, len(words)) for tie in explain(topic, position) if tie in texts[position]]
        for position in topic.documents[:quota]
    ]
    return {"words": list(words), "ties": ties}
