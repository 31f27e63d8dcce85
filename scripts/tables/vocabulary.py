"""The words of the multilingual table, how common each is, and the spelling in which the teacher knows it best."""

import json
import math
import re
import unicodedata
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import tesseract
import wordfreq
from teacher import Teacher

from subtopic.engine.meaning.built_in import folded, is_wide
from subtopic.engine.text.languages import LANGUAGES

SHORTEST_STEM = 5
_LONGEST_ENDING = 2
_WORDFREQ_CODES = {"no": "nb", "hr": "sh"}
_WIDELY_WRITTEN = list(LANGUAGES)[:15]
_LEAST_FREQUENCY, _LEAST_IF_WIDELY_WRITTEN = 6e-6, 2e-6
_NOT_IN_WORDFREQ = ("est", "glg", "hye", "tha")  # Irish isn't either, but the teacher doesn't know it.
_WORDS_WITHOUT_FREQUENCY = 18_000  # For each of those.
_TOKENIZERS_LANGUAGES = 30  # Roughly by so much is a piece rarer in all its languages than in its own.
_WORD_MARK = "▁"
_THAI = re.compile("[\u0e00-\u0e7f]")


class Entry(NamedTuple):
    spelling: str
    frequency: float  # In the language that uses it most.


def vocabulary(teacher: Teacher, english: Collection[str], tessdata: Path) -> dict[str, Entry]:
    """By folded word: the common words of each language, the teacher's own pieces, and these English words."""
    scores = dict(json.loads(teacher.tokenizer.to_str())["model"]["vocab"])  # The logarithms of their frequencies.
    frequencies: dict[str, float] = {}
    spellings: dict[str, str] = {}
    for code, word, frequency in sorted(_listed_words(), key=lambda entry: -entry[2]):
        frequencies.setdefault(key := folded(word), frequency)
        least = _LEAST_IF_WIDELY_WRITTEN if code in _WIDELY_WRITTEN else _LEAST_FREQUENCY
        if frequency >= least and key not in spellings and not _inflects(key, spellings):
            spellings[key] = _likeliest(word, teacher, scores)
    # The pieces also bring something of the languages that aren't listed.
    for piece in filter(_may_be_word, sorted(scores, key=scores.__getitem__, reverse=True)):
        word = piece.removeprefix(_WORD_MARK)
        spellings.setdefault(folded(word), word)
        frequencies.setdefault(folded(word), math.exp(scores[piece]) * _TOKENIZERS_LANGUAGES)
    for name in _NOT_IN_WORDFREQ:
        words = filter(_is_word, tesseract.stems_first(tessdata, name))
        new = (word for word in words if folded(word) not in spellings and not _inflects(folded(word), spellings))
        for word in islice(new, _WORDS_WITHOUT_FREQUENCY):
            spellings[folded(word)] = _likeliest(word, teacher, scores)
    spellings |= {word: _likeliest(word, teacher, scores) for word in english if word not in spellings}
    return {key: Entry(spelling, frequencies.get(key, 0)) for key, spelling in spellings.items() if key}


def _listed_words() -> Iterator[tuple[str, str, float]]:
    """Each language's code with each word in wordfreq's list for it, and the word's frequency."""
    for code in LANGUAGES:
        if (name := _WORDFREQ_CODES.get(code, code)) in wordfreq.available_languages():
            for word, frequency in wordfreq.get_frequency_dict(name, "small").items():
                if _is_word(word):
                    yield code, word, frequency


def _is_word(word: str) -> bool:
    return bool(word) and all(unicodedata.category(letter)[0] in "LM" or letter == "\u200c" for letter in word)


def _may_be_word(piece: str) -> bool:
    word = piece.removeprefix(_WORD_MARK)
    may_follow_space = word != piece or bool(_THAI.match(word))
    return _is_word(word) and (is_wide(word) or (may_follow_space and len(word) > 2))


def _inflects(word: str, listed: Collection[str]) -> bool:
    """Whether it only adds an ending to a listed word, whose row will then serve."""
    return any(stem in listed for stem in stems(word)[:-1])


def stems(word: str) -> list[str]:
    """The word without each ending that it may have, and last whole. A short word has none."""
    return [word[:end] for end in range(max(SHORTEST_STEM, len(word) - _LONGEST_ENDING), len(word) + 1)]


def _likeliest(word: str, teacher: Teacher, scores: dict[str, float]) -> str:
    """wordfreq folds case, but the teacher knows names and German nouns by their capitals."""

    def score(spelling: str) -> float:
        return sum(
            scores.get(piece, -30) for piece in teacher.tokenizer.encode(spelling, add_special_tokens=False).tokens
        )

    word = re.sub("σ$", "ς", word)
    ways = [way for each in (word, word.replace("ss", "ß")) for way in (each, each.capitalize(), each.upper())]
    return max(dict.fromkeys(ways), key=score)
