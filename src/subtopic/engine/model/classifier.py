"""Putting texts into topics that already exist."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from subtopic.base.layout import PLAIN_TEXT, Layout
from subtopic.engine.algorithms.groups import Group
from subtopic.engine.algorithms.membership import Centres, settled
from subtopic.engine.maths.arrays import Floats, Ints
from subtopic.engine.maths.points import Points
from subtopic.engine.meaning.space import Encoder, Placed, Space, fit_space, text_vectors
from subtopic.engine.text.corpus import Corpus, read_corpus
from subtopic.engine.text.lexicon import Lexicon
from subtopic.engine.text.terms import GENERIC, OPENER, QUERY, STOP


@dataclass(frozen=True, eq=False)
class Classifier:
    """The examples are the texts in which the topics were found. The groups' seeds are places among them.

    All else is derived from the examples when it is first needed. So a result that is never assigned to pays nothing,
    and a saved one doesn't depend on the word table of the release that made it.
    """

    examples: Sequence[str]
    vectors: Floats | None  # examples × dimensions, from the caller or a transformer. A row of zeros is unknown.
    encoder: Encoder | None  # None where the caller gives vectors.
    lexicon: Lexicon
    # Whether stop words and generic ones count in full. They name no topic, but "not" and "why" tell categories apart.
    literal: bool = False

    @cached_property
    def placed(self) -> Placed:
        return fit_space(self._weighed(self.examples), self.encoder, self.vectors)

    @property
    def space(self) -> Space:
        return self.placed.space

    @cached_property
    def centres(self) -> Centres:
        return Centres(self.placed.points)

    @cached_property
    def places(self) -> dict[str, int]:
        return {example: place for place, example in enumerate(self.examples)}

    def with_examples(self, texts: Sequence[str], vectors: Floats | None) -> tuple["Classifier", Ints]:
        """With these among its examples, and their places there."""
        new = {text: row for row, text in enumerate(texts) if text not in self.places}
        if not new:
            return self, np.array([self.places[text] for text in texts], np.intp)
        if vectors is not None:
            vectors = vectors[list(new.values())]
            if self.vectors is not None and len(self.vectors):
                vectors = np.concatenate([self.vectors, vectors])
        return replace(self, examples=[*self.examples, *new], vectors=vectors).with_examples(texts, None)

    def only(self, places: Ints) -> "Classifier":
        """With these of its examples."""
        vectors = None if self.vectors is None else self.vectors[places]
        return replace(self, examples=[self.examples[place] for place in places.tolist()], vectors=vectors)

    def vectors_of(self, texts: Sequence[str]) -> Floats | None:
        """The encoder's, if it gives any. It is asked only for those that aren't examples."""
        if self.vectors is None or self.encoder is None:
            return None
        places = np.array([self.places.get(text, -1) for text in texts], np.intp)
        new = [text for text in texts if text not in self.places]
        encoded = text_vectors(self.read(new), self.encoder) if new else None
        vectors = np.zeros((len(texts), (self.vectors if encoded is None else encoded).shape[1]), np.float16)
        if len(self.vectors):
            vectors[places >= 0] = self.vectors[places[places >= 0]]
        if encoded is not None:
            vectors[places < 0] = encoded
        return vectors

    def read(self, texts: Sequence[str]) -> Corpus:
        return read_corpus([(text,) for text in texts], np.ones(len(texts), np.intp), _ONE_FIELD, self.lexicon)

    def points(self, texts: Sequence[str], vectors: Floats | None) -> Points:
        return self.space.place(self._weighed(texts), vectors).points

    def _weighed(self, texts: Sequence[str]) -> Corpus:
        corpus = self.read(texts)
        if not self.literal:
            return corpus
        # The user's own stop words stay, and so does form 0, which is the break between phrases.
        usual = np.array(replace(self.lexicon, stop_words=()).read(corpus.forms)[1], np.uint8)
        lifted = usual & np.uint8(STOP | OPENER | GENERIC) * (np.arange(len(usual)) > 0) * (usual & QUERY == 0)
        return replace(corpus, form_kind=corpus.form_kind & ~lifted)

    def classify(self, root: Group, points: Points, *, assign_all: bool) -> tuple[Group, ...]:
        """The groups below the root, holding these points, by their places."""
        return settled(root, np.arange(len(points)), self.centres.fits(points), assign_all=assign_all)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("placed", "centres", "places")}


_ONE_FIELD = Layout((PLAIN_TEXT,))
