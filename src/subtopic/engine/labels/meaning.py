"""How near a word or a phrase is, in meaning, to what a group's members say."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from subtopic.base.topics import TOP
from subtopic.engine.labels.candidates import Candidates
from subtopic.engine.labels.sample import grouped
from subtopic.engine.maths.arrays import (
    Floats,
    Ints,
    Sparse,
    compressed,
    inverse,
    membership_matrix,
    offsets,
    unit_rows,
)
from subtopic.engine.meaning.space import Placed, Space

_PARENT_SHARE = 0.5  # Of a parent's meaning, taken from its children's: their labels should say what sets them apart.


@dataclass(frozen=True)
class Meanings:
    """What some groups mean, by the word table."""

    space: Space
    texts: Floats  # (texts, dimensions)
    members: Sparse  # (groups, texts)
    centres: Floats  # (groups, dimensions), unit rows.

    def cosines(self, candidates: Candidates) -> tuple[Floats, Floats]:
        """With its group: each candidate's cosine (candidates,), and each of its words' (MOST_WORDS, candidates)."""
        sample, is_word = candidates.sample, candidates.is_word
        order, starts, word = grouped(candidates.entries.ravel())
        entries, word = candidates.entries.ravel()[order[starts]], word.reshape(is_word.shape)
        # A word that says more has a longer vector, and the query's words have none.
        vectors = self.space.meanings(sample.corpus, sample.entry_token[entries], np.arange(len(entries) + 1))
        products = np.einsum("ij,ij->i", vectors, self.centres[sample.entry_group[entries]])
        # A phrase's vector is the sum of its words'.
        edges, shape = offsets(is_word.sum(axis=0)), (len(candidates), len(entries))
        phrases = compressed(np.ones(edges[-1], np.float32), word.T[is_word.T], edges, shape)
        of_words = products * inverse(_lengths(vectors))
        return (phrases @ products) * inverse(_lengths(phrases @ vectors)), of_words[word]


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
    lengths: Floats = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    return lengths
