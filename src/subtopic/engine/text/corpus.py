"""The corpus: distinct texts as integer arrays, which every algorithm starts from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain

import numpy as np

from subtopic.base.layout import Layout
from subtopic.engine.maths.arrays import Bools, Floats, Ints, Sparse, count_matrix, gaps, totals
from subtopic.engine.text.detection import detect
from subtopic.engine.text.languages import Language
from subtopic.engine.text.lexicon import Lexicon, with_joined_entries
from subtopic.engine.text.names import other_readings
from subtopic.engine.text.numbering import numbered, passing
from subtopic.engine.text.terms import DIGITS, GENERIC, NOT_INDEXED, QUERY
from subtopic.engine.text.tokens import BREAK, Tokens, tokenise

Text = tuple[str, ...]  # One cleaned string for each field.


@dataclass(frozen=True)
class Corpus:
    """Here a *text* is a distinct, non-blank document. Form 0 and term 0 are the break between phrases."""

    texts: Sequence[Text]
    copies: Ints  # How many documents each text stands for.
    layout: Layout
    lexicon: Lexicon

    forms: list[str]  # Distinct spellings.
    form_term: Ints
    form_capitalised: Bools
    form_kind: Ints  # Unlike a term's kind, it doesn't depend on the other texts.
    terms: list[str]  # Distinct keys: stems, mostly.
    term_kind: Ints  # Bits, named in `terms.py`.
    term_digits: Bools  # Mostly written with a digit.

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
        cells, _ = totals(self.token_term * len(self) + self.token_text)  # Each pair of a term and a text, once.
        term = cells // len(self)
        frequency: Ints = np.bincount(term, minlength=len(self.terms)) * self.indexed
        return frequency

    @cached_property
    def idf(self) -> Floats:
        """Smoothed, so that it is positive even for a term in every text."""
        return np.log((1 + len(self)) / (1 + self.text_frequency)).astype(np.float32) + 1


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
    tokens = _tokens(texts, layout, synonyms, stop_words)
    return _corpus(texts, copies, layout, tokens, Lexicon(detect(tokens, language), query, stop_words, synonyms))


def read_corpus(texts: Sequence[Text], copies: Ints, layout: Layout, lexicon: Lexicon) -> Corpus:
    """The corpus of these texts, read as earlier ones were."""
    return _corpus(texts, copies, layout, _tokens(texts, layout, lexicon.synonyms, lexicon.stop_words), lexicon)


def _tokens(texts: Sequence[Text], layout: Layout, synonyms: tuple[str, ...], stop_words: tuple[str, ...]) -> Tokens:
    return tokenise(with_joined_entries(list(chain.from_iterable(texts)), synonyms, stop_words), len(layout.fields))


def _corpus(texts: Sequence[Text], copies: Ints, layout: Layout, tokens: Tokens, lexicon: Lexicon) -> Corpus:
    keys, kinds = lexicon.read(tokens.forms)
    forms, capitalised, token_form = list(tokens.forms), tokens.capitalised, tokens.form.copy()
    # Where its neighbours show a form to be something else, as the "May" of "Theresa May", it becomes a second form.
    for reading in other_readings(tokens, np.array(kinds, np.uint8), lexicon.languages.main):
        if len(reading.places):
            token_form[reading.places] = len(forms)
            forms.append(forms[reading.form])
            capitalised = np.append(capitalised, capitalised[reading.form])
            keys.append(reading.key)
            kinds.append(reading.kind)
    terms, form_term = numbered(keys)
    form_kind, uses = np.array(kinds, np.uint8), np.bincount(token_form, minlength=len(forms))

    def mostly(kind: int) -> Bools:
        """One stem may join words of two kinds ("important", "imports"): the commoner decides."""
        return np.bincount(form_term, np.where(form_kind & kind, uses, -uses)) > 0

    term_digits = mostly(DIGITS)
    form_kind &= ~np.uint8(DIGITS)
    form_kind[passing(lexicon.query_keys.__contains__, keys)] |= QUERY
    term_kind = np.zeros(len(terms), np.uint8)
    term_kind[form_term] = form_kind & ~np.uint8(GENERIC)
    term_kind[mostly(GENERIC)] |= GENERIC
    _erase_standing_alone(lexicon.boilerplate, terms, token_form, form_term[token_form])
    return Corpus(
        texts,
        copies,
        layout,
        lexicon,
        forms,
        form_term,
        capitalised,
        form_kind,
        terms,
        term_kind,
        term_digits,
        token_form,
        tokens.field_ends,
    )


def _erase_standing_alone(
    phrases: frozenset[tuple[str, ...]], terms: list[str], token_form: Ints, token_term: Ints
) -> None:
    """Turns boilerplate into breaks where it is a whole clause. Inside a sentence it may be what the text is about."""
    # Only a run of boilerplate's own words, with a break on either side, needs a closer look.
    is_other = ~passing(_words_of(phrases).__contains__, terms)
    others = np.append(-1, np.flatnonzero(is_other[token_term]))  # Token -1 is the last field's break.
    before, after = others[:-1], others[1:]
    is_clause = (token_term[before] == 0) & (token_term[after] == 0) & (after - before > 1)
    for start, end in zip((before[is_clause] + 1).tolist(), after[is_clause].tolist(), strict=True):
        if tuple([terms[term] for term in token_term[start:end].tolist()]) in phrases:
            token_form[start:end] = 0


@lru_cache(maxsize=64)
def _words_of(phrases: frozenset[tuple[str, ...]]) -> frozenset[str]:
    return frozenset(chain.from_iterable(phrases)) - {BREAK}
