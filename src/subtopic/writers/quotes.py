"""Choosing a few documents to stand for a topic."""

from subtopic.base.clustering import Clustering
from subtopic.base.records import text_at
from subtopic.base.topics import Topic
from subtopic.engine.text.cleaning import clean
from subtopic.writers.terminal import one_line

_LONGEST = 300
_ENOUGH = 5000  # Characters that are sure to hold a quote, even after markup.
_CANDIDATES = 30
_PIECE = 4  # Texts are compared by runs of so many characters, which needs no knowledge of their language.
_VARIETY = 0.5  # More makes quotes hardly less alike, and less typical.


def quotes(result: Clustering, topic: Topic, count: int) -> tuple[int, ...]:
    """The most typical document, then each time the one that is most typical less its likeness to those chosen.

    This is maximal marginal relevance (Carbonell and Goldstein, 1998). No text is chosen twice.
    """
    fits = dict(zip(topic.documents, topic.memberships, strict=True))
    pieces = {position: _pieces(text) for text, position in _candidates(result, topic, fits, count).items()}
    likeness = dict.fromkeys(pieces, 0.0)
    chosen: list[int] = []
    while likeness and len(chosen) < count:
        chosen.append(max(likeness, key=lambda position: fits[position] - _VARIETY * likeness[position]))
        del likeness[chosen[-1]]
        latest = pieces[chosen[-1]]
        for position in likeness:
            overlap = len(pieces[position] & latest) / min(len(pieces[position]), len(latest))
            likeness[position] = max(likeness[position], overlap)
    return tuple(chosen)


def quoted_text(result: Clustering, topic: Topic, position: int) -> str:
    """What a document says on a topic, as one plain line that is cut short if it is long."""
    text = one_line(topic.passage(position)) or _message(result, position)
    return text if len(text) <= _LONGEST else text[: _LONGEST - 1].rstrip() + "…"


def _message(result: Clustering, position: int) -> str:
    """A document's text without its wrapping, title first."""
    record, layout = result.documents[position], result.layout
    message = result.set_aside.messages.get(position)
    parts = message or [clean(text_at(record, field)[:_ENOUGH]) for field in layout.fields]
    title_first = sorted(zip(layout.fields, parts, strict=True), key=lambda pair: pair[0] != layout.title)
    return " — ".join(filter(None, (one_line(part) for _, part in title_first)))


def _candidates(result: Clustering, topic: Topic, fits: dict[int, float], count: int) -> dict[str, int]:
    """Distinct texts, spread over the more typical half of the topic. The very top is mostly one sentence, reworded."""
    ranked = sorted(fits, key=fits.__getitem__, reverse=True)
    half = ranked[: max(len(ranked) // 2, 2 * count)]
    found: dict[str, int] = {}
    for position in half[:: len(half) // max(_CANDIDATES, 2 * count) + 1]:
        found.setdefault(quoted_text(result, topic, position), position)
    for position in ranked:
        if len(found) >= count + ("" in found):
            break
        found.setdefault(quoted_text(result, topic, position), position)
    found.pop("", None)
    return found


def _pieces(text: str) -> set[str]:
    folded = text.casefold()
    return {folded[start : start + _PIECE] for start in range(max(len(folded) - _PIECE, 0) + 1)}
