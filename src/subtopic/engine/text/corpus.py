"""The corpus: distinct texts as integer arrays, which every algorithm starts from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain

import numpy as np

from subtopic.base.layout import Layout
from subtopic.engine.maths.arrays import Bools, Floats, Ints, Sparse, count_matrix, gaps, totals
from subtopic.engine.text.detection import CAPITALISED
from subtopic.engine.text.languages import Language
from subtopic.engine.text.lexicon import Lexicon, with_joined_entries
from subtopic.engine.text.names import other_readings
from subtopic.engine.text.numbering import passing
from subtopic.engine.text.terms import DIGITS, GENERIC, NOT_INDEXED, QUERY, VERBAL
from subtopic.engine.text.tokens import BREAK
from subtopic.engine.text.vocabulary import Known
from subtopic.engine.text.words import Words, languages_of, read_words

Text = tuple[str, ...]  # One cleaned string for each field.


@dataclass(frozen=True)
class Corpus:
    """Here a *text* is a distinct, non-blank document. Form 0 and term 0 are the break between phrases."""

    texts: Sequence[Text]
    copies: Ints  # How many documents each text stands for.
    layout: Layout
    lexicon: Lexicon

    forms: list[str]  # Distinct spellings.
    known: Known
    form_term: Ints
    form_capitalised: Bools
    form_kind: Ints  # Unlike a term's kind, it doesn't depend on the other texts.
    terms: list[str]  # Distinct keys: stems, mostly.
    term_kind: Ints  # Bits, named in `terms.py`.
    term_verbal: Bools  # Mostly written as a participle or an adverb.
    term_digits: Bools

    token_form: Ints
    field_ends: Ints  # texts × fields: the place after each field's last token, which is a break.

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def text_starts(self) -> Ints:
        """Where each text's tokens start, then where the last one's end."""
        return np.concatenate([[0], self.field_ends[:, -1]])

    @cached_property
    def token_text(self) -> Ints:
        return np.arange(len(self)).repeat(gaps(self.text_starts))

    @cached_property
    def token_term(self) -> Ints:
        return self.form_term[self.token_form]

    @cached_property
    def indexed(self) -> Bools:
        """The terms that say what a text is about: not stop words, numbers or the query."""
        indexed: Bools = self.term_kind & NOT_INDEXED == 0
        return indexed

    @cached_property
    def counts(self) -> Sparse:
        """texts × terms: how often each indexed term occurs."""
        return self.count(self.indexed)

    def count(self, terms: Bools, field_weights: Sequence[float] | None = None) -> Sparse:
        """texts × terms: occurrences of the chosen terms, each counting as much as its field weighs."""
        tokens = np.flatnonzero(terms[self.token_term])
        weights = None
        if field_weights is not None:
            lengths = gaps(np.concatenate([[0], self.field_ends.ravel()]))
            weights = np.full(self.field_ends.shape, field_weights, np.float32).repeat(lengths)[tokens]
        return count_matrix(self.token_text[tokens], self.token_term[tokens], (len(self), len(self.terms)), weights)

    @cached_property
    def text_frequency(self) -> Ints:
        """How many texts hold each indexed term. Copies count once."""
        cells = totals(self.token_term * len(self) + self.token_text)[0]
        frequency: Ints = np.bincount(cells // len(self), minlength=len(self.terms)) * self.indexed
        return frequency

    @cached_property
    def idf(self) -> Floats:
        """Smoothed, so that it is positive even for a term in every text."""
        return np.log((1 + len(self)) / (1 + self.text_frequency)).astype(np.float32) + 1

    def detached(self) -> "Corpus":
        """The same corpus, fit to keep: it doesn't hold on to what is known of other texts' words."""
        return replace(self, known=Known(np.arange(len(self.forms)), {}))


def build_corpus(
    texts: Sequence[Text],
    copies: Ints,
    layout: Layout,
    *,
    language: Language | None = None,
    query: str = "",
    stop_words: tuple[str, ...] = (),
    synonyms: tuple[str, ...] = (),
) -> Corpus:
    """The corpus of these texts, in whichever languages they turn out to be."""
    words = read_words(
        with_joined_entries(list(chain.from_iterable(texts)), synonyms, stop_words),
        lambda tokens: Lexicon(languages_of(tokens, len(layout.fields), language), query, stop_words, synonyms),
    )
    return _corpus(texts, copies, layout, words)


def read_corpus(texts: Sequence[Text], copies: Ints, layout: Layout, lexicon: Lexicon) -> Corpus:
    """The corpus of these texts, read as earlier ones were."""
    fields = with_joined_entries(list(chain.from_iterable(texts)), lexicon.synonyms, lexicon.stop_words)
    return _corpus(texts, copies, layout, read_words(fields, lambda _: lexicon))


def _corpus(texts: Sequence[Text], copies: Ints, layout: Layout, words: Words) -> Corpus:
    tokens, lexicon, terms, form_term, kinds = words
    forms, token_form, capitalised = tokens.forms, tokens.form, tokens.traits & CAPITALISED > 0
    numbers = tokens.known.numbers
    if readings := [each for each in other_readings(tokens, kinds, lexicon.languages.main) if len(each.places)]:
        # Each gets a form and a term of its own.
        twins = [each.form for each in readings]
        for form, reading in enumerate(readings, len(forms)):
            token_form[reading.places] = form
        form_term = np.concatenate([form_term, len(terms) + np.arange(len(twins))])
        kinds = np.concatenate([kinds, np.array([each.kind for each in readings], np.uint8)])
        capitalised = np.concatenate([capitalised, capitalised[twins]])
        numbers = np.concatenate([numbers, numbers[twins]])
        forms, terms = forms + [forms[form] for form in twins], terms + [each.key for each in readings]
    uses = np.bincount(token_form, minlength=len(forms))
    term_verbal = _mostly(kinds & VERBAL, form_term, uses)
    term_digits = np.zeros(len(terms), dtype=bool)
    term_digits[form_term] = kinds & DIGITS
    kinds &= ~np.uint8(VERBAL | DIGITS)
    term_kind = np.zeros(len(terms), dtype=np.uint8)
    term_kind[form_term] = kinds & ~np.uint8(GENERIC)
    term_kind[_mostly(kinds & GENERIC, form_term, uses)] |= GENERIC
    term_kind[passing(lexicon.query_keys.__contains__, terms)] |= QUERY
    _erase_standing_alone(lexicon.boilerplate, terms, token_form, form_term[token_form])
    return Corpus(
        texts,
        copies,
        layout,
        lexicon,
        forms,
        tokens.known._replace(numbers=numbers),
        form_term,
        capitalised,
        kinds | term_kind[form_term] & QUERY,
        terms,
        term_kind,
        term_verbal,
        term_digits,
        token_form,
        tokens.field_ends.reshape(len(texts), len(layout.fields)),
    )


def _mostly(form_flags: Ints, form_term: Ints, uses: Ints) -> Bools:
    """One stem may join words of two kinds ("important", "imports"): the commoner decides."""
    return np.bincount(form_term, np.where(form_flags, uses, -uses)) > 0


def _erase_standing_alone(
    phrases: frozenset[tuple[str, ...]], terms: list[str], token_form: Ints, token_term: Ints
) -> None:
    """Turns boilerplate into breaks where it is a whole clause. Inside a sentence it may be what the text is about."""
    # The few clauses that have no other words than boilerplate's get a closer look.
    others = (~passing(_words_of(phrases).__contains__, terms))[token_term].nonzero()[0]
    starts, ends = others[:-1] + 1, others[1:]
    clauses = ((token_term[others[:-1]] | token_term[ends] == 0) & (starts < ends)).nonzero()[0]
    spans = list(zip(starts[clauses].tolist(), ends[clauses].tolist(), strict=True))
    if len(others) and not token_term[others[0]]:
        spans.append((0, others[0]))
    for start, end in spans:
        if tuple([terms[term] for term in token_term[start:end].tolist()]) in phrases:
            token_form[start:end] = 0


@lru_cache(maxsize=64)
def _words_of(phrases: frozenset[tuple[str, ...]]) -> frozenset[str]:
    return frozenset(chain.from_iterable(phrases)) - {BREAK}
