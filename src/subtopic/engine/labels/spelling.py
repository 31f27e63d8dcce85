"""From a phrase to the label that a reader sees."""

from collections import Counter
from collections.abc import Container
from functools import cached_property
from typing import TypeAlias

from subtopic.engine.text.dictionaries import patterns
from subtopic.engine.text.languages import lower
from subtopic.engine.text.negation import INTENSIFIERS, negators
from subtopic.engine.text.phrases import Phrases
from subtopic.engine.text.stemming import without_particle
from subtopic.engine.text.terms import without_accents
from subtopic.engine.text.tokens import forms_in, spelled

LabelKey: TypeAlias = frozenset[str]
Span: TypeAlias = tuple[int, int]

_SPELLINGS_SEEN = 40
_NEGATED_SHARE = 0.65


class Speller:
    """Spells phrases as the texts do, and refuses those that may not be labels."""

    def __init__(self, phrases: Phrases, banned: tuple[str, ...] = ()) -> None:
        self.phrases, self.corpus = phrases, phrases.corpus
        self._banned, self._bans_any = patterns(banned), bool(banned)
        # Labels are settled one at a time, and a memoryview gives single numbers far quicker than an array does.
        corpus = phrases.corpus
        self._token_form, self._token_term, self._token_text = (
            corpus.token_form.data,
            corpus.token_term.data,
            corpus.token_text.data,
        )
        self._firsts, self._lengths, self._indexed = phrases.first.data, phrases.length.data, corpus.indexed.data
        self._places, self._place_starts = phrases.places.data, phrases.place_starts.data
        self._negators = negators(corpus.lexicon.languages.main)
        self._negating = self._negators | INTENSIFIERS

    def key(self, phrase: int) -> LabelKey:
        """What a label says, whatever its case, accents, inflections, word order, stop words and query words."""
        first, length = self._firsts[phrase], self._lengths[phrase]
        terms, indexed = self.corpus.terms, self._indexed
        if length == 1:
            return frozenset((without_accents(terms[self._token_term[first]]),))
        words = [terms[term] for term in self._token_term[first : first + length] if indexed[term]]
        return frozenset(words if "".join(words).isascii() else map(without_accents, words))

    def spell(self, phrase: int, members: Container[int] | None = None) -> str | None:
        """The phrase as the members most often write it, or None if it may not be a label."""
        length = self._lengths[phrase]
        if length > 1 and self.corpus.lexicon.holds_boilerplate(self._terms(phrase)):
            return None
        spellings = self._spellings(phrase, length, members)
        label, *others = spellings
        if others:
            label = max(spellings, key=lambda text: spellings[text] * _legibility(text))
        label = without_particle(label)
        if not label.isascii() and self.corpus.lexicon.query_words.issuperset(without_accents(lower(label)).split()):
            return None
        # Banning one spelling bans them all, or the label would come back in the plural.
        if self._bans_any and (any(map(self.bans, [label, *spellings])) or self._terms(phrase) in self._banned_terms):
            return None
        return label

    def _spellings(self, phrase: int, length: int, members: Container[int] | None) -> dict[str, int]:
        start, end = self._place_starts[phrase], self._place_starts[phrase + 1]
        places = self._places[start : end : 1 + (end - start) // (50 * _SPELLINGS_SEEN)].tolist()
        if members is not None:
            text = self._token_text
            places = [place for place in places if text[place] in members] or places
        form, forms = self._token_form, self.corpus.forms
        places = places[:: 1 + len(places) // _SPELLINGS_SEEN]
        uses: dict[tuple[int, ...], int] = {}
        may_be_negated = False
        for place in places:
            run = (form[place],) if length == 1 else tuple(form[place : place + length].tolist())
            uses[run] = uses.get(run, 0) + 1
            may_be_negated |= forms[form[place - 1]] in self._negating
        if may_be_negated and (spans := self._negated([(place, place + length) for place in places])):
            uses = Counter(tuple(form[start:end]) for start, end in spans)
        return {spelled(list(map(forms.__getitem__, run))): count for run, count in uses.items()}

    def _negated(self, spans: list[Span]) -> list[Span]:
        """The spans with the negation before them, if most have one."""
        form, forms, copies = self._token_form, self.corpus.forms, self.corpus.copies
        wider = [(start - 1 - (forms[form[start - 1]] in INTENSIFIERS), end) for start, end in spans]
        negated = [(start, end) for start, end in wider if forms[form[start]] in self._negators]
        some, every = (copies[[self._token_text[start] for start, _ in each]].sum() for each in (negated, spans))
        return negated if some >= _NEGATED_SHARE * every else []

    def bans(self, label: str) -> bool:
        return self._banned.match(label)

    def key_of(self, label: str) -> LabelKey:
        """The key of a label that is already spelled."""
        lexicon = self.corpus.lexicon
        keys = (key for key in lexicon.keys(label) if key[:1] not in " ^" and key not in lexicon.query_keys)
        negation = ["¬"] if self._negators.intersection(forms_in(label)[:1]) else []
        return frozenset([*negation, *(without_accents(key) for key in keys if not key.isdigit())])

    def _terms(self, phrase: int) -> tuple[str, ...]:
        first = self._firsts[phrase]
        return tuple(map(self.corpus.terms.__getitem__, self._token_term[first : first + self._lengths[phrase]]))

    @cached_property
    def _banned_terms(self) -> set[tuple[str, ...]]:
        return {tuple(self.corpus.lexicon.keys(label)) for label in self._banned.exact}


def _legibility(spelling: str) -> float:
    """Possessives, participles and shouting are chosen only when the texts hardly write the phrase otherwise."""
    if spelling.endswith(("'s", "’s")):
        return 0.1
    if spelling.endswith("ed"):
        return 0.5
    return 0.3 if spelling.isupper() and len(spelling) > 5 else 1.0 + 0.01 * (not spelling.islower())
