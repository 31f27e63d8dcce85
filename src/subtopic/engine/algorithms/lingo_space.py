"""Lingo's second phase: the texts and the phrases that could label them, as vectors over the same frequent terms."""

from dataclasses import dataclass

import numpy as np

from subtopic.base.options import Lingo
from subtopic.engine.algorithms.term_vectors import field_weights, neither_rare_nor_common
from subtopic.engine.maths.arrays import (
    Bools,
    Floats,
    Ints,
    Sparse,
    entry_rows,
    gaps,
    inverse,
    new_numbers,
    offsets,
    rows_matrix,
    run_starts,
)
from subtopic.engine.text.corpus import Corpus
from subtopic.engine.text.grammar import HEAD_FIRST
from subtopic.engine.text.phrases import Phrases
from subtopic.engine.text.terms import GENERIC, NUMBER, STOP
from subtopic.engine.text.word_classes import word_classes

_MOST_TERMS = 20_000  # The commonest are kept: base vectors are dense.
_COHESION_POWER = 0.2
_EASY_LENGTH = 3


@dataclass(frozen=True)
class TermSpace:
    texts: Sparse  # texts × terms, unit rows: the paper's term-document matrix, transposed.
    candidates: Sparse  # candidate labels × terms, unit rows.
    phrases: Ints  # The phrase that each candidate is.
    appeal: Floats  # What a candidate's cosine with a base vector is multiplied by.
    occurrences: Sparse  # All phrases × texts.


def term_space(phrases: Phrases, roles: Ints, options: Lingo) -> TermSpace:
    corpus = phrases.corpus
    terms = _vocabulary(corpus, options)
    counts = corpus.count(terms, field_weights(corpus, options))
    counts.eliminate_zeros()  # A field may weigh nothing.
    texts = _vectors(corpus, terms, entry_rows(counts), counts.indices, np.log1p(counts.data), len(corpus))

    # A phrase is a candidate if enough texts hold it, and it has a word of the vocabulary.
    holders = gaps(phrases.texts.indptr)
    phrase, term = entry_rows(phrases.terms), phrases.terms.indices  # Each pair of a phrase and a term in it.
    usable = terms[term] & ((phrases.length == 1) | (holders >= options.min_phrase_df))[phrase]
    phrase, term = phrase[usable], term[usable]
    opening = run_starts(phrase)
    kept = phrase[opening]
    candidates = _vectors(corpus, terms, new_numbers(opening), term, np.ones(len(term)), len(kept))

    # Base vectors know nothing of word order: this share tells a real phrase from frequent words that met by chance.
    commonest = np.maximum.reduceat(corpus.text_frequency[term], candidates.indptr[:-1])
    cohesion = (holders[kept] / commonest) ** _COHESION_POWER
    boost = np.where(phrases.length[kept] > 1, options.phrase_boost, 1)
    appeal = (_readability(phrases, roles) * _likeness_to_a_heading(phrases))[kept] * cohesion * boost
    return TermSpace(texts, candidates, kept, appeal.astype(np.float32), phrases.texts)


def _readability(phrases: Phrases, roles: Ints) -> Floats:
    """How well each phrase reads as a label, from 0 to 1. Lingo has no groups yet, so the ranker can't judge this."""
    corpus = phrases.corpus
    opening, ending = corpus.token_form[phrases.first], corpus.token_form[phrases.first + phrases.length - 1]
    word = word_classes(corpus, roles, np.array([opening, ending]))
    head = 0 if corpus.lexicon.languages.main in HEAD_FIRST else 1
    incomplete, cuts_name = phrases.fragments()
    quality = np.where(cuts_name, 0.02, np.where(incomplete, 0.4, 1.0))
    quality *= np.where(corpus.form_kind[opening] & NUMBER, 0.6, 1)
    quality *= np.where(corpus.form_kind[ending] & (NUMBER | GENERIC), 0.85, 1)
    # A topic is named by a noun: not "originated", "inspired by the lettering" or "quickly".
    quality *= np.where(word.noun[head] + word.gerund[head] == 0, 0.5, np.where(word.participle[0], 0.8, 1))
    if corpus.lexicon.languages.main in ("zh", "ja"):
        # Most lone characters are pieces of a name that the word breaker didn't know.
        lone = np.array([len(term) == 1 for term in corpus.terms])
        quality *= np.where(lone[corpus.form_term[opening]] & (phrases.length == 1), 0.5, 1)
    return quality


def _likeness_to_a_heading(phrases: Phrases) -> Floats:
    """The cosine grows with every word, so alone it would pick half a sentence from near-copies of one page.

    Names and titles, known by a capital at both ends, may run longer than other phrases, and are preferred to them.
    """
    corpus, length, uses = phrases.corpus, phrases.length, gaps(phrases.place_starts)
    capital = corpus.form_capitalised[corpus.token_form]
    titled = capital[phrases.places] & capital[phrases.places + (length - 1).repeat(uses)]
    named = gaps(offsets(titled)[phrases.place_starts]) / uses  # The share of each phrase's uses that are titled.
    clause = phrases.words_among(corpus.term_kind & STOP > 0) > 1
    excess = np.maximum(length - _EASY_LENGTH, 0)
    as_name = named * 0.9**excess
    as_other = (1 - named) * 0.8 ** (1 + excess) * np.where(clause, 0.5, 1)
    likeness: Floats = as_name + as_other
    return likeness


def _vocabulary(corpus: Corpus, options: Lingo) -> Bools:
    frequency = corpus.text_frequency
    terms: Bools = neither_rare_nor_common(frequency, len(corpus), options) & (corpus.term_kind & GENERIC == 0)
    if options.min_cluster_size > 1:
        # A word of one text can label no topic. With the highest idf, it would yet draw the base vectors to itself.
        terms &= frequency > 1
    if np.count_nonzero(terms) > _MOST_TERMS:
        terms[np.argsort(-frequency * terms, kind="stable")[_MOST_TERMS:]] = False
    return terms


def _vectors(corpus: Corpus, terms: Bools, row: Ints, term: Ints, weight: Floats, count: int) -> Sparse:
    """Unit rows of weight × idf, with columns for the vocabulary's terms alone."""
    values = weight * corpus.idf[term]
    values *= inverse(np.sqrt(np.bincount(row, values**2, count)))[row]
    return rows_matrix(row, new_numbers(terms)[term], shape=(count, int(terms.sum())), values=values)
