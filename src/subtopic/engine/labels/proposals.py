"""The three kinds of label that can be proposed for a group."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from subtopic.engine.labels.ranker import Features
from subtopic.engine.maths.arrays import Ints

# A phrase, by its number among the candidates; a pair of phrases; or the name of a subject.
Proposal: TypeAlias = int | tuple[int, int] | str
Shortlist: TypeAlias = list[tuple[float, Proposal]]  # One group's proposals with their scores, the best first.


class Proposals(NamedTuple):
    """Some proposals of one kind."""

    each: Sequence[Proposal]
    group: Ints  # (proposals,)
    features: Features
