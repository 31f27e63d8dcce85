"""Static tables: one vector for each word, whatever its context."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from subtopic.engine.maths.arrays import Floats, Ints, compressed, new_numbers, offsets, row_products
from subtopic.engine.text.memo import Memo
from subtopic.engine.text.tokens import word_of

if TYPE_CHECKING:
    from tokenizers import Tokenizer

STRESS = 1.25  # The power to which a word's length is raised. It measures better than a table's own weighting.


class StaticTable(ABC):
    dimensions: int

    @abstractmethod
    def form_vectors(self, forms: Sequence[str]) -> Floats:
        """forms × dimensions. A vector isn't normalised: its length says how informative the word is."""

    def look_up(self, forms: Sequence[str], wanted: Ints) -> "FormVectors":
        """The vectors of some forms, which are given by their places, in any order and any number of times."""
        is_wanted = np.bincount(wanted, minlength=len(forms)) > 0
        vectors = self.form_vectors([forms[place] for place in is_wanted.nonzero()[0].tolist()])
        return FormVectors(vectors, new_numbers(is_wanted))


class FormVectors(NamedTuple):
    vectors: Floats  # (wanted forms, dimensions)
    row: Ints  # (forms,) That of a form which wasn't wanted is some other's.

    def sums(self, form: Ints, weights: Floats, edges: Ints) -> Floats:
        """For each run of these forms between two edges, the weighted sum of their vectors."""
        return weighted_sums(self.vectors, self.row[form], weights, edges)


class TokenisedTable(StaticTable):
    """A model's table, with one row for each of its tokenizer's pieces."""

    def __init__(self, rows: Floats, tokenizer: "Tokenizer") -> None:
        self._rows, self._tokenizer, self.dimensions = rows, tokenizer, rows.shape[1]
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # A text that says "<s>" means those characters.
        self._unknown = set(map(tokenizer.token_to_id, ("[UNK]", "<unk>")))
        self._pieces = Memo(self._cut)

    def form_vectors(self, forms: Sequence[str]) -> Floats:
        pieces, edges = end_to_end(self._pieces.each(forms))
        vectors = weighted_sums(self._rows, pieces, np.ones(len(pieces), np.float32), edges)
        vectors *= row_products(vectors, vectors)[:, None] ** np.float32((STRESS - 1) / 2)
        return vectors

    def _cut(self, form: str) -> tuple[int, ...]:
        """Without the piece for what is unknown, by which all unknown words would mean the same."""
        pieces = self._tokenizer.encode([word_of(form)], is_pretokenized=True, add_special_tokens=False).ids
        return tuple(piece for piece in pieces if piece not in self._unknown)


def end_to_end(pieces: Sequence[Sequence[int]]) -> tuple[Ints, Ints]:
    """The pieces of all the words, and the edges between the words."""
    edges = offsets(np.fromiter(map(len, pieces), np.int32, len(pieces)))
    return np.fromiter(chain.from_iterable(pieces), np.int32), edges


def weighted_sums(vectors: Floats, rows: Ints, weights: Floats, edges: Ints) -> Floats:
    sums: Floats = compressed(weights, rows, edges, (len(edges) - 1, len(vectors))) @ vectors
    return sums
