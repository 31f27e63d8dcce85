"""Reordering ranked results so that the first few show the different topics, while good ranks still count.

A result makes one claim to a place on its rank alone, and one to show each of its topics and sub-topics. A claim's
strength is -log(rank), plus what is below. The strongest claims win, but a topic's claims lapse once it is shown.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from subtopic.base.topics import Topic
from subtopic.engine.text.distinct import BLANK

# A topic is the likelier to be a sense of its own the larger it is, and a member to show it the better it fits.
_FIT_WEIGHT = 15.0
_SIZE_WEIGHT = 2.0
_SHOWING_TOPIC, _SHOWING_SUB_TOPIC = -11.15, -11.65
# A further member of a topic is the likelier to add something the less typical it is.
_REPEATING_WEIGHT, _USUAL_FIT = 3.0, 0.55


class _Claim(NamedTuple):
    strength: float
    position: int
    topic: int | None


def diversified(topics: Sequence[Topic], text_of: Sequence[int]) -> Iterator[int]:
    """Every position. The first result stays first, and blanks and copies of an earlier text come last."""
    topics_of: defaultdict[int, list[int]] = defaultdict(list)
    claims = []
    fit_of: dict[int, float] = {}
    offered = [(topic, _SHOWING_TOPIC) for topic in topics]
    offered += [(part, _SHOWING_SUB_TOPIC) for topic in topics for part in topic.clusters]
    for number, (topic, worth) in enumerate(offered):
        for position, fit in zip(topic.documents, topic.memberships, strict=True):
            topics_of[position].append(number)
            fit_of.setdefault(position, fit)
            showing = worth + _FIT_WEIGHT * fit + _SIZE_WEIGHT * math.log(len(topic.documents))
            claims.append(_Claim(showing - math.log1p(position), position, number))
    for position in range(len(text_of)):
        repeating = _REPEATING_WEIGHT * (fit_of.get(position, _USUAL_FIT) - _USUAL_FIT)
        claims.append(_Claim(-repeating - math.log1p(position) if position else math.inf, position, None))

    waiting = dict.fromkeys(range(len(text_of)))
    shown_texts, shown_topics = {BLANK}, set[int]()
    for _, position, shows in sorted(claims, key=lambda claim: -claim.strength):
        if text_of[position] not in shown_texts and shows not in shown_topics:
            shown_texts.add(text_of[position])
            shown_topics.update(topics_of[position])
            del waiting[position]
            yield position
    yield from waiting
