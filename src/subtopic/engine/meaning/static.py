"""Static tables: one vector for each word, whatever its context."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import chain, compress, count, islice, repeat
from typing import TYPE_CHECKING

import numpy as np

from subtopic.engine.maths.arrays import Floats, Ints, compressed, offsets, row_products
from subtopic.engine.meaning.quantised import QuantisedRows
from subtopic.engine.text.corpus import Corpus
from subtopic.engine.text.tokens import word_of

if TYPE_CHECKING:
    from tokenizers import Tokenizer

STRESS = 1.25  # The power to which a word's length is raised. It measures better than a table's own weighting.
_KEPT_NUMBERS = 10_000_000  # In the vectors that are kept for later requests: 40 MB.
_BLOCK = 500  # New forms at a time: so many vectors stay in the processor's cache.


class StaticTable(ABC):
    def __init__(self, dimensions: int) -> None:
        self.dimensions = dimensions
        self._kept = np.empty((_KEPT_NUMBERS // dimensions, dimensions), np.float32)  # Untouched rows cost nothing.
        self._kept_rows: dict[str, int] = {}
        self._lock = threading.Lock()

    @abstractmethod
    def form_vectors(self, forms: Sequence[str]) -> Floats:
        """forms × dimensions. A vector isn't normalised: its length says how informative the word is."""

    def sums(self, corpus: Corpus, form: Ints, weights: Floats, edges: Ints) -> Floats:
        """For each run of these forms between two edges, the weighted sum of their vectors."""
        used = np.flatnonzero(np.bincount(form))
        forms = list(map(corpus.forms.__getitem__, used.tolist()))
        if len(forms) > len(self._kept):
            return weighted_sums(self.form_vectors(forms), used.searchsorted(form), weights, edges)
        rows = np.zeros(len(corpus.forms), np.intp)
        with self._lock:
            rows[used] = self._keep(forms)
            return weighted_sums(self._kept, rows[form], weights, edges)

    def _keep(self, forms: list[str]) -> Ints:
        """The rows that hold these forms' vectors, of which only the new ones are worked out."""
        rows = self._kept_rows_of(forms)
        if len(self._kept_rows) + (rows < 0).sum() > len(self._kept):
            # The forms that came first stay, since the common ones are among them.
            staying = min(len(self._kept) // 2, len(self._kept) - len(forms))
            self._kept_rows = dict(islice(self._kept_rows.items(), staying))
            rows = self._kept_rows_of(forms)
        is_new = rows < 0
        new = list(compress(forms, is_new.tolist()))
        self._add(list(dict.fromkeys(new)))  # A corpus lists a form twice if it is read in two ways.
        rows[is_new] = self._kept_rows_of(new)
        return rows

    def _add(self, forms: list[str]) -> None:
        for first in range(0, len(forms), _BLOCK):
            block, start = forms[first : first + _BLOCK], len(self._kept_rows)
            self._kept[start : start + len(block)] = self.form_vectors(block)
            self._kept_rows.update(zip(block, count(start)))

    def _kept_rows_of(self, forms: list[str]) -> Ints:
        return np.fromiter(map(self._kept_rows.get, forms, repeat(-1)), np.intp, len(forms))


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
        pieces, edges = self._cut(list(map(word_of, forms)))
        is_known = np.isin(pieces, self._unknown, invert=True)  # Otherwise all unknown words would mean the same.
        vectors = weighted_sums(self._rows[pieces], np.arange(len(pieces)), is_known.astype(np.float32), edges)
        vectors *= row_products(vectors, vectors)[:, None] ** np.float32((STRESS - 1) / 2)
        return vectors

    def _cut(self, words: list[str]) -> tuple[Ints, Ints]:
        """The pieces of all the words, and the edges between the words."""
        cut = self._tokenizer.encode(words, is_pretokenized=True, add_special_tokens=False)
        return np.array(cut.ids, np.intp), np.array(cut.word_ids, np.intp).searchsorted(np.arange(len(words) + 1))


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
