"""Frequent phrases, found level by level: those of n + 1 words extend those of n. The cost is linear in the tokens."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from subtopic.engine.maths.arrays import (
    Bools,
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
from subtopic.engine.text.terms import OPENER, STOP

LONGEST_PHRASE = 5
_FRAGMENT_SHARE = 0.75  # A phrase is incomplete when this much of its use goes on with one and the same word.


@dataclass(frozen=True)
class Phrases:
    """Every informative word, and every longer phrase that two documents share, as Lingo and STC need them.

    None is edged by a stop word, crosses a break, or consists only of the query, numbers and generic words.
    """

    corpus: Corpus
    length: Ints  # (phrases,) In words, stop words included.
    places: Ints  # (uses,) The token at which each use starts, phrase by phrase.
    place_starts: Ints  # (phrases + 1,) Where each phrase's uses start.
    texts: Sparse  # (phrases, texts) 1 where the text holds the phrase.

    def __len__(self) -> int:
        return len(self.length)

    @cached_property
    def first(self) -> Ints:
        """(phrases,): the token at which each first occurs."""
        return self.places[self.place_starts[:-1]]

    def spans(self, phrase: int) -> list[list[int]]:
        """The first and last token of each of a phrase's uses."""
        further = self.length.item(phrase) - 1
        firsts = self.places[self.place_starts[phrase] : self.place_starts[phrase + 1]]
        return [[first, first + further] for first in firsts.tolist()]

    def words_among(self, terms: Bools) -> Ints:
        """(phrases,): how many of its words are among the marked terms."""
        return _marked_words(terms[self.corpus.token_term], self.first, self.length)

    @cached_property
    def terms(self) -> Sparse:
        """(phrases, terms), counting each phrase's indexed terms."""
        phrase = np.arange(len(self)).repeat(self.length)
        term = self.corpus.token_term[ranges(self.first, self.length)]
        indexed = self.corpus.indexed[term]
        return count_matrix(phrase[indexed], term[indexed], (len(self), len(self.corpus.terms)))

    def fragments(self) -> tuple[Bools, Bools]:
        """(phrases,) twice: which are nearly always part of one longer phrase, and which of those cut a name."""
        capitalised, uses = self.corpus.form_capitalised[self.corpus.token_form], gaps(self.place_starts)
        phrase_at = np.full((self.length.max(initial=0) + 1, len(capitalised)), -1, np.int32)  # By length and start.
        phrase_at[self.length.repeat(uses), self.places] = np.arange(len(self)).repeat(uses)
        longer = (self.length > 1).nonzero()[0]
        first, further = self.first[longer], self.length[longer] - 1
        incomplete, cuts_name = np.zeros((2, len(self)), bool)
        # A longer phrase has two parts: all but its last word, and all but its first.
        for start, after_cut in ((first, first + further), (first + 1, first + 1)):
            part = phrase_at[further, start]
            is_fragment = (part >= 0) & (uses[longer] >= _FRAGMENT_SHARE * uses[part])
            incomplete[part[is_fragment]] = True
            cuts_name[part[is_fragment & capitalised[after_cut - 1] & capitalised[after_cut]]] = True
        return incomplete, cuts_name


class _Runs(NamedTuple):
    """The uses of some runs of words, run by run. Each array has the shape (uses,)."""

    places: Ints  # Of the first token.
    opens_run: Bools  # True for a run's first use.
    lengths: Ints


def find_phrases(corpus: Corpus, longest: int = LONGEST_PHRASE) -> Phrases:
    kind = corpus.term_kind[corpus.token_term]  # (tokens,)
    places, opens_run, lengths = _recurring_runs(corpus, kind, longest)
    edges, text = run_edges(opens_run), corpus.token_text[places]
    first, length = places[edges[:-1]], lengths[edges[:-1]]  # (runs,)

    opens_text = opens_run | run_starts(text)
    documents = np.add.reduceat(corpus.copies[text] * opens_text, edges[:-1])
    ends_well = kind[first + length - 1] & (STOP | OPENER) == 0
    is_phrase = ((documents > 1) | (length == 1)) & ends_well & (_marked_words(kind == 0, first, length) > 0)

    is_kept = is_phrase.repeat(gaps(edges))  # (uses,)
    uses = gaps(edges)[is_phrase]
    phrase, is_counted = np.arange(len(uses)).repeat(uses), opens_text[is_kept]
    texts = rows_matrix(phrase[is_counted], text[is_kept][is_counted], shape=(len(uses), len(corpus)))
    return Phrases(corpus, length[is_phrase], places[is_kept], offsets(uses), texts)


def _recurring_runs(corpus: Corpus, kind: Ints, longest: int) -> _Runs:
    """All words, and the longer runs that recur, but for those that open with a stop word. The shortest are first."""
    term, is_copied = corpus.token_term, corpus.copies[corpus.token_text] > 1
    places = (kind & STOP == 0).nonzero()[0]
    keys: Ints = term[places]  # Equal for the uses of one run.
    levels = []
    for length in range(1, longest + 1):
        order = stable_order(keys)
        places, opens_run = places[order], run_starts(keys[order])
        closes_run = np.roll(opens_run, -1)
        recurs = ~(opens_run & closes_run) | is_copied[places]
        kept = recurs | (length == 1)
        levels.append(_Runs(places[kept], opens_run[kept], np.full(np.count_nonzero(kept), length)))
        # A run that is one word longer is told by this run's number and that word.
        following = term[places + length]
        grows = recurs & (following > 0)
        places, keys = places[grows], opens_run.cumsum()[grows] * len(corpus.terms) + following[grows]
    return _Runs(*map(np.concatenate, zip(*levels, strict=True)))


def _marked_words(is_marked: Bools, first: Ints, length: Ints) -> Ints:
    """How many tokens of each run are marked."""
    before = offsets(is_marked.view(np.uint8))
    counts: Ints = before[first + length] - before[first]
    return counts
