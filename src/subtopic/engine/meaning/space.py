"""The space in which texts are compared: their words, their words' meanings, and any vectors of whole texts."""

import os
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, repeat
from typing import NamedTuple, TypeAlias

import numpy as np

from subtopic.base.errors import SubtopicError
from subtopic.base.options.semantic import STATIC, TextEncoder
from subtopic.engine.maths.arrays import (
    Floats,
    Ints,
    Sparse,
    count_matrix,
    damped,
    entry_rows,
    rows_matrix,
    unit_rows,
    unit_sparse_rows,
    with_values,
)
from subtopic.engine.maths.points import Points, centred, joined
from subtopic.engine.maths.threads import host_threads
from subtopic.engine.meaning.built_in import ENGLISH, MULTILINGUAL, built_in
from subtopic.engine.meaning.encoders import checked_vectors, is_english, load_encoder
from subtopic.engine.meaning.static import FormVectors, StaticTable
from subtopic.engine.text.corpus import Corpus
from subtopic.engine.text.distinct import joined_text
from subtopic.engine.text.languages import UNLISTED
from subtopic.engine.text.memo import Memo
from subtopic.engine.text.numbering import numbered
from subtopic.engine.text.terms import GENERIC, NOT_INDEXED, NUMBER, OPENER, QUERY, STOP

Encoder: TypeAlias = str | os.PathLike[str] | TextEncoder


class Mix(NamedTuple):
    """Each signal's share of a similarity."""

    words: float
    table: float
    vectors: float


_TABLE_SHARES = {ENGLISH: 0.75, MULTILINGUAL: 0.45}  # A table of the user's counts as the English one does.
# The built-in table has few words of these languages, and many that look like theirs and mean something else.
_BARELY_KNOWN, _BARELY_KNOWN_SHARE = ("ga", UNLISTED.code), 0.2
_TABLE_BESIDE_VECTORS = 0.7  # Of its share. Vectors of whole texts know much of what a table does.
LONGEST_LIST = 1000  # More texts than this are a collection, in which not all are compared with each other.
# In a list, a shared name finds a small topic. In a collection, a shared word such as "card" joins unlike ones.
_VECTORS_SHARE_IN_LISTS = 0.55
_VECTORS_SHARE_IN_COLLECTIONS = 0.9

_GENERIC_WEIGHT = 0.4
_BESIDE_QUERY_WEIGHT = 1.5  # The word next to the query usually tells its sense: "Mira Sorvino", "zebra mussel".
_LONE_WEIGHT = 0.5  # A word in one text links it to nothing, and only shows how much else the text is about.
_PIECE_WEIGHT = 0.4
_PIECE_LENGTH = 4
# What all texts share is the query, not a topic; but taking all of it away would split a dominant topic.
_CENTRING = 0.75

# By a form's kind. The query's spelling (zebra, Zebra, ZEBRA) hints at its sense. Stop words' vectors are short anyway.
_KINDS = np.arange(32)
_WORD_WEIGHTS = np.select(
    [_KINDS & (STOP | OPENER | QUERY) > 0, _KINDS & (GENERIC | NUMBER) > 0], [0, _GENERIC_WEIGHT], 1
)
_TABLE_WEIGHTS = np.select(
    [_KINDS & (STOP | OPENER) > 0, _KINDS & NUMBER > 0, _KINDS & QUERY > 0, _KINDS & GENERIC > 0],
    [1, 0, 0.25, _GENERIC_WEIGHT],
    1,
).astype(np.float32)


