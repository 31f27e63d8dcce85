"""What is read of each group: the words of some of its members, and how far each term sets the group apart."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from subtopic.base.topics import TOP
from subtopic.engine.maths.arrays import Bools, Floats, Ints, gaps, inverse, ranges, run_starts, spread, stable_order
from subtopic.engine.text.corpus import Corpus
from subtopic.engine.text.grammar import PARTICLE
from subtopic.engine.text.terms import GENERIC, NUMBER, QUERY, STOP

SeatSets: TypeAlias = NDArray[np.uint64]  # Each number is a set of one group's seats, with a bit for each.

# These two bound the work for one group, however large it is.
MOST_READ = 64  # Members: as many as a set of seats has bits. Half as many of a sub-topic are read.
_MOST_WORDS = 100  # Of one member: a long text says early what it is about.

KEY_TERMS = 8
_SEEDS_OF_A_SUB_TOPIC = 4
USUALLY = 0.65  # Of a phrase's uses, the share that must have a negator, say, for it to count as part of the phrase.

# Generic words name no topic, unless they are all that many people wrote: "Good", "Not working".
_STOCK_ANSWER_COPIES = 10
_STOCK_ANSWER_TOKENS = 6
_YEAR = re.compile(r"(?:19|20)\d\d")


@dataclass(frozen=True)
class Sample:
    """Some groups' members as one run of *words*: their tokens without the stop words, but with the breaks.

    A *seat* is one member that was read. An *entry* is one term of one group. Entries are in order of group and term.
    """

    corpus: Corpus
    roles: Ints  # (forms,) As in `grammar`.
    parents: Ints  # (groups,)
    sizes: Ints  # (groups,) How many members each has, read or not.
    seats: Ints  # (groups,) How many were read.
    seated: Ints  # (all seats,) The text in each, group by group.
    token: Ints  # (words,) The word's place in the corpus.
    seat: SeatSets  # (words,) The one seat that the word is in.
    entry: Ints  # (words,)
    entry_group: Ints  # (entries,)
    entry_term: Ints  # (entries,)
    held: SeatSets  # (entries,) The members that hold the term.

    @cached_property
    def entry_token(self) -> Ints:
        """(entries,): a place at which the group uses the term, in the commonest of the forms that it uses."""
        form = self.corpus.token_form[self.token]
        rarest_first = stable_order(np.bincount(form)[form])
        token = np.empty(len(self.entry_term), np.intp)
        token[self.entry[rarest_first]] = self.token[rarest_first]  # The last one written stays.
        return token

    @cached_property
    def holders(self) -> Ints:
        """(entries,)"""
        return seat_counts(self.held)

    @cached_property
    def informative(self) -> Bools:
        """(entries,): whether the term says something about the group."""
        corpus, kind = self.corpus, self.corpus.term_kind[self.entry_term]
        words = (kind[self.entry] & (GENERIC | NUMBER) > 0).nonzero()[0]
        token, entry = self.token[words], self.entry[words]
        is_stock = (corpus.copies >= _STOCK_ANSWER_COPIES) & (gaps(corpus.text_starts) <= _STOCK_ANSWER_TOKENS)
        in_stock_answer = np.bincount(entry, is_stock[corpus.token_text[token]], len(kind)) > 0
        has_particle = self.roles[corpus.token_form[token + 1]] == PARTICLE  # "top up"
        follows_query = corpus.form_kind[corpus.token_form[token - 1]] == QUERY  # "Fahrenheit 451"

        def usually(marked: Bools) -> Bools:
            return np.bincount(entry, marked - USUALLY, len(kind)) > 1 - USUALLY  # Once is not enough.

        is_more_than_generic = (kind == GENERIC) & (in_stock_answer | usually(has_particle))
        informative: Bools = (kind == 0) | is_more_than_generic
        for number in ((kind == NUMBER) & usually(follows_query)).nonzero()[0].tolist():
            informative[number] = not _YEAR.fullmatch(corpus.terms[self.entry_term[number]])
        return informative

    @cached_property
    def coverage(self) -> Floats:
        """(entries,): the share of the group's members that hold the term."""
        coverage: Floats = self.holders / self.seats[self.entry_group]
        return coverage

    @cached_property
    def precision(self) -> Floats:
        """(entries,): the share of the texts with the term that are in the group, among its parent's or among all."""
        inside = self.coverage * self.sizes[self.entry_group]
        around = self.corpus.text_frequency[self.entry_term].astype(float)
        parent = self.parents[self.entry_group]
        nested = (parent != TOP).nonzero()[0]
        terms = len(self.corpus.terms)
        codes, wanted = self.entry_group * terms + self.entry_term, parent[nested] * terms + self.entry_term[nested]
        in_parent = codes.searchsorted(wanted)
        around[nested] = inside[in_parent] * (codes[in_parent] == wanted)
        precision: Floats = inside / np.maximum(around, inside)
        return precision

    @cached_property
    def keyness(self) -> Floats:
        """(entries,): how far the term sets the group apart, from 0 to 1 for the group's best.

        It is the coverage, times the log of how much commoner the term is in the group than around it.
        """
        share = self.sizes / np.where(self.parents == TOP, len(self.corpus), self.sizes[self.parents])
        keyness = self.coverage * np.log1p(self.precision / share[self.entry_group]) * self.informative
        best = np.maximum.reduceat(keyness, run_starts(self.entry_group).nonzero()[0])
        relative: Floats = keyness * inverse(best)[self.entry_group]
        return relative

    @cached_property
    def key_entries(self) -> Ints:
        """The entries with the highest keyness, up to KEY_TERMS for each group: by group, and the highest first."""
        is_shared = self.informative & (self.holders > 1)
        # What one member says tells nothing about a group, unless the members share no word.
        shares_none = np.bincount(self.entry_group, is_shared) == 0
        entries = (is_shared | (self.informative & shares_none[self.entry_group])).nonzero()[0]
        entries = entries[np.lexsort((-self.keyness[entries], self.entry_group[entries]))]
        return self._first(entries, np.full(len(self.seats), KEY_TERMS))

    @cached_property
    def seeds(self) -> Ints:
        """The key entries that labels are built around. Sub-topics are many and narrow, and a few serve them."""
        return self._first(self.key_entries, np.where(self.parents == TOP, KEY_TERMS, _SEEDS_OF_A_SUB_TOPIC))

    def _first(self, entries: Ints, most: Ints) -> Ints:
        """So many of each group's entries, which are given group by group."""
        group = self.entry_group[entries]
        first: Ints = entries[np.arange(len(entries)) - group.searchsorted(group) < most[group]]
        return first


