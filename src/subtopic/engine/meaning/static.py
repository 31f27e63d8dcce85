"""Static tables: one vector for each word, whatever its context."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import chain, compress, count, repeat
from typing import TYPE_CHECKING

import numpy as np

from subtopic.engine.maths.arrays import Floats, Ints, compressed, offsets, row_products
from subtopic.engine.meaning.quantised import QuantisedRows
from subtopic.engine.text.corpus import Corpus
from subtopic.engine.text.tokens import word_of

if TYPE_CHECKING:
    from tokenizers import Tokenizer

STRESS = 1.25  # The power to which a word's length is raised. It measures better than a table's own weighting.
_MOST_KEPT = 40_000  # Forms whose vectors are kept for later requests.


class StaticTable(ABC):
    def __init__(self, dimensions: int) -> None:
        self.dimensions = dimensions
        self._kept = np.empty((_MOST_KEPT, dimensions), np.float32)  # It takes memory only as it fills.
        self._kept_rows: dict[str, int] = {}
        self._filled = 0
        self._lock = threading.Lock()

    @abstractmethod
    def form_vectors(self, forms: Sequence[str]) -> Floats:
        """forms × dimensions. A vector isn't normalised: its length says how informative the word is."""

    def sums(self, corpus: Corpus, form: Ints, weights: Floats, edges: Ints) -> Floats:
        """For each run of these forms between two edges, the weighted sum of their vectors."""
        used = np.flatnonzero(np.bincount(form))
        forms = list(map(corpus.forms.__getitem__, used.tolist()))
        if len(forms) > _MOST_KEPT:
            return weighted_sums(self.form_vectors(forms), used.searchsorted(form), weights, edges)
        rows = np.zeros(len(corpus.forms), np.intp)
        with self._lock:
            rows[used] = self._keep(forms)
            return weighted_sums(self._kept, rows[form], weights, edges)

    def _keep(self, forms: list[str]) -> Ints:
        """The rows that hold these forms' vectors, of which only the new ones are worked out."""
        if self._filled + len(forms) > _MOST_KEPT:
            self._kept_rows, self._filled = {}, 0
        rows = np.fromiter(map(self._kept_rows.get, forms, repeat(-1)), np.intp)
        is_new = rows < 0
        if new := list(compress(forms, is_new.tolist())):
            start, self._filled = self._filled, self._filled + len(new)
            self._kept[start : self._filled] = self.form_vectors(new)
            rows[is_new] = np.arange(start, self._filled)
            self._kept_rows.update(zip(new, count(start)))
        return rows


class TokenisedTable(StaticTable):
    """A model's table, with one row for each of its tokenizer's pieces."""

    def __init__(self, rows: Floats | QuantisedRows, tokenizer: "Tokenizer") -> None:
        super().__init__(rows.shape[1])
        self._rows, self._tokenizer = rows, tokenizer
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # A text that says "<s>" means those characters.
        self._unknown = [piece for piece in map(tokenizer.token_to_id, ("[UNK]", "<unk>")) if piece is not None]

    def form_vectors(self, forms: Sequence[str]) -> Floats:
        cut = self._tokenizer.encode(list(map(word_of, forms)), is_pretokenized=True, add_special_tokens=False)
        pieces, form_of = np.array(cut.ids, np.intp), np.array(cut.word_ids, np.intp)
        edges = form_of.searchsorted(np.arange(len(forms) + 1))
        is_known = np.isin(pieces, self._unknown, invert=True)  # Otherwise all unknown words would mean the same.
        vectors = weighted_sums(self._rows[pieces], np.arange(len(pieces)), is_known.astype(np.float32), edges)
        vectors *= row_products(vectors, vectors)[:, None] ** np.float32((STRESS - 1) / 2)
        return vectors


class JoinedTables(StaticTable):
    """A form's vectors from several tables, end to end."""

    def __init__(self, *tables: StaticTable) -> None:
        super().__init__(sum(table.dimensions for table in tables))
        self._tables = tables

    def form_vectors(self, forms: Sequence[str]) -> Floats:
        return np.hstack([table.form_vectors(forms) for table in self._tables])


def end_to_end(pieces: Sequence[Sequence[int]]) -> tuple[Ints, Ints]:
    """The pieces of all the words, and the edges between the words."""
    edges = offsets(np.fromiter(map(len, pieces), np.int32, len(pieces)))
    return np.fromiter(chain.from_iterable(pieces), np.int32), edges


def weighted_sums(vectors: Floats, rows: Ints, weights: Floats, edges: Ints) -> Floats:
    sums: Floats = compressed(weights, rows, edges, (len(edges) - 1, len(vectors))) @ vectors
    return sums
