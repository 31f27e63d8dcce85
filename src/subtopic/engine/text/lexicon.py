"""How the words of one request are read: its languages, its query and the caller's dictionaries."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import chain
from operator import itemgetter

from subtopic.base.errors import SubtopicError
from subtopic.engine.text.cleaning import clean
from subtopic.engine.text.detection import Languages
from subtopic.engine.text.dictionaries import patterns
from subtopic.engine.text.languages import language_of, lower
from subtopic.engine.text.terms import STOP, term_reader, without_accents
from subtopic.engine.text.tokens import JOINER, forms_in, word_of

_QUERY_LENGTH = 10_000


@dataclass(frozen=True)
class Lexicon:
    """Once made, it reads a word the same way whatever texts surround it."""

    languages: Languages
    query: str = ""
    stop_words: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()

    def read(self, forms: Sequence[str]) -> tuple[list[str], bytearray]:
        """Each form's key and kind, once synonyms are joined and the caller's stop words marked."""
        keys, kinds = self._read_plainly(forms)
        if self.synonyms:
            keys = [self._same_as.get(key, key) for key in keys]
        if ignored := patterns(self.stop_words):
            stems = self._ignored_stems
            for place, form in enumerate(forms):
                if form and not kinds[place] & STOP and (keys[place] in stems or ignored.match(lower(word_of(form)))):
                    keys[place], kinds[place] = " " + keys[place], STOP
        return keys, kinds

    def keys(self, text: str) -> list[str]:
        """The keys of a short text's words."""
        return self.read(forms_in(with_joined_entries([clean(text)], self.synonyms, self.stop_words)[0]))[0]

    @cached_property
    def query_keys(self) -> frozenset[str]:
        # The query is also read in lower case, so that "it" and "IT", or a foreign name and its plural, both count.
        query = self.query[:_QUERY_LENGTH]
        return frozenset(self.keys(f"{query} {lower(query)}")) if query else frozenset()

    @cached_property
    def query_words(self) -> frozenset[str]:
        """Without accents, as people often type them."""
        return frozenset(without_accents(lower(self.query[:_QUERY_LENGTH])).split())

    @cached_property
    def boilerplate(self) -> frozenset[tuple[str, ...]]:
        return _boilerplate(tuple(self.languages.present))

    def holds_boilerplate(self, keys: tuple[str, ...]) -> bool:
        """Whether two or more of these keys in a row are boilerplate."""
        return not self.boilerplate.isdisjoint(map(keys.__getitem__, _spans(len(keys))))

    def _read_plainly(self, forms: Sequence[str]) -> tuple[list[str], bytearray]:
        languages = self.languages
        readings = term_reader(languages.main).each(forms)
        for place in languages.maybe_foreign(forms):
            readings[place] = term_reader(languages.of(forms[place]))[forms[place]]
        if guessed := set(languages.guessed_function_words):
            for place, form in enumerate(forms):
                if (word := lower(word_of(form))) in guessed:
                    readings[place] = " " + word, STOP
        return list(map(itemgetter(0), readings)), bytearray(map(itemgetter(1), readings))

    @cached_property
    def _ignored_stems(self) -> set[str]:
        """Inflections of an ignored word go with it."""
        words = list(map(_joined, _exact(self.stop_words)))
        return {self._same_as.get(key, key) for key in self._read_plainly(words)[0]}

    @cached_property
    def _same_as(self) -> dict[str, str]:
        same: dict[str, str] = {}
        for group in synonym_groups(self.synonyms):
            forms = [_joined(name) for name in group]
            keys = self._read_plainly(forms)[0]
            # Groups that share a word are one group.
            merged = {same.get(key, key) for key in keys}
            same = {key: min(merged) if value in merged else value for key, value in same.items()}
            same |= dict.fromkeys(keys, min(merged))
        return same


@lru_cache(maxsize=64)
def _boilerplate(codes: tuple[str, ...]) -> frozenset[tuple[str, ...]]:
    return frozenset(
        tuple(term_reader(code)[form][0] for form in forms_in(phrase))
        for code in codes
        for phrase in language_of(code).boilerplate
    )


@cache
def _spans(length: int) -> list[slice]:
    return [slice(start, end) for start in range(length) for end in range(start + 2, length + 1)]


def synonym_groups(synonyms: tuple[str, ...]) -> list[list[str]]:
    groups = [[name for name in map(clean, entry.split("=")) if name] for entry in synonyms]
    for entry, group in zip(synonyms, groups, strict=True):
        if len(group) < 2:
            raise SubtopicError(f"synonyms are written like car=automobile, not {entry!r:.60}")
    return groups


def _joined(phrase: str) -> str:
    """A phrase as one form."""
    return phrase if len(forms_in(phrase)) == 1 else JOINER + phrase.replace(" ", JOINER)


def _exact(stop_words: tuple[str, ...]) -> list[str]:
    return [word for entry in stop_words if not entry.startswith(("re:", "glob:")) and (word := clean(entry))]


def with_joined_entries(texts: list[str], synonyms: tuple[str, ...], stop_words: tuple[str, ...]) -> list[str]:
    """Makes one token of each synonym or stop word that has several words."""
    found = _entries_of_several_words(synonyms, stop_words) if synonyms or stop_words else None
    return [found.sub(lambda phrase: f" {_joined(phrase[0])} ", text) for text in texts] if found else texts


@lru_cache(maxsize=16)
def _entries_of_several_words(synonyms: tuple[str, ...], stop_words: tuple[str, ...]) -> re.Pattern[str] | None:
    phrases = {name for name in chain(*synonym_groups(synonyms), _exact(stop_words)) if len(forms_in(name)) > 1}
    longest_first = "|".join(map(re.escape, sorted(phrases, key=lambda phrase: (-len(phrase), phrase))))
    return re.compile(rf"(?<![A-Za-z])(?:{longest_first})s?(?![A-Za-z])", re.IGNORECASE) if phrases else None
