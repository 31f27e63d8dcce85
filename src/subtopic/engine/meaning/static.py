"""Static tables: one vector for each piece of a word, whatever its context."""

from collections.abc import Sequence
from functools import cache, cached_property
from importlib.util import find_spec
from itertools import chain
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from subtopic.engine.maths.arrays import Bools, Floats, Ints, compressed, offsets, run_edges
from subtopic.engine.text.corpus import Corpus
from subtopic.engine.text.tokens import word_of
from subtopic.engine.text.vocabulary import MOST_FORMS

_WORD_MARK = "▁"


class StaticTable:
    def __init__(self, table: Floats, tokenizer: Path) -> None:
        self._table = table.astype(np.float32)
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._tokenizer.encode_special_tokens = True  # A text that says "<s>" means those characters.
        for unknown in filter(lambda piece: piece is not None, map(self._tokenizer.token_to_id, ("[UNK]", "<unk>"))):
            self._table[unknown] = 0  # Otherwise all unknown words would seem to mean the same.

    def sums(self, corpus: Corpus, form: Ints, weights: Floats, edges: Ints) -> Floats:
        """For each run of these forms between two edges, the weighted sum of their vectors."""
        numbers, notes = corpus.known
        kept = notes.get(self)
        if kept is None or len(kept[0]) <= numbers.max():
            room = max(int(numbers.max()) + 1, MOST_FORMS)  # It takes memory only as it fills.
            kept = notes[self] = np.zeros(room, bool), np.empty((room, self._table.shape[1]), np.float32)
        filled, vectors = kept
        # Threads that share these can only write the same values.
        wanted = np.zeros(len(numbers), dtype=bool)
        wanted[form] = True
        new = (wanted & ~filled[numbers]).nonzero()[0]
        if len(new):
            vectors[numbers[new]] = self.form_vectors(list(map(corpus.forms.__getitem__, new.tolist())))
            filled[numbers[new]] = True
        return _weighted_sums(vectors, numbers[form], weights, edges)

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
        pieces = np.array(self._tokenizer.encode(joined, add_special_tokens=False).ids)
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
