"""How near a word or a phrase is, in meaning, to what a group's members say."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from subtopic.base.topics import TOP
from subtopic.engine.labels.candidates import Candidates
from subtopic.engine.labels.sample import grouped
from subtopic.engine.maths.arrays import (
    Bools,
    Floats,
    Ints,
    Sparse,
    compressed,
    gaps,
    inverse,
    membership_matrix,
    offsets,
    unit_rows,
)
from subtopic.engine.meaning.space import Placed, Space

_PARENT_SHARE = 0.5  # Of a parent's meaning, taken from its children's: their labels should say what sets them apart.


class Phrased(NamedTuple):
    """What the candidates mean. Each has the sum of its words' vectors, which are longer the more a word says."""

    vectors: Floats  # (candidates, dimensions)
    lengths: Floats  # (candidates,)
    word_vectors: Floats  # (words, dimensions) Those of the query are 0.
    word_lengths: Floats  # (words,)
    word_group: Ints  # (words,)
    word: Ints  # (MOST_WORDS, candidates) As in `Candidates.words`.
    is_word: Bools

    def cosines(self, directions: Floats) -> tuple[Floats, Floats]:
        """With a direction for each group: each candidate's (candidates,), and its words' (MOST_WORDS, candidates)."""
        products = row_products(self.word_vectors, directions[self.word_group])
        of_phrases = (products[self.word] * self.is_word).sum(axis=0) * inverse(self.lengths)
        return of_phrases, (products * inverse(self.word_lengths))[self.word]

    def cosines_between(self, first: Ints, second: Ints) -> Floats:
        lengths = self.lengths[first] * self.lengths[second]
        cosines: Floats = row_products(self.vectors[first], self.vectors[second]) * inverse(lengths)
        return cosines


@dataclass(frozen=True)
class Meanings:
    """What some groups mean, by the word table."""

    space: Space
    texts: Floats  # (texts, dimensions), without what all texts share.
    members: Sparse  # (groups, texts)
    centres: Floats  # (groups, dimensions), unit rows.

    @cached_property
    def whole_centres(self) -> Floats:
        """(groups, dimensions), unit rows: with what all texts share put back, such as medicine in medical papers."""
        means = (self.members @ self.texts) / gaps(self.members.indptr)[:, None].astype(np.float32)
        return unit_rows(means / self.space.mix.table**0.5 + self.space.means[1])

    def of(self, candidates: Candidates) -> Phrased:
        sample, is_word = candidates.sample, candidates.is_word
        order, starts, word = grouped(candidates.entries.ravel())
        entries, word = candidates.entries.ravel()[order[starts]], word.reshape(is_word.shape)
        vectors = self.space.meanings(sample.corpus, sample.entry_token[entries], np.arange(len(entries) + 1))
        edges, shape = offsets(is_word.sum(axis=0)), (len(candidates), len(entries))
        phrases = compressed(np.ones(edges[-1], np.float32), word.T[is_word.T], edges, shape) @ vectors
        return Phrased(
            phrases, _lengths(phrases), vectors, _lengths(vectors), sample.entry_group[entries], word, is_word
        )


def meanings_of(placed: Placed, groups: Sequence[Ints], parents: Sequence[int]) -> Meanings | None:
    """None where the space has no word table."""
    if (texts := placed.text_meanings) is None:
        return None
    members = membership_matrix(groups, len(texts))
    return Meanings(placed.space, texts, members, centres_of(texts, members, parents))


def centres_of(vectors: Floats, members: Sparse, parents: Sequence[int]) -> Floats:
    """(groups, dimensions): the direction of each group's texts, away from its parent's."""
    centres, above = unit_rows(members @ vectors), np.array(parents)
    centres[above != TOP] -= _PARENT_SHARE * centres[above[above != TOP]]
    return unit_rows(centres)


def _lengths(rows: Floats) -> Floats:
    lengths: Floats = np.sqrt(row_products(rows, rows))
    return lengths


def row_products(first: Floats, second: Floats) -> Floats:
    products: Floats = np.einsum("ij,ij->i", first, second)
    return products
