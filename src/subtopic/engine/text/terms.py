"""From a word to its term: the key under which its spellings and inflections meet, and the kind of word it is."""

import re
import unicodedata
from functools import cache

from subtopic.engine.text.languages import Language, language_of, lower
from subtopic.engine.text.memo import Memo
from subtopic.engine.text.stemming import stemmer, without_particle
from subtopic.engine.text.tokens import word_of

# Kinds of term, as bits. A term of no kind is an informative word.
STOP = 1  # Marked, but kept inside phrases. Breaks are stop words too.
NUMBER = 2
QUERY = 4
GENERIC = 8  # Part of a topic's name, but never the whole of it: "site", "new".
OPENER = 16  # Begins a name, and can't end one: the "La" of "La Plata", "St."
DIGITS = 32  # Holds a digit. A corpus keeps this apart from the kinds, since such a word may be informative.
NOT_INDEXED = STOP | NUMBER | QUERY | OPENER

# In capitals these are names, though their lower-case forms are stop words somewhere.
ACRONYMS = frozenset("AI IT US WHO UN EU LA OS ONU UE DOS SE DES CAN MI ER".split())
_TITLES = frozenset("st. dr. mt. ft. mr. mrs. ms. prof.".split())
_LANGUAGE_LETTERS = frozenset("cr")  # Other single letters are initials and variables.
_ACCENT = re.compile("[\u0300-\u036f]")
_DIGIT = re.compile(r"\d")
_NUMBER = re.compile(r"\d[\d\W_]*(?:st|nd|rd|th|s|am|pm)?")
_CLITIC = re.compile(r"(?<=\w\w)'\w{1,6}$|^[ld]'")  # Verdi's, İstanbul'da, L'Oréal
_JAPANESE_PARTICLE = re.compile("[\u3041-\u309f]{1,2}")  # One or two hiragana.
_FIRST_THAI = "\u0e00"  # From here on in Unicode, one character may well be a word.
_SEPARATORS = re.compile("[-‐‑\u200c\u200d]")


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    return _ACCENT.sub("", unicodedata.normalize("NFKD", text)) or text


@cache
def term_reader(code: str) -> Memo[tuple[str, int]]:
    """Gives a form's key and kind in one language. A stop word's key begins with a space, to meet no stem."""
    return Memo(_Reader(language_of(code)).read)


class _Reader:
    def __init__(self, language: Language) -> None:
        self._stem = stemmer(language)
        self._is_english = language.code == "en"
        self._stop_words = language.stop_words
        self._generic_words = language.generic_words
        # An English list can name every inflection, and stems would overreach ("important", "imports"); others can't.
        self._generic_stems = frozenset(() if self._is_english else map(self._stem, language.generic_words))

    def read(self, form: str) -> tuple[str, int]:
        if form.isascii():  # Most forms are plain words or numbers.
            if form.isalpha() and (form[1:].islower() or (form.isupper() and form[1:] and form not in ACRONYMS)):
                return self._read_word(form.lower())
            if form.isdigit():
                return form, NUMBER | DIGITS
        key, kind = self._read_closely(word_of(form))
        return key, kind | DIGITS if _DIGIT.search(form) else kind

    def _read_closely(self, written: str) -> tuple[str, int]:
        """Reads what may be more than a plain word: a number, an abbreviation, a possessive, a name such as C++."""
        word = lower(written)
        if not word.isalnum():
            word = _SEPARATORS.sub("", word) or word
        if special := _special(written, word, self._stop_words):
            return special
        word = _uninflected(written, word)
        if without_particle(word) in self._stop_words:
            return " " + word, STOP
        if "." in word or "<" in word or ":" in word or word[-1] in "+#0123456789":
            return word, 0
        # English borrows accents and then drops them at will; elsewhere they tell words apart.
        return self._read_word(without_accents(word) if self._is_english else word)

    def _read_word(self, word: str) -> tuple[str, int]:
        if word in self._stop_words:
            return " " + word, STOP
        stem = self._stem(word)
        if word in self._generic_words or stem in self._generic_stems:
            return stem, GENERIC
        return stem, 0


def _uninflected(written: str, word: str) -> str:
    """Takes off what no stemmer does."""
    if "'" in word:
        return _CLITIC.sub("", word) or word
    return word[:-1] if written[-1] == "s" and written[:-1].isupper() and len(word) > 2 else word  # CDs


def _special(written: str, word: str, stop_words: frozenset[str]) -> tuple[str, int] | None:
    """The key and kind of what has no stem: a break, an acronym, a stop word, a number, an initial or a letter."""
    if not word:
        return "", STOP
    if written in ACRONYMS:
        return word, 0
    if word in stop_words or lower(written) in stop_words or _JAPANESE_PARTICLE.fullmatch(word):
        return " " + word, STOP
    if word[0].isdigit() and _NUMBER.fullmatch(word):
        return word, NUMBER
    if word in _TITLES or word[1:] == ".":
        return word, OPENER
    if len(word) == 1 and word < _FIRST_THAI:
        return word, 0 if word in _LANGUAGE_LETTERS else GENERIC
    if word[-1] == ".":
        return word.replace(".", ""), 0  # U.S.
    return None
