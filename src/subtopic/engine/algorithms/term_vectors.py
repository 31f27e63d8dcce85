"""Texts as vectors of weighted words, as Nguyen and Ho build them (sections 5.2 and 5.3)."""

import math
from typing import TypeAlias

import numpy as np

from subtopic.base.errors import unknown
from subtopic.base.options.families import MatrixBased, ToleranceBased, WordBased
from subtopic.engine.maths import rough_sets
from subtopic.engine.maths.arrays import (
    DENSE_CELLS,
    Bools,
    Floats,
    Ints,
    Sparse,
    compressed,
    entry_rows,
    gaps,
    new_numbers,
    row_entries,
    unit_rows,
    unit_sparse_rows,
)
from subtopic.engine.text.corpus import Corpus
from subtopic.engine.text.phrases import Phrases

Rows: TypeAlias = Floats | Sparse

# Table 1 of the paper has θ = 9 for 200 snippets. A fixed θ would relate all the common words of a large collection.
_LEAST_THETA = 5
_TEXTS_PER_THETA = 20
_MOST_TERMS = 20_000  # Bounds the dense centroids.
_MOST_TERMS_OF_A_TEXT = 40  # More than a snippet has. Pairing an article's words would cost the square of its length.
_BLOCK_CELLS = 4_000_000


def index_terms(phrases: Phrases, options: WordBased) -> Bools:
    """The informative words that are neither too rare nor too common."""
    corpus, words = phrases.corpus, phrases.length == 1  # Finding the phrases has already counted these words.
    term, holders = corpus.token_term[phrases.first[words]], gaps(phrases.texts.indptr)[words]
    frequency = np.bincount(term, holders, len(corpus.terms))
    kept = neither_rare_nor_common(frequency, len(corpus), options)
    if np.count_nonzero(kept) > _MOST_TERMS:
        # Each text has one vote to share among its words, so that a few long ones can't fill the vocabulary.
        votes = np.bincount(corpus.token_term, 1 / gaps(corpus.text_starts)[corpus.token_text], len(kept))
        kept[np.argsort(-votes * kept, kind="stable")[_MOST_TERMS:]] = False
    return kept


def neither_rare_nor_common(frequency: Ints | Floats, texts: int, options: WordBased) -> Bools:
    # Rounded up, so that a handful of texts on one subject still make a topic.
    most = math.ceil(round(options.max_word_df * texts, 6))
    kept: Bools = (frequency >= options.min_word_df) & (frequency <= most)
    return kept


def field_weights(corpus: Corpus, options: MatrixBased) -> list[float]:
    """How many times a word counts in each field."""
    fields = corpus.layout.fields
    for field in options.boosted_fields:
        if field not in fields:
            raise unknown("boosted field", field, fields)
    boosted = options.boosted_fields or (corpus.layout.title,)
    return [options.field_boost if field in boosted else 1 for field in fields]


def weighted_terms(phrases: Phrases, options: MatrixBased) -> tuple[Sparse, Floats]:
    """texts × index terms, as unit rows of TF-IDF, and each index term's idf."""
    corpus, kept = phrases.corpus, index_terms(phrases, options)
    counts = corpus.count(kept, field_weights(corpus, options))
    counts.eliminate_zeros()
    columns = new_numbers(kept)[counts.indices]
    counts = compressed(counts.data, columns, counts.indptr, (len(corpus), int(kept.sum())))
    idf = rough_sets.inverse_frequency(counts)
    return rough_sets.plain_vectors(counts, idf), idf


