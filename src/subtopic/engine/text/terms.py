"""From a word to its term: the key under which its spellings and inflections meet, and the kind of word it is."""

import re
import unicodedata
from functools import cache
from itertools import compress

from subtopic.engine.text.languages import LANGUAGES, lower
from subtopic.engine.text.memo import Memo
from subtopic.engine.text.stemming import stems, without_particle
from subtopic.engine.text.tokens import word_of

# Kinds of term, as bits. A term of no kind is an informative word.
STOP = 1  # Marked, but kept inside phrases. Breaks are stop words too.
NUMBER = 2
QUERY = 4
GENERIC = 8  # Part of a topic's name, but never the whole of it: "site", "new".
OPENER = 16  # Begins a name, and can't end one: the "La" of "La Plata", "St."
# These two are no kinds in a corpus, which keeps them apart.
VERBAL = 32  # Looks like a participle or an adverb.
DIGITS = 64
NOT_INDEXED = STOP | NUMBER | QUERY | OPENER

# In capitals these are names, though their lower-case forms are stop words somewhere.
ACRONYMS = frozenset("AI IT US WHO UN EU LA OS ONU UE DOS SE DES CAN MI ER".split())
_TITLES = frozenset("st. dr. mt. ft. mr. mrs. ms. prof.".split())
_LANGUAGE_LETTERS = frozenset("cr")  # Other single letters are initials and variables.
_DIGIT = re.compile(r"\d")
_NUMBER = re.compile(r"\d[\d\W_]*(?:st|nd|rd|th|s|am|pm)?")
_CLITIC = re.compile(r"(?<=\w\w)'\w{1,6}$|^[ld]'")  # Verdi's, İstanbul'da, L'Oréal
_VERBAL_ENDINGS = ("ed", "ally", "dly", "ely", "kly", "nly", "sly", "tly")
_SEPARATORS = str.maketrans("", "", "-‐‑\u200c\u200d")


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not "\u0300" <= c <= "\u036f") or text


def read_forms(forms: list[str], code: str) -> tuple[list[str], bytearray]:
    """Each form's key and kind in one language. A stop word's key begins with a space, to meet no stem."""
    stop_words, generic_words, generic_stems = _word_lists(code)
    verbal_endings = _VERBAL_ENDINGS if code == "en" else ()
    keys, kinds, inflected = [], bytearray(len(forms)), bytearray(b"\1" * len(forms))
    for place, form in enumerate(forms):
        # Most forms are plain words, and not acronyms such as WHO or CDs.
        if form.isalpha() and form.isascii() and len(form) > 2 and (form[1] >= "a" or (form[3:] and form[-1] != "s")):
            word = form.lower()
            if word in stop_words:
                word, kinds[place], inflected[place] = " " + word, STOP, False
            elif word in generic_words:
                kinds[place] = GENERIC
            elif form.endswith(verbal_endings) and len(form) > 4 and form == word and form[-3:] != "eed":
                kinds[place] = VERBAL
        elif form.isdecimal() and form.isascii():
            word, kinds[place], inflected[place] = form, NUMBER | DIGITS, False
        else:
            word, kinds[place], inflected[place] = _read_closely(form, code)
            if not form.isalpha() and _DIGIT.search(form):
                kinds[place] |= DIGITS
        keys.append(word)
    places = list(compress(range(len(keys)), inflected))
    for place, stem in zip(places, stems(LANGUAGES[code], list(compress(keys, inflected))), strict=True):
        keys[place] = stem
        if stem in generic_stems:
            kinds[place] = GENERIC
    return keys, kinds


@cache
def term_reader(code: str) -> Memo[tuple[str, int]]:
    """The same for one form at a time."""
    return Memo(lambda form: next(zip(*read_forms([form], code), strict=True)))


@cache
def _word_lists(code: str) -> tuple[frozenset[str], frozenset[str], frozenset[str]]:
    language = LANGUAGES[code]
    # An English list can name every inflection, and stems would overreach ("important", "imports"); others can't.
    generic_stems = frozenset(() if code == "en" else stems(language, list(language.generic_words)))
    return language.function_words | language.filler_words, language.generic_words, generic_stems


def _read_closely(form: str, code: str) -> tuple[str, int, bool]:
    """A form's word and kind, and whether the word is still to be stemmed."""
    stop_words, generic_words, _ = _word_lists(code)
    written = word_of(form)
    word = lower(written)
    if not word.isalnum():
        word = word.translate(_SEPARATORS) or word
    if special := _special(written, word, stop_words):
        return *special, False
    word = _uninflected(written, word)
    if word in stop_words or without_particle(word) in stop_words:
        return " " + word, STOP, False
    if "." in word or "<" in word or ":" in word or word[-1] in "+#0123456789":
        return word, 0, False
    # English borrows accents and then drops them at will; elsewhere they tell words apart.
    return without_accents(word) if code == "en" else word, GENERIC * (word in generic_words), True


def _uninflected(written: str, word: str) -> str:
    """Takes off what no stemmer does."""
    if "'" in word:
        return _CLITIC.sub("", word) or word
    return word[:-1] if written[-1] == "s" and written[:-1].isupper() and len(word) > 2 else word  # CDs


def _special(written: str, word: str, stop_words: frozenset[str]) -> tuple[str, int] | None:
    if not word:
        return "", STOP
    if written in ACRONYMS:
        return word, 0
    if (
        word in stop_words
        or lower(written) in stop_words
        or (len(word) < 3 and "\u3041" <= min(word) <= max(word) <= "\u309f")
    ):
        return " " + word, STOP
    if word[0].isdigit() and _NUMBER.fullmatch(word):
        return word, NUMBER
    if word in _TITLES or word[1:] == ".":
        return word, OPENER
    if len(word) == 1 and word < "\u0e00":
        return word, 0 if word in _LANGUAGE_LETTERS else GENERIC
    if word[-1] == ".":
        return word.replace(".", ""), 0  # U.S.
    return None
