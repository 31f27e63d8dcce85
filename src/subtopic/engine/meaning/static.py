"""Static tables: one vector for each piece of a word, whatever its context."""

import threading
from collections.abc import Sequence
from functools import cache, cached_property
from importlib.util import find_spec
from itertools import chain, compress, count, repeat
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from subtopic.engine.maths.arrays import Bools, Floats, Ints, compressed, offsets, run_edges
from subtopic.engine.text.corpus import Corpus
from subtopic.engine.text.tokens import word_of

_WORD_MARK = "▁"
_MOST_KEPT = 40_000  # Forms whose vectors are kept for later requests.


class StaticTable:
    def __init__(self, table: Floats, tokenizer: Path) -> None:
        self._table = table.astype(np.float32)
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._tokenizer.encode_special_tokens = True  # A text that says "<s>" means those characters.
        for unknown in filter(lambda piece: piece is not None, map(self._tokenizer.token_to_id, ("[UNK]", "<unk>"))):
            self._table[unknown] = 0  # Otherwise all unknown words would seem to mean the same.
        self._kept = np.empty((_MOST_KEPT, table.shape[1]), np.float32)  # It takes memory only as it fills.
        self._kept_rows: dict[str, int] = {}
        self._filled = 0
        self._lock = threading.Lock()

    def sums(self, corpus: Corpus, form: Ints, weights: Floats, edges: Ints) -> Floats:
        """For each run of these forms between two edges, the weighted sum of their vectors."""
        used = np.flatnonzero(np.bincount(form))
        forms = list(map(corpus.forms.__getitem__, used.tolist()))
        if len(forms) > _MOST_KEPT:
            return _weighted_sums(self.form_vectors(forms), used.searchsorted(form), weights, edges)
        rows = np.zeros(len(corpus.forms), np.intp)
        with self._lock:
            rows[used] = self._keep(forms)
            return _weighted_sums(self._kept, rows[form], weights, edges)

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

    def form_vectors(self, forms: Sequence[str]) -> Floats:
        """The sum of each form's pieces. It isn't normalised: its length says how informative the word is."""
        rows, edges = self._pieces([form if form.isalnum() else word_of(form) for form in forms])
        vectors = _weighted_sums(self._table, rows, np.ones(len(rows), np.float32), edges)
        # Stressing long vectors a little further measures better than the table's own weighting.
        vectors *= np.einsum("ij,ij->i", vectors, vectors)[:, None] ** np.float32(0.125)
        return vectors

    def _pieces(self, words: list[str]) -> tuple[Ints, Ints]:
        """The pieces of all the words, and the edges between the words."""
        pieces = [self._tokenizer.encode(word, add_special_tokens=False).ids for word in words]
        edges = offsets(np.fromiter(map(len, pieces), np.int32, len(pieces)))
        return np.fromiter(chain.from_iterable(pieces), np.int32), edges


class _BuiltIn(StaticTable):
    """Its tokenizer marks the first piece of every word, so many words can be cut in one call."""

    @cached_property
    def _opens_word(self) -> Bools:
        opens = np.zeros(len(self._table), dtype=bool)
        opens[[number for piece, number in self._tokenizer.get_vocab().items() if piece[0] == _WORD_MARK]] = True
        return opens

    def _pieces(self, words: list[str]) -> tuple[Ints, Ints]:
        joined = " ".join(words)
        if not all(words) or joined.count(" ") != len(words) - 1 or _WORD_MARK in joined:
            return super()._pieces(words)
        pieces = np.array(self._tokenizer.encode_batch_fast([joined], add_special_tokens=False)[0].ids)
        return pieces, run_edges(self._opens_word[pieces])


def _weighted_sums(vectors: Floats, rows: Ints, weights: Floats, edges: Ints) -> Floats:
    sums: Floats = compressed(weights, rows, edges, (len(edges) - 1, len(vectors))) @ vectors
    return sums


@cache
def built_in() -> StaticTable:
    # Importing wordllama would take a second and reconfigure logging; only two of its files are needed.
    spec = find_spec("wordllama")
    assert spec and spec.origin, "wordllama is a dependency"
    folder = Path(spec.origin).parent
    table = load_file(folder / "weights" / "l2_supercat_256.safetensors")["embedding.weight"]
    return _BuiltIn(table, folder / "tokenizers" / "l2_supercat_tokenizer_config.json")
