"""The supported languages and their word lists."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from types import MappingProxyType

from subtopic.base.errors import SubtopicError

_WORDLISTS = Path(__file__).with_name("wordlists")

_ARABIC_MARKS = (0x0640, *range(0x064B, 0x0660), 0x0670)
_HEBREW_MARKS = (*range(0x0591, 0x05BE), 0x05BF, 0x05C1, 0x05C2, 0x05C4, 0x05C5, 0x05C7)
_FOLDS: dict[int, str | None] = {
    0x0130: "i",  # str.lower() turns the Turkish dotted capital into two code points
    0x2019: "'",
    **dict.fromkeys(_ARABIC_MARKS + _HEBREW_MARKS),
}


def lower(word: str) -> str:
    """Return the form under which an NFC word is looked up, whatever its language."""
    if word.isascii():
        return word.lower()
    # A run of tatweels would otherwise become an empty term.
    return word.translate(_FOLDS).lower() or word


@dataclass(frozen=True)
class Language:
    """A language. Its word lists are read from `wordlists/<code>.txt` when first used."""

    code: str
    """ISO 639-1."""
    name: str
    """In English."""
    script: str
    """The first word of the Unicode names of its letters."""

    @cached_property
    def function_words(self) -> frozenset[str]:
        """Grammatical words: stop words, and the evidence for detecting the language."""
        return self._words("function")

    @cached_property
    def filler_words(self) -> frozenset[str]:
        """Further stop words, such as light verbs and vague adverbs, which detection ignores."""
        return self._words("filler")

    @cached_property
    def stop_words(self) -> frozenset[str]:
        return self.function_words | self.filler_words

    @cached_property
    def generic_words(self) -> frozenset[str]:
        """Words that may stand in a label but are no topic alone or with each other."""
        return self._words("generic")

    @cached_property
    def boilerplate(self) -> frozenset[str]:
        """Phrases that no label may hold."""
        return frozenset(self._sections.get("boilerplate", ()))

    def _words(self, section: str) -> frozenset[str]:
        return frozenset(word for line in self._sections.get(section, ()) for word in line.split())

    @cached_property
    def _sections(self) -> dict[str, list[str]]:
        return {} if self == UNLISTED else read_sections(_WORDLISTS / f"{self.code}.txt")


def read_sections(path: Path) -> dict[str, list[str]]:
    """Return the lines under each `[heading]` of a word list, in lower case."""
    sections: dict[str, list[str]] = {}
    lines: list[str] = []
    for line in map(str.strip, unicodedata.normalize("NFC", path.read_text(encoding="utf-8")).splitlines()):
        if line.startswith("[") and line.endswith("]"):
            lines = sections.setdefault(line[1:-1], [])
        elif line and not line.startswith("#"):
            lines.append(lower(line))
    return sections


LANGUAGES: Mapping[str, Language] = MappingProxyType(
    {
        language.code: language
        for language in (
            Language("en", "English", "LATIN"),
            Language("de", "German", "LATIN"),
            Language("fr", "French", "LATIN"),
            Language("es", "Spanish", "LATIN"),
            Language("pt", "Portuguese", "LATIN"),
            Language("it", "Italian", "LATIN"),
            Language("nl", "Dutch", "LATIN"),
            Language("ru", "Russian", "CYRILLIC"),
            Language("zh", "Chinese", "CJK"),
            Language("ja", "Japanese", "HIRAGANA"),
            Language("ko", "Korean", "HANGUL"),
            Language("ar", "Arabic", "ARABIC"),
            Language("hi", "Hindi", "DEVANAGARI"),
            Language("pl", "Polish", "LATIN"),
            Language("tr", "Turkish", "LATIN"),
            Language("vi", "Vietnamese", "LATIN"),
            Language("id", "Indonesian", "LATIN"),
            Language("th", "Thai", "THAI"),
            Language("fa", "Persian", "ARABIC"),
            Language("uk", "Ukrainian", "CYRILLIC"),
            Language("sv", "Swedish", "LATIN"),
            Language("cs", "Czech", "LATIN"),
            Language("ro", "Romanian", "LATIN"),
            Language("el", "Greek", "GREEK"),
            Language("hu", "Hungarian", "LATIN"),
            Language("he", "Hebrew", "HEBREW"),
            Language("da", "Danish", "LATIN"),
            Language("fi", "Finnish", "LATIN"),
            Language("no", "Norwegian", "LATIN"),
            Language("bg", "Bulgarian", "CYRILLIC"),
            Language("sk", "Slovak", "LATIN"),
            Language("hr", "Croatian", "LATIN"),
            Language("ca", "Catalan", "LATIN"),
            Language("lt", "Lithuanian", "LATIN"),
            Language("lv", "Latvian", "LATIN"),
            Language("et", "Estonian", "LATIN"),
            Language("hy", "Armenian", "ARMENIAN"),
            Language("gl", "Galician", "LATIN"),
            Language("ga", "Irish", "LATIN"),
        )
    }
)
"""By code: English, then the others, the more widely written first."""

UNLISTED = Language("und", "Other", "OTHER")
"""Any other language. It has no word lists and no stemmer. The code is ISO 639's for "undetermined"."""

_CODES_BY_NAME = {
    **{language.name.lower(): code for code, language in LANGUAGES.items()},
    **{code: code for code in LANGUAGES},
    "brazilian": "pt",
    "farsi": "fa",
    "nb": "no",
    "nn": "no",
    "other": UNLISTED.code,
    UNLISTED.code: UNLISTED.code,
}
# A script or a region after the language: pt-BR, zh_Hant_TW, es-419, and Carrot2's Chinese-Simplified.
_VARIANT = re.compile(r"(?:[-_](?:[a-z]{2}|[a-z]{4}|[0-9]{3}|simplified|traditional)){1,2}$")


def language_of(code: str) -> Language:
    return LANGUAGES.get(code, UNLISTED)


def given_language(name: str | None) -> Language | None:
    """Return the language named, or None if it is to be detected."""
    return None if name is None or name in ("", "auto") else find_language(name)


def find_language(name: str) -> Language:
    """Return the language with this ISO 639-1 code (a region may follow) or English name, in any case."""
    if not isinstance(name, str):
        raise SubtopicError(f"The language must be a code or a name, such as 'de' or 'German', not {name!r}.")
    key = _VARIANT.sub("", lower(name.strip()))
    if key in _CODES_BY_NAME:
        return language_of(_CODES_BY_NAME[key])
    # A looser cutoff would offer Slovak for Slovenian: a different language, not a typing mistake.
    if near := get_close_matches(key, [known for known in _CODES_BY_NAME if len(known) > 2], n=1, cutoff=0.8):
        language = language_of(_CODES_BY_NAME[near[0]])
        raise SubtopicError(f"Unknown language {name!r}. Did you mean {language.name} ({language.code})?")
    known = ", ".join(sorted(LANGUAGES))
    raise SubtopicError(f"Unknown language {name!r}. The known codes are {known}. For any other language, give und.")
