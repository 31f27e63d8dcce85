"""From documents to their distinct texts, in an order that doesn't depend on the input's."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

import numpy as np

from subtopic.base.documents import field_texts
from subtopic.base.errors import SubtopicError
from subtopic.base.layout import Layout
from subtopic.base.records import Record
from subtopic.base.set_aside import SetAside
from subtopic.engine.maths.arrays import Floats, Ints, offsets, ranges, stable_order
from subtopic.engine.text.cleaning import clean
from subtopic.engine.text.corpus import Text
from subtopic.engine.text.wrapping.unwrapping import Wrapping

BLANK = -1
_LEAST_SAMPLE = 200


@dataclass(frozen=True)
class Passages:
    """Which documents hold which texts, where the texts are passages. No pair comes twice."""

    documents: Ints
    texts: Ints  # Parallel to documents.
    languages: Sequence[str]  # They were cut as in these languages, and so will any that are assigned later.
    wholes: "Distinct"  # The texts before they were cut.


@dataclass(frozen=True)
class Distinct:
    texts: list[Text]  # Sorted.
    text_of: Ints  # For each document, its text or its longest passage, or BLANK.
    wrapping: Wrapping | None = None  # What was taken off the texts, and will be off any that are assigned later.
    set_aside: SetAside = field(default_factory=SetAside)
    passages: Passages | None = None

    @property
    def wholes(self) -> "Distinct":
        return self.passages.wholes if self.passages else self

    @cached_property
    def holdings(self) -> tuple[Ints, Ints]:
        """Documents, and beside each a text that it holds."""
        if self.passages:
            return self.passages.documents, self.passages.texts
        documents = (self.text_of != BLANK).nonzero()[0]
        return documents, self.text_of[documents]

    @cached_property
    def copies(self) -> Ints:
        return np.bincount(self.holdings[1], minlength=len(self.texts))

    @cached_property
    def by_text(self) -> Ints:
        """The documents that hold each text in turn."""
        documents, texts = self.holdings
        grouped: Ints = documents[stable_order(texts)]
        return grouped

    def holders(self, texts: Ints) -> Ints:
        """The documents that hold each of these texts in turn."""
        return self.by_text[ranges(offsets(self.copies)[texts], self.copies[texts])]

    def means(self, rows: Floats) -> Floats:
        """For each text, the mean of its documents' rows."""
        if self.passages:
            raise SubtopicError("vectors stand for whole documents, so they can't go with passages; give an encoder")
        grouped: Floats = rows[self.by_text]
        if len(grouped) == len(self.texts):
            return grouped
        # Double precision leaves no trace of the order in which copies were added.
        sums = np.add.reduceat(grouped, offsets(self.copies)[:-1], dtype=np.float64)
        means: Floats = (sums / self.copies[:, None]).astype(np.float32)
        return means

    def sample(self, most_texts: int | None, most_characters: int | None) -> Ints | None:
        """As many texts as both bounds allow, or None if that is all of them. A text's chance grows with its copies."""
        if most_texts is None or most_characters is None:
            return None
        if len(self.texts) <= most_texts and sum(map(len, chain.from_iterable(self.texts))) <= most_characters:
            return None
        # Drawing by a hash of the text keeps most of the sample when the collection changes a little.
        lots = np.array([zlib.crc32(joined_text(text).encode()) for text in self.texts]) / self.copies
        drawn = np.argsort(lots, kind="stable")[:most_texts]
        sizes = np.cumsum([sum(map(len, self.texts[text])) for text in drawn.tolist()])
        return np.sort(drawn[: max(np.searchsorted(sizes, most_characters), _LEAST_SAMPLE)])


def joined_text(text: Text) -> str:
    return "\n".join(filter(None, text))


def distinct_texts(records: Sequence[Record], layout: Layout) -> Distinct:
    return distinct_of(list(zip(*(map(clean, column) for column in field_texts(records, layout)), strict=True)))


def distinct_of(documents: Sequence[Text]) -> Distinct:
    texts = sorted(filter(any, dict.fromkeys(documents)))  # Unlike a set, this keeps any order that they have.
    numbers = {text: number for number, text in enumerate(texts)}
    return Distinct(texts, np.array([numbers.get(text, BLANK) for text in documents], np.intp))
