"""Frequent phrases, found level by level: those of n + 1 words extend those of n. The cost is linear in the tokens."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from subtopic.engine.maths.arrays import (
    Bools,
    Floats,
    Ints,
    Sparse,
    count_matrix,
    gaps,
    offsets,
    ranges,
    rows_matrix,
    run_edges,
    run_starts,
    stable_order,
)
from subtopic.engine.text.corpus import Corpus
from subtopic.engine.text.terms import GENERIC, NUMBER, OPENER, STOP

LONGEST_PHRASE = 5
_FRAGMENT_SHARE = 0.75  # A phrase is incomplete when this much of its use goes on with one and the same word.


@dataclass(frozen=True)
class Phrases:
    """What could label a topic: every informative word, and every longer phrase that two documents share.

    None is edged by a stop word, crosses a break, or consists only of the query, numbers and generic words.
    """

    corpus: Corpus
    length: Ints  # In words, stop words included.
    complete: Bools  # False where it is nearly always part of one longer phrase.
    cuts_name: Bools  # Incomplete, and the cut falls between two capitalised words.
    parts: Ints  # 2 × phrases: the phrase without its last word, and without its first; -1 where that is no candidate.
    place_starts: Ints
    places: Ints  # The token at which each occurrence starts, phrase by phrase.
    texts: Sparse  # phrases × texts, 1 where the text holds the phrase.

    def __len__(self) -> int:
        return len(self.length)

    @cached_property
    def first(self) -> Ints:
        """The token at which each phrase first occurs."""
        return self.places[self.place_starts[:-1]]

    def words_among(self, terms: Bools) -> Ints:
        """How many of each phrase's words are among the marked terms."""
        before = offsets(terms[self.corpus.token_term].view(np.uint8))
        counts: Ints = before[self.first + self.length] - before[self.first]
        return counts

    @cached_property
    def terms(self) -> Sparse:
        """phrases × terms, counting each phrase's indexed terms."""
        phrase = np.arange(len(self)).repeat(self.length)
        term = self.corpus.token_term[ranges(self.first, self.length)]
        indexed = self.corpus.indexed[term]
        return count_matrix(phrase[indexed], term[indexed], (len(self), len(self.corpus.terms)))

    @cached_property
    def quality(self) -> Floats:
        """How well each phrase reads as a label, whatever it labels: from 0 to 1."""
        corpus = self.corpus
        opening, ending = corpus.token_term[self.first], corpus.token_term[self.first + self.length - 1]
        quality = np.where(self.cuts_name, 0.02, np.where(self.complete, 1.0, 0.4))
        quality *= np.where(corpus.term_kind[opening] & NUMBER, 0.6, 1)
        quality *= np.where(corpus.term_kind[ending] & (NUMBER | GENERIC), 0.85, 1)
        # A topic is named by a noun: not "originated", "inspired by the lettering" or "quickly".
        quality *= np.where(corpus.term_verbal[ending], 0.5, np.where(corpus.term_verbal[opening], 0.8, 1))
        if corpus.lexicon.languages.main in ("zh", "ja"):
            # Most lone characters are pieces of a name that the word breaker didn't know.
            lone = np.array([len(term) == 1 for term in corpus.terms])
            quality *= np.where(lone[opening] & (self.length == 1), 0.5, 1)
        return quality.astype(np.float32)


class _Repeats(NamedTuple):
    """The words, and the longer runs of words that recur, which don't open with a stop word. The shortest are first."""

    places: Ints  # Run by run.
    new_run: Bools  # For each place.
    level_edges: Ints  # Where the places of each length start.


