"""The caller's banned labels, and the ways in which one could come back."""

from collections.abc import Callable

from subtopic.engine.labels.spelling import LabelKey
from subtopic.engine.text.dictionaries import patterns

_LEAST_COVERAGE = 1 / 3


class Bans:
    def __init__(self, entries: tuple[str, ...], key_of: Callable[[str], LabelKey]) -> None:
        self._patterns = patterns(entries)
        self._keys = {key for label in self._patterns.exact if (key := key_of(label))}

    def __bool__(self) -> bool:
        return bool(self._patterns)

    def refuse(self, label: str, key: LabelKey, coverage: float = 1) -> bool:
        """Whether a label is banned, given its key and the share of its group's members that hold its words.

        A ban on "exchanging currencies" also holds for "currency exchanges". A ban on "card" holds for "virtual card"
        too, unless a good part of the group says that.
        """
        if key in self._keys or self._patterns.match(label):
            return True
        return coverage < _LEAST_COVERAGE and any(banned < key for banned in self._keys)
