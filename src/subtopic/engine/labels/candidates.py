"""The phrases that could name each group: every run of a few words around one of its key terms."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from subtopic.engine.labels.sample import Sample, SeatSets, grouped, seat_counts
from subtopic.engine.labels.spelling import MOST_SPANS, Span
from subtopic.engine.maths.arrays import Bools, Floats, Ints, gaps
from subtopic.engine.text.corpus import Corpus
from subtopic.engine.text.numbering import numbered
from subtopic.engine.text.terms import NUMBER, OPENER, QUERY

MOST_WORDS = 5  # Not counting stop words.
MOST_TOKENS = 7  # Counting them.
_MOST_TOKENS_SAID_ONCE = 4
# A phrase of several words speaks for too few members if either of these is less.
_LEAST_BESIDE_OTHER_PHRASES = 0.3  # Its holders, as a share of the commonest phrase's.
_LEAST_AMONG_ITS_WORDS = 0.2  # Its rarest word's holders, as a share of its commonest word's.

_SPARE_BITS = 16  # Of a hash's 64. `stable_order` is quicker where that leaves room for each key's place.
_MULTIPLIERS = np.random.default_rng(0).integers(1, 2**63, MOST_TOKENS + 1) | 1


@dataclass(frozen=True)
class Uses:
    """The places where the members write the candidates, candidate by candidate. Each array has the shape (uses,)."""

    first: Ints  # Among the sample's words.
    last: Ints
    # Of all uses of the phrase, the share that has the same word before it as this one, and the same after it.
    # Both are 0 where no other use does.
    same_before: Floats
    same_after: Floats


@dataclass(frozen=True)
class Candidates:
    """A candidate is one wording of a phrase in one group.

    "reset my password" and "reset passwords" are two wordings of one phrase. Capitals make no difference.
    """

    sample: Sample
    uses: Uses
    edges: Ints  # (candidates + 1,) Where each one's uses start.
    phrase: Ints  # (candidates,) A number that the wordings of one phrase share.
    phrase_uses: Ints  # (candidates,) In any wording.
    phrase_holders: Ints  # (candidates,) The members that hold it in any wording.
    commonest: Ints  # (groups,) The most members that hold any phrase of several words.

    def __len__(self) -> int:
        return len(self.edges) - 1

    @cached_property
    def words(self) -> Ints:
        """(MOST_WORDS, candidates): the words of each one's first use. A shorter one repeats its last word."""
        use = self.edges[:-1]
        return _padded_runs(self.uses.first[use], self.uses.last[use], MOST_WORDS)

    @cached_property
    def is_word(self) -> Bools:
        """(MOST_WORDS, candidates): false for those repeats."""
        is_word: Bools = np.arange(MOST_WORDS)[:, None] <= self.words[-1] - self.words[0]
        return is_word

    @cached_property
    def entries(self) -> Ints:
        """(MOST_WORDS, candidates)"""
        entries: Ints = self.sample.entry[self.words]
        return entries

    @cached_property
    def group(self) -> Ints:
        """(candidates,)"""
        group: Ints = self.sample.entry_group[self.entries[0]]
        return group

    @cached_property
    def covered(self) -> SeatSets:
        """(candidates,): the members that hold all of its words, in whatever order."""
        covered: SeatSets = np.bitwise_and.reduce(self.sample.held[self.entries])
        return covered

    @cached_property
    def coverage(self) -> Floats:
        """(candidates,): their share of the group."""
        coverage: Floats = seat_counts(self.covered) / self.sample.seats[self.group]
        return coverage

    @cached_property
    def tokens(self) -> Ints:
        """(uses, 2): the first and last token of each use."""
        tokens: Ints = self.sample.token[np.column_stack([self.uses.first, self.uses.last])]
        return tokens

    def spans(self, candidate: int) -> list[Span]:
        """Some places where the members use it, which are enough to see how it is usually written."""
        start, end = self.edges.item(candidate), self.edges.item(candidate + 1)
        spans: list[Span] = self.tokens[start : end : 1 + (end - start) // MOST_SPANS].tolist()
        return spans

    def share_of_uses(self, values: Floats) -> Floats:
        """From (..., uses) to (..., candidates): the mean over each candidate's uses."""
        means: Floats = np.add.reduceat(values, self.edges[:-1], axis=-1) / gaps(self.edges)
        return means


def find_candidates(sample: Sample, key_entries: Ints, most_tokens: int) -> Candidates:
    """The candidates around these terms."""
    first, last = _runs(sample, key_entries)
    entries = sample.entry[_padded_runs(first, last, MOST_WORDS)]  # (MOST_WORDS, runs)
    order, starts, phrase = grouped(_hashes(entries, last - first))
    use_counts = np.bincount(phrase)
    holders = seat_counts(np.bitwise_or.reduceat(sample.seat[first[order]], starts))
    same_before, same_after = _same_neighbours(first, last, use_counts[phrase], len(sample.token))

    start, end = sample.token[first], sample.token[last]
    group, held_by = sample.entry_group[entries[0]], holders[phrase]
    # One member's turn of phrase may name a small group, since the others use its words too, but only if it is short.
    is_short = end - start < np.where(held_by > 1, most_tokens, min(most_tokens, _MOST_TOKENS_SAID_ONCE))
    is_phrase = (first != last) & is_short & _has_whole_edges(sample, first, last)
    commonest = np.zeros(len(sample.seats), np.intp)  # (groups,) How many members hold its commonest phrase.
    np.maximum.at(commonest, group, held_by * is_phrase)
    is_phrase &= held_by >= _LEAST_BESIDE_OTHER_PHRASES * commonest[group]
    words_held_by = sample.holders[entries]
    is_phrase &= words_held_by.min(axis=0) >= _LEAST_AMONG_ITS_WORDS * words_held_by.max(axis=0)
    is_number = sample.corpus.term_kind[sample.corpus.token_term[start]] == NUMBER
    kept = np.where(first == last, ~is_number, is_phrase).nonzero()[0]

    forms = sample.corpus.token_form[_padded_runs(start[kept], end[kept], MOST_TOKENS)]
    order, starts, _ = grouped(_hashes(_without_case(sample.corpus, forms), phrase[kept]))
    kept = kept[order]
    uses, own_phrase = Uses(first[kept], last[kept], same_before[kept], same_after[kept]), phrase[kept[starts]]
    return Candidates(
        sample, uses, np.append(starts, len(kept)), own_phrase, use_counts[own_phrase], holders[own_phrase], commonest
    )


def _runs(sample: Sample, key_entries: Ints) -> tuple[Ints, Ints]:
    """The first and last word of each run that holds a key term, and no word that is much rarer than the key terms."""
    is_key = np.zeros(len(sample.entry_term), bool)
    is_key[key_entries] = True
    rarest_key = sample.seats.copy()
    np.minimum.at(rarest_key, sample.entry_group[key_entries], sample.holders[key_entries])
    least = np.maximum(np.minimum(sample.seats, 2), rarest_key // 2)  # (groups,)
    is_usable = is_key | ((sample.holders >= least[sample.entry_group]) & (sample.entry_term > 0))  # 0 is the break.

    token, usable, key = sample.token, is_usable[sample.entry], is_key[sample.entry]  # (words,)
    first = last = usable.nonzero()[0]
    has_key, firsts, lasts = key[first], [], []
    for _ in range(MOST_WORDS):
        firsts.append(first[has_key])
        lasts.append(last[has_key])
        grows = usable[last + 1] & (token[last + 1] - token[first] < MOST_TOKENS)
        first, last = first[grows], last[grows] + 1
        has_key = has_key[grows] | key[last]
    return np.concatenate(firsts), np.concatenate(lasts)


def _has_whole_edges(sample: Sample, first: Ints, last: Ints) -> Bools:
    """Whether each run leaves the query's words together, and doesn't stutter or end in the "La" of a name."""
    entry, kind = sample.entry, sample.corpus.term_kind[sample.entry_term][sample.entry]  # (words,)
    in_query = kind & (QUERY | OPENER) > 0
    cuts_query = (in_query[first] & in_query[first - 1]) | (in_query[last] & in_query[last + 1])
    stutters = (entry[first] == entry[last]) | (entry[first] == entry[first + 1]) | (entry[last - 1] == entry[last])
    whole: Bools = ~cuts_query & ~stutters & (kind[last] & OPENER == 0)
    return whole


def _same_neighbours(first: Ints, last: Ints, uses: Ints, words: int) -> tuple[Floats, Floats]:
    """For each run, the uses of the run one word longer on the left, and on the right, as shares of its own."""
    repeated_uses = np.zeros((MOST_WORDS + 1, words), np.int16)  # By a run's further words, and its first word.
    repeated_uses[last - first, first] = np.where(uses > 1, uses, 0)
    longer = last - first + 1
    return repeated_uses[longer, first - 1] / uses, repeated_uses[longer, first] / uses


def _padded_runs(first: Ints, last: Ints, length: int) -> Ints:
    """(length, runs): the numbers from each first to its last, which then repeats."""
    runs: Ints = np.minimum(first + np.arange(length)[:, None], last)
    return runs


def _without_case(corpus: Corpus, forms: Ints) -> Ints:
    """A number for each of these forms, which is the same for "Reef" and "reef"."""
    numbers = np.bincount(forms.ravel())
    used = numbers.nonzero()[0]
    numbers[used] = numbered([corpus.forms[form].lower() for form in used.tolist()])[1]
    return numbers[forms]


def _hashes(columns: Ints, kind: Ints) -> Ints:
    """One number for all columns that are equal and of one kind. A number is far quicker to sort than a column."""
    hashes: Ints = _MULTIPLIERS[: len(columns)] @ columns + _MULTIPLIERS[-1] * kind
    return hashes >> _SPARE_BITS