def find_phrases(corpus: Corpus, longest: int = LONGEST_PHRASE) -> Phrases:
    kind = corpus.term_kind[corpus.token_term]
    # One word more than is wanted shows which of the longest phrases are cut short.
    places, new_run, level_edges = _repeats(corpus, kind, longest + 1)
    edges, text = run_edges(new_run), corpus.token_text[places]
    starts, uses, run = edges[:-1], gaps(edges), new_run.cumsum() - 1
    first, length = places[starts], np.searchsorted(level_edges, starts, "right")
    new_text = new_run | run_starts(text)
    shared = np.add.reduceat(corpus.copies[text] * new_text, starts) >= np.minimum(length, 2)
    ending = kind[first + length - 1]

    # A run is a fragment where a longer one, by a word that isn't a stop word, nearly always continues it.
    longer = (shared & (length > 1) & (ending & STOP == 0)).nonzero()[0]
    inner = _inner_runs(places, run, level_edges, first[longer], length[longer], len(kind))
    fragment = (inner >= 0) & (uses[longer] >= _FRAGMENT_SHARE * uses[inner])
    fragments, cut = inner[fragment], np.array([first[longer] + length[longer] - 1, first[longer] + 1])[fragment]
    in_name = corpus.form_capitalised[corpus.token_form[cut]] & corpus.form_capitalised[corpus.token_form[cut - 1]]
    incomplete, cuts_name = np.zeros((2, len(uses)), dtype=bool)
    incomplete[fragments] = cuts_name[fragments[in_name]] = True

    informative = offsets((kind == 0).view(np.uint8))
    is_kept = shared & (length <= longest) & (ending & (STOP | OPENER) == 0)
    is_kept &= informative[first + length] > informative[first]
    kept, kept_places = is_kept.nonzero()[0], is_kept[run]
    number, parts = np.full(len(uses) + 1, -1), np.full((2, len(uses)), -1)
    number[kept] = np.arange(len(kept))
    parts[:, longer] = number[inner]
    held = kept_places & new_text
    texts = rows_matrix(number[run[held]], text[held], shape=(len(kept), len(corpus)))
    return Phrases(
        corpus,
        length[kept],
        ~incomplete[kept],
        cuts_name[kept],
        parts.take(kept, axis=1),
        offsets(uses[kept]),
        places[kept_places],
        texts,
    )


def _repeats(corpus: Corpus, kind: Ints, longest: int) -> _Repeats:
    term, copied = corpus.token_term, corpus.copies.max(initial=1) > 1
    places = (kind & STOP == 0).nonzero()[0]
    keys: Ints = term[places]
    found_places, found_runs = [], []
    for length in range(1, longest + 1):
        order = stable_order(keys)
        places, new_run = places[order], run_starts(keys[order])
        recurs = ~new_run
        recurs[:-1] |= recurs[1:]
        if copied:
            recurs |= corpus.copies[corpus.token_text[places]] > 1
        found_places.append(places if length == 1 else places[recurs])
        found_runs.append(new_run if length == 1 else new_run[recurs])
        following = term[places + length]
        growing = (recurs & (following > 0)).nonzero()[0]
        if not len(growing):
            break
        places, keys = places[growing], (new_run.cumsum() * len(corpus.terms) + following)[growing]
    level_edges = np.array([0, *map(len, found_places)]).cumsum()
    return _Repeats(np.concatenate(found_places), np.concatenate(found_runs), level_edges)


def _inner_runs(places: Ints, run: Ints, level_edges: Ints, first: Ints, length: Ints, tokens: int) -> Ints:
    """For runs in order of length, the run without its last word, and the one without its first; -1 if not found."""
    inner, run_at = np.empty((2, len(first)), np.intp), np.empty(tokens, np.int32)
    edges = np.searchsorted(length, np.arange(2, len(level_edges) + 1)).tolist()
    both = np.array([first, first + 1])
    for shorter, longer in zip(pairwise(level_edges.tolist()), pairwise(edges), strict=False):
        run_at.fill(-1)
        run_at[places[slice(*shorter)]] = run[slice(*shorter)]
        inner[:, slice(*longer)] = run_at[both[:, slice(*longer)]]
    return inner
