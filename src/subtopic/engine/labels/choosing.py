"""From shortlists to labels that differ from their siblings', and add something to their parent's."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from subtopic.base.topics import TOP
from subtopic.engine.labels.proposals import Shortlist
from subtopic.engine.labels.spelling import LabelKey
from subtopic.engine.labels.wording import Wording

_MOST_BEHIND = 2  # How far below the first label's score an alternative's may be.
_MOST_TRIED = 6  # For alternatives.


class _Label(NamedTuple):
    text: str
    key: LabelKey
    score: float


class Chooser:
    """Remembers what the labels so far have said. `taken` and `above` are as in `Labeller.name`."""

    def __init__(self, wording: Wording, *, taken: Iterable[str], above: Iterable[str]) -> None:
        self._wording, key_of = wording, wording.speller.key_of
        # By group: what its label and those above it say. By parent: what each child's label adds to that.
        self._said: dict[int, LabelKey] = {TOP: frozenset().union(*map(key_of, above))}
        self._added = {(TOP, key_of(label) - self._said[TOP]) for label in taken}

    def labels(self, shortlists: list[Shortlist], parents: Sequence[int], counts: list[int]) -> list[tuple[str, ...]]:
        """Up to so many labels for each group. It has none if its parent has none, or if no proposal is left."""

        def turn(group: int) -> tuple[int, float]:
            # Parents go first, and then the best match, so that a contested phrase goes to the group that it fits best.
            return parents[group], -shortlists[group][0][0] if shortlists[group] else 0

        chosen: list[list[_Label]] = [[] for _ in shortlists]
        for group in sorted(range(len(shortlists)), key=turn):
            parent = parents[group]
            if parent in self._said and (label := next(self._allowed(parent, shortlists[group], []), None)):
                chosen[group].append(label)
                self._said[group] = self._said[parent] | label.key
                self._added.add((parent, label.key - self._said[parent]))
        for own, parent, shortlist, count in zip(chosen, parents, shortlists, counts, strict=True):
            if own:
                near = [each for each in shortlist[:_MOST_TRIED] if 0 < own[0].score - each[0] <= _MOST_BEHIND]
                for label in islice(self._allowed(parent, near, own), count - 1):
                    own.append(label)
        return [tuple(label.text for label in own) for own in chosen]

    def _allowed(self, parent: int, shortlist: Shortlist, own: list[_Label]) -> Iterator[_Label]:
        """The proposals that say something new, and don't only lengthen or shorten one of the group's own labels."""
        said = self._said[parent]
        for score, proposal in shortlist:
            parts = self._wording.keys(proposal)
            key = parts[0] | parts[-1]
            if any(each <= said or (parent, each - said) in self._added for each in {key, *parts}):
                continue
            if any(key <= other.key or other.key <= key for other in own):
                continue
            if text := self._wording.text(proposal):
                yield _Label(text, key, score)