def seat_counts(sets: SeatSets) -> Ints:
    return np.bitwise_count(sets).astype(np.intp)


def read_sample(corpus: Corpus, roles: Ints, groups: Sequence[Ints], parents: Sequence[int]) -> Sample:
    # Copies count, but ever less: a label should also fit the group's other texts.
    votes = 1 + np.log2(corpus.copies).astype(np.intp)
    most = [MOST_READ if parent == TOP else MOST_READ // 2 for parent in parents]
    by_group = list(map(spread, [np.sort(members.repeat(votes[members])) for members in groups], most))
    seats, seated = np.array([len(texts) for texts in by_group]), np.concatenate(by_group)
    token, lengths = _words(corpus, seated)
    group = np.arange(len(groups)).repeat(seats).repeat(lengths)
    seat = (np.uint64(1) << ranges(np.zeros_like(seats), seats).astype(np.uint64)).repeat(lengths)

    order, starts, entry = grouped(group * len(corpus.terms) + corpus.token_term[token])
    first = order[starts]
    return Sample(
        corpus,
        roles,
        parents=np.array(parents),
        sizes=np.array([len(members) for members in groups]),
        seats=seats,
        seated=seated,
        token=token,
        seat=seat,
        entry=entry,
        entry_group=group[first],
        entry_term=corpus.token_term[token[first]],
        held=np.bitwise_or.reduceat(seat[order], starts),
    )


def grouped(keys: Ints) -> tuple[Ints, Ints, Ints]:
    """The order that sorts the keys, where each distinct key starts in it, and each key's number among the distinct."""
    order = stable_order(keys)
    is_new = run_starts(keys[order])
    numbers = np.empty(len(keys), np.intp)
    numbers[order] = is_new.cumsum() - 1
    return order, is_new.nonzero()[0], numbers


def _words(corpus: Corpus, texts: Ints) -> tuple[Ints, Ints]:
    """The places of some texts' words, and how many each text has. The last of each text is a break."""
    is_word = corpus.term_kind[corpus.form_term] & STOP == 0
    is_word[0] = True
    places = is_word[corpus.token_form].nonzero()[0]
    edges = places.searchsorted(corpus.text_starts)
    lengths = np.minimum(gaps(edges)[texts], _MOST_WORDS)
    token = places[ranges(edges[texts], lengths)]
    token[lengths.cumsum() - 1] = corpus.text_starts[texts + 1] - 1
    return token, lengths
