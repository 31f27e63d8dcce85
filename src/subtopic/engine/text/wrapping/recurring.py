"""Which of the passages that recur are wrapping, and which are what many people have to say.

A passage is wrapping if the messages beside it are no more alike than any others: then it tells nothing about them.
"""

from collections import defaultdict
from collections.abc import Sequence
from statistics import median_low

import numpy as np

from subtopic.base.layout import PLAIN_TEXT, Layout
from subtopic.engine.maths.arrays import Sparse, entry_rows
from subtopic.engine.text.corpus import build_corpus
from subtopic.engine.text.likeness import ALIKE, likeness, unit_vectors
from subtopic.engine.text.wrapping.cutting import is_label, is_short_name, key_of, template_of

_FEWEST_MESSAGES = 3  # That a passage must come with, to recur "across" anything.
_MANY_MESSAGES = 40  # Nobody writes so many stock sentences.
_RARER = 3  # Times.
_MOST_ALONE = 0.15  # Wrapping needs something to wrap. A passage that is more often all there is, is a message.
_NEARLY_ALL = 0.9


class Recurrence:
    """The texts as sets of *parts*: each passage that recurs, and each text's *own words*, which are all its others."""

    def __init__(self, texts: Sequence[Sequence[str]], copies: Sequence[int], fewest: int) -> None:
        """Each text is given as its passages."""
        self._copies, self._fewest = copies, fewest
        keys = [list(map(key_of, passages)) for passages in texts]
        holders = defaultdict[str, list[int]](list)
        for text, held in enumerate(keys):
            for key in dict.fromkeys(filter(None, held)):
                holders[key].append(text)
        self.holders = {key: texts for key, texts in holders.items() if len(texts) >= fewest}
        self._counts = {key: len(texts) for key, texts in holders.items()}  # Own words count as their rarest passage.
        self.spellings: dict[str, str] = {}
        self._parts: list[list[str]] = []  # For each text, the keys of what could be its message, the rarest first.
        own_words = {}
        for passages, held in zip(texts, keys, strict=True):
            pairs = list(zip(held, passages, strict=True))
            self.spellings.update((key, passage.strip()) for key, passage in pairs if key in self.holders)
            recurring = {key for key, passage in pairs if key in self.holders and not is_label(passage)}
            own = [passage for key, passage in pairs if key and key not in self.holders]
            parts = sorted(recurring, key=lambda key: (len(self.holders[key]), key))
            # Names alone, after a passage that recurs, only say who sent it.
            if own and (held[0] not in self.holders or not all(map(is_short_name, own))):
                parts.insert(0, "\n" + template_of(" ".join(own)))
                own_words[parts[0]] = "\n".join(own)
                self._counts[parts[0]] = min(len(holders[key]) for key in held if key)
            self._parts.append(parts)
        self._words = _Words(own_words, self.spellings)
        self._usual_likeness = self._words.likeness([parts[0] for parts in self._parts if parts])

    def wrapping(self, spared: set[str]) -> set[str]:
        """The keys of the passages that are wrapping. Those that come with the most different messages go first."""
        found: set[str] = set()
        for key in sorted(self.holders.keys() - spared, key=lambda key: (-len(set(self._beside(key, found))), key)):
            if self._is_wrapping(key, found):
                found.add(key)
        return found

    def is_common(self, key: str) -> bool:
        return len(self.holders.get(key, ())) >= 2 * self._fewest

    def is_in_use(self, key: str, times: int) -> bool:
        """Whether people use a passage's words in sentences of their own too, as they do a topic's."""
        return self._words.typical_use(key) >= times / 2

    def _is_wrapping(self, key: str, gone: set[str]) -> bool:
        holders, messages = self.holders[key], self._beside(key, gone)
        distinct = sorted(set(messages) - {""})
        # A name may be a site's or a product's, and a few texts can't show which.
        if len(distinct) < _FEWEST_MESSAGES or (is_short_name(self.spellings[key]) and not self.is_common(key)):
            return False
        alone = sum(self._copies[text] for text, message in zip(holders, messages, strict=True) if not message)
        if alone > _MOST_ALONE * sum(self._copies[text] for text in holders):
            return False
        # Where all is stock sentences, the one that matters is as independent of the others as they are of it.
        is_everywhere = len(holders) >= _NEARLY_ALL * len(self._parts)
        if not (is_everywhere or self._wraps_free_text(key, distinct) or (not alone and self._is_optional(key))):
            return False
        are_alike = self._words.likeness(distinct) > ALIKE * self._usual_likeness
        return not are_alike and not self.is_in_use(key, len(holders))

    def _wraps_free_text(self, key: str, messages: list[str]) -> bool:
        """Whether the messages beside a passage are varied, and each is much rarer than it is."""
        count, own = len(self.holders[key]), sum(message not in self.holders for message in messages)
        are_varied = own >= count / 2 or len(messages) >= _MANY_MESSAGES
        return are_varied and count >= _RARER * median_low(self._counts[message] for message in messages)

    def _is_optional(self, key: str) -> bool:
        """Whether nearly all texts that hold a passage also come without it, and with nothing in its place."""
        without = {frozenset(parts) for parts in self._parts if parts and key not in parts}
        holders = self.holders[key][:: len(self.holders[key]) // _MANY_MESSAGES + 1]
        also_come = [any(map(frozenset(self._parts[text]).issuperset, without)) for text in holders]
        return bool(np.average(also_come, weights=[self._copies[text] for text in holders]) >= _NEARLY_ALL)

    def _beside(self, key: str, gone: set[str]) -> list[str]:
        """For each text that holds a passage, the likeliest message beside it, or "" if there is nothing else."""
        return [
            next((part for part in self._parts[text] if part != key and part not in gone), "")
            for text in self.holders[key]
        ]


class _Words:
    """The words of the parts."""

    def __init__(self, own_words: dict[str, str], passages: dict[str, str]) -> None:
        parts = own_words | passages
        self._rows = {key: row for row, key in enumerate(parts)}
        corpus = build_corpus([(part,) for part in parts.values()], np.ones(len(parts), np.intp), Layout((PLAIN_TEXT,)))
        self._telling = corpus.indexed
        self._held: Sparse = corpus.count(np.arange(len(corpus.terms)) > 0)  # parts × terms, without the break
        is_own = entry_rows(self._held) < len(own_words)
        self._own_uses = np.bincount(self._held.indices[is_own], minlength=len(corpus.terms))
        self._vectors = unit_vectors(corpus.counts)

    def likeness(self, keys: Sequence[str]) -> float:
        return likeness(self._vectors[sorted({self._rows[key] for key in keys})])

    def typical_use(self, key: str) -> int:
        """How many texts have a typical word of a passage among their own words. Stop words are not typical."""
        start, end = self._held.indptr[self._rows[key] : self._rows[key] + 2]
        terms = self._held.indices[start:end]
        terms = terms[self._telling[terms]] if self._telling[terms].any() else terms
        return int(median_low(self._own_uses[terms].tolist() or [0]))
