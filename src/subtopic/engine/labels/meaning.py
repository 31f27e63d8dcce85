"""How near a word or a phrase is, in meaning, to what a group's members say."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from subtopic.base.topics import TOP
from subtopic.engine.labels.candidates import Candidates
from subtopic.engine.labels.subject_tree import subject_vectors
from subtopic.engine.maths.arrays import (
    Bools,
    Floats,
    Ints,
    gaps,
    inverse,
    membership_matrix,
    new_numbers,
    row_products,
    unit_rows,
)
from subtopic.engine.meaning.space import Placed

_PARENT_SHARE = 0.5  # Of a parent's meaning, taken from its children's: their labels should say what sets them apart.


@dataclass(frozen=True)
class Phrased:
    """What the candidates mean. Each has the sum of its words' vectors, which are longer the more a word says."""

    vectors: Floats  # (words, dimensions) Those of the query are 0.
    group: Ints  # (words,)
    word: Ints  # (MOST_WORDS, candidates) As in `Candidates.words`.
    is_word: Bools

    @cached_property
    def _scales(self) -> tuple[Floats, Floats]:
        """One over each candidate's length, and each word's. Taking words as unrelated saves adding their vectors."""
        squares = row_products(self.vectors, self.vectors)
        return inverse(np.sqrt((squares[self.word] * self.is_word).sum(axis=0))), inverse(np.sqrt(squares))

    def cosines(self, directions: Floats) -> tuple[Floats, Floats]:
        """With a direction for each group: each candidate's (candidates,), and its words' (MOST_WORDS, candidates)."""
        products, (of_phrases, of_words) = row_products(self.vectors, directions[self.group]), self._scales
        return (products[self.word] * self.is_word).sum(axis=0) * of_phrases, (products * of_words)[self.word]

    def cosines_between(self, first: Ints, second: Ints) -> Floats:
        return row_products(self._unit_vectors(first), self._unit_vectors(second))

    def _unit_vectors(self, candidates: Ints) -> Floats:
        return unit_rows((self.vectors[self.word[:, candidates]] * self.is_word[:, candidates, None]).sum(axis=0))


class Meanings:
    """What some groups mean, by the word table."""

    def __init__(self, placed: Placed, groups: Sequence[Ints], parents: Sequence[int]) -> None:
        self._placed, self.space = placed, placed.space
        # (texts, dimensions), unit rows, without what all texts share.
        self.texts = placed.text_meanings / np.float32(self.space.mix.table**0.5)
        members = membership_matrix(groups, len(self.texts))
        sums, sizes = members @ self.texts, gaps(members.indptr)
        self.centres = centres_of(sums, parents)
        # (groups,) The mean cosine of two members.
        self.cohesion = (row_products(sums, sums) - sizes).clip(0) / np.maximum(sizes * (sizes - 1), 1)
        self.subjects = subject_vectors(self.space.table)
        self.nearness = self.centres @ self.subjects.T  # (groups, subjects)

    def of(self, candidates: Candidates) -> Phrased:
        sample, is_used = candidates.sample, np.bincount(candidates.entries.ravel()) > 0
        entries, word = is_used.nonzero()[0], new_numbers(is_used)[candidates.entries]
        form = sample.corpus.token_form[sample.entry_token[entries]]
        vectors = self._placed.word_meanings(form, sample.corpus.form_kind[form])
        return Phrased(vectors, sample.entry_group[entries], word, candidates.is_word)


def centres_of(sums: Floats, parents: Sequence[int]) -> Floats:
    """(groups, dimensions): the direction of the sum of each group's texts, away from its parent's."""
    centres, above = unit_rows(sums), np.array(parents)
    centres[above != TOP] -= _PARENT_SHARE * centres[above[above != TOP]]
    return unit_rows(centres)