@dataclass(frozen=True)
class Space:
    """Fitted to one collection. It places any text the same way, whatever other texts come with it."""

    encoder: Encoder | None  # None where the caller gives vectors.
    built_in_table: str  # The one for the texts' language. An encoder that is a table takes its place.
    mix: Mix
    features: list[str]
    feature_weights: Floats  # The last is for features never seen.
    means: tuple[Floats, ...]  # One for each signal in use.

    @property
    def table(self) -> StaticTable:
        model = None if self.mix.vectors else _model(self.encoder)
        return model if isinstance(model, StaticTable) else built_in(self.built_in_table)

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {feature: column for column, feature in enumerate(self.features)}

    def columns(self, features: list[str]) -> Ints:
        """Each feature's place, or -1 if it was never seen."""
        return np.fromiter(map(self._columns.get, features, repeat(-1)), np.intp, len(features))

    def place(self, corpus: Corpus, vectors: Floats | None = None) -> "Placed":
        token_weights = _token_weights(corpus)
        names, counts = _features(corpus, token_weights)
        known = self.columns(names)[counts.indices]
        rows = unit_sparse_rows(with_values(counts, counts.data * self.feature_weights[known]))
        seen = known >= 0
        shape = (len(corpus), len(self.features))
        words = rows_matrix(entry_rows(rows)[seen], known[seen], shape=shape, values=rows.data[seen])
        return self._placed(*self._signals(corpus, token_weights, words, vectors))

    def _signals(
        self, corpus: Corpus, token_weights: Floats, words: Sparse, vectors: Floats | None
    ) -> tuple[list[Sparse | Floats], FormVectors]:
        weights = _TABLE_WEIGHTS.take(corpus.form_kind)[corpus.token_form] * token_weights
        tokens = ((weights > 0) & (corpus.token_form > 0)).nonzero()[0]  # Breaks, which are form 0, mean nothing.
        form, edges = corpus.token_form[tokens], tokens.searchsorted(corpus.text_starts)
        form_vectors = self.table.look_up(corpus.forms, form)
        signals = [words, unit_rows(form_vectors.sums(form, weights[tokens], edges))]
        if self.mix.vectors:
            signals.append(unit_rows(self._text_vectors(corpus, vectors).astype(np.float32)))
        return signals, form_vectors

    def _text_vectors(self, corpus: Corpus, vectors: Floats | None) -> Floats:
        if vectors is None and self.encoder is not None:
            vectors = text_vectors(corpus, self.encoder)
        if vectors is None:
            raise SubtopicError(
                "these topics come from your own vectors or encoder: give `vectors`, or `encoder` to load"
            )
        if self.means and vectors.shape[1] != len(self.means[-1]):
            raise SubtopicError(
                f"the vectors have {vectors.shape[1]} dimensions, but the topics' have {len(self.means[-1])}"
            )
        return vectors

    def _placed(self, signals: list[Sparse | Floats], form_vectors: FormVectors) -> "Placed":
        parts = [centred(*each) for each in zip(signals, self.means, filter(None, self.mix), strict=True)]
        return Placed(self, joined(parts), parts[1].dense, form_vectors)


@dataclass(frozen=True)
class Placed:
    """A corpus in a space."""

    space: Space
    points: Points
    text_meanings: Floats  # From the table.
    form_vectors: FormVectors

    def word_meanings(self, form: Ints, kind: Ints) -> Floats:
        """(words, dimensions): the table's vectors of some forms of these kinds. Those that say nothing are 0."""
        vectors, row = self.form_vectors
        meanings: Floats = vectors[row[form]] * (_TABLE_WEIGHTS.take(kind) * (kind & NOT_INDEXED == 0))[:, None]
        return meanings


def text_vectors(corpus: Corpus, encoder: Encoder) -> Floats | None:
    """A vector for each whole text, or None if the encoder is a table of words."""
    encode = _model(encoder)
    if not callable(encode):
        return None
    texts = list(map(joined_text, corpus.texts))
    with host_threads():
        vectors = encode(texts) if texts else []
    return compact(checked_vectors(vectors, len(texts), "the encoder's output"))


def compact(vectors: Floats) -> Floats:
    """Unit vectors in half precision, which is enough, and halves what a result keeps and saves."""
    return unit_rows(vectors).astype(np.float16)