def tolerance_vectors(phrases: Phrases, options: ToleranceBased) -> tuple[Sparse, Sparse]:
    """The texts' own unit vectors, and the enriched ones; with enrichment off, the same twice."""
    plain, idf = weighted_terms(phrases, options)
    plain = _heaviest_terms(plain)
    if not options.enrich:
        return plain, plain
    theta = options.theta or max(_LEAST_THETA, plain.shape[0] // _TEXTS_PER_THETA)
    # That each term is in its own class can be left out: a text keeps its own terms anyway.
    upper = rough_sets.upper_approximation(plain, rough_sets.co_occurrence(plain, theta))
    return plain, rough_sets.enriched_vectors(plain, upper, idf)


def _heaviest_terms(vectors: Sparse) -> Sparse:
    """Unit rows with only their heaviest terms."""
    if gaps(vectors.indptr).max() <= _MOST_TERMS_OF_A_TEXT:
        return vectors
    rows, kept = entry_rows(vectors), np.empty(vectors.nnz, dtype=bool)
    # Row by row, since a weight is at most 1. One sort is several times quicker than `lexsort`'s two.
    heaviest_first = np.argsort(rows - vectors.data / 2, kind="stable")
    rank_in_row = np.arange(vectors.nnz) - vectors.indptr[rows]
    kept[heaviest_first] = rank_in_row < _MOST_TERMS_OF_A_TEXT
    return unit_sparse_rows(rough_sets.kept_entries(vectors, kept))


def group_entries(vectors: Sparse, group: Ints, text: Ints) -> tuple[Ints, Ints, Floats]:
    """Given pairs of a group and one of its texts, each weight in those texts.

    Returns the weight's pair, its cell in a flattened groups × terms matrix, and its value.
    """
    pair, entries = row_entries(vectors.indptr, text)
    return pair, group[pair] * vectors.shape[1] + vectors.indices[entries], vectors.data[entries]


def dense_rows(vectors: Sparse, texts: Ints) -> Floats:
    """`vectors[texts].toarray()`, in a fraction of the time."""
    _, cells, weights = group_entries(vectors, np.arange(len(texts)), texts)
    rows = np.zeros((len(texts), vectors.shape[1]), np.float32)
    rows.ravel()[cells] = weights
    return rows


def quickest_rows(vectors: Sparse, texts: Ints) -> Rows:
    """`vectors[texts]`, in the form that is the quicker to multiply."""
    return dense_rows(vectors, texts) if len(texts) * vectors.shape[1] <= DENSE_CELLS else vectors[texts]


def centroids(vectors: Sparse, group: Ints, text: Ints) -> Floats:
    """groups × terms: the unit sum of each group's texts."""
    _, cells, weights = group_entries(vectors, group, text)
    return _unit_sums(cells, weights, group, vectors.shape[1])


def typicalities(vectors: Sparse, group: Ints, text: Ints) -> Floats:
    """For each pair of a group and one of its texts, the cosine between the text and the group's centroid."""
    pair, cells, weights = group_entries(vectors, group, text)
    centres = _unit_sums(cells, weights, group, vectors.shape[1]).ravel()
    return np.bincount(pair, weights * centres[cells], len(text)).astype(np.float32)


def _unit_sums(cells: Ints, weights: Floats, group: Ints, width: int) -> Floats:
    """groups × width: the weights added up in their cells, as unit rows."""
    sums = np.bincount(cells, weights, (group.max(initial=0) + 1) * width)
    return unit_rows(sums.reshape(-1, width).astype(np.float32))


def blocks(vectors: Rows, width: int) -> list[tuple[int, Rows]]:
    """The rows in blocks, each with its first row's number, small enough that `width` dense values a row fit."""
    step = max(1, _BLOCK_CELLS // max(width, 1))
    if vectors.shape[0] <= step:
        return [(0, vectors)]
    return [(start, vectors[start : start + step]) for start in range(0, vectors.shape[0], step)]


def nearest(vectors: Rows, others: Floats) -> tuple[Ints, Floats]:
    """For each unit row, the nearest of some dense unit rows, and the cosine between them."""
    columns, found, cosines = np.ascontiguousarray(others.T), [], []
    for _, block in blocks(vectors, len(others)):
        similarity = block @ columns
        found.append(similarity.argmax(axis=1))
        cosines.append(similarity[np.arange(len(similarity)), found[-1]])
    return np.concatenate(found), np.concatenate(cosines)