def fit_space(corpus: Corpus, encoder: Encoder | None, vectors: Floats | None) -> Placed:
    token_weights = _token_weights(corpus)
    names, counts = _features(corpus, token_weights)
    holders = np.append(np.bincount(counts.indices, minlength=len(names)), 1)
    weights = (np.log((1 + len(corpus)) / (1 + holders)) + 1) * np.where(holders > 1, 1, _LONE_WEIGHT)
    weights[:-1][holders[:-1] == 0] = weights[-1]
    table_name = ENGLISH if is_english(corpus) else MULTILINGUAL
    space = Space(
        encoder,
        table_name,
        _mix(corpus, table_name, encoder if vectors is None else None),
        names,
        weights.astype(np.float32),
        (),
    )
    words = unit_sparse_rows(with_values(counts, counts.data * space.feature_weights[counts.indices]))
    signals, form_vectors = space._signals(corpus, token_weights, words, vectors)
    sums = [np.bincount(words.indices, words.data, len(names)), *(signal.sum(axis=0) for signal in signals[1:])]
    means = tuple(_centre(total / max(len(corpus), 1)) for total in sums)
    return replace(space, means=means)._placed(signals, form_vectors)


def _centre(mean: Floats) -> Floats:
    # Where all texts lie in one narrow cone, as e5's do, even a quarter of the mean would drown the rest.
    size = float(np.linalg.norm(mean))
    kept = min((1 - _CENTRING) * size, 0.2 * (1 - size**2))
    return (mean * (1 - kept / max(size, 1e-9))).astype(np.float32)


def _model(encoder: Encoder | None) -> StaticTable | TextEncoder | None:
    return None if encoder is None or encoder == STATIC else load_encoder(encoder)


def _mix(corpus: Corpus, table_name: str, encoder: Encoder | None) -> Mix:
    if isinstance(_model(encoder), StaticTable):
        return Mix(1 - _TABLE_SHARES[ENGLISH], _TABLE_SHARES[ENGLISH], 0)
    table = _BARELY_KNOWN_SHARE if corpus.lexicon.languages.main in _BARELY_KNOWN else _TABLE_SHARES[table_name]
    if encoder == STATIC:
        return Mix(1 - table, table, 0)
    table *= _TABLE_BESIDE_VECTORS
    vectors = _VECTORS_SHARE_IN_COLLECTIONS if len(corpus) > LONGEST_LIST else _VECTORS_SHARE_IN_LISTS
    return Mix((1 - vectors) * (1 - table), (1 - vectors) * table, vectors)


def _token_weights(corpus: Corpus) -> Floats:
    is_query = (corpus.form_kind & (QUERY | STOP) == QUERY)[corpus.token_form]
    weights = np.ones(len(is_query), np.float32)
    weights[1:][is_query[:-1]] = weights[:-1][is_query[1:]] = _BESIDE_QUERY_WEIGHT
    return weights


def _features(corpus: Corpus, token_weights: Floats) -> tuple[list[str], Sparse]:
    """texts × features, with sublinear counts. The features are terms and, outside English, their pieces."""
    weights = _WORD_WEIGHTS.take(corpus.form_kind)[corpus.token_form] * token_weights
    tokens = (weights > 0).nonzero()[0]
    shape = (len(corpus), len(corpus.terms))
    counts = count_matrix(corpus.token_text[tokens], corpus.token_term[tokens], shape, weights[tokens])
    counts.data = damped(counts.data)
    if corpus.lexicon.languages.main == "en":
        return corpus.terms, counts
    # Pieces join compounds to their parts, and the inflections that a stemmer leaves apart.
    pieces = _PIECES.each(corpus.terms)
    names, columns = numbered(list(chain.from_iterable(pieces)))
    terms = np.arange(len(pieces)).repeat([len(each) for each in pieces])
    shares = np.where(np.diff(terms, prepend=-1), 1, _PIECE_WEIGHT)
    return names, counts @ rows_matrix(terms, columns, shape=(len(pieces), len(names)), values=shares)


def _pieces(term: str) -> tuple[str, ...]:
    """The term, then its pieces: single Chinese characters, pairs of Korean syllables, or runs of four letters."""
    if not term[:1].isalpha():
        return (term,)
    length = 1 if "\u3400" <= term[0] <= "\u9fff" else 2 if "가" <= term[0] <= "힣" else _PIECE_LENGTH
    padded = f"_{term}" if length == _PIECE_LENGTH else term
    return term, *("~" + padded[start : start + length] for start in range(len(padded) - length + 1))


_PIECES = Memo(_pieces)
