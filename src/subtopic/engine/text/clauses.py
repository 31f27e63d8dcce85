"""Cutting a text into passages that are each about one thing: clauses, sentences or paragraphs, by its length."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from subtopic.engine.text.languages import language_of, lower
from subtopic.engine.text.tokens import forms_in, word_of

_SHORT_TEXT = 4  # Sentences. A longer text has room to give each thing a sentence.
_LONG_TEXT = 8  # In a longer one, few sentences show their subject without their neighbours.
_PARAGRAPH = 5  # Sentences.
_MOST_PASSAGES = 30  # In one field.

# Words that begin a new clause. Most languages also put a comma before the others.
_CONJUNCTIONS = {
    "en": "and but although though however whereas while plus",
    "de": "und aber jedoch obwohl",
    "fr": "et mais cependant",
    "es": "y pero aunque",
    "pt": "e mas porém embora",
    "it": "e ma però",
    "nl": "en maar",
    "sv": "och men",
    "da": "og men",
    "no": "og men",
    "fi": "ja mutta",
    "pl": "i ale",
    "ru": "и но",
    "uk": "і але",
    "tr": "ve ama fakat ancak",
    "id": "dan tapi tetapi namun",
    "vi": "và nhưng",
    "ar": "لكن ولكن",
    "hi": "और लेकिन",
    "ko": "그리고 하지만 그런데",
}
# A full stop after an initial or a title, as in "Dr. Smith", ends nothing.
_SENTENCE_END = re.compile(r"""(?:[!?…؟।]|(?<!\b\w)(?<!\b[A-Z][a-z])(?<!Mrs)\.)["'”)]? |[。！？]+|\n""")
_CLAUSE_END = r"[,;:،؛)] |[，；、]| [-–]+ |—|--| (?=\()"
_EDGES = " \n,;:،؛，；、()-–—•*"


class Cutter:
    """For texts in some languages, given by their codes."""

    def __init__(self, languages: Sequence[str]) -> None:
        self._stop_words = frozenset[str]().union(*(language_of(code).stop_words for code in languages))
        self._clause_end = _clause_end(tuple(languages))

    def passages(self, field: str) -> list[str]:
        """Pieces of the field as it has them, in order. A field with any text has at least one."""
        spans = self._telling(field, _SENTENCE_END, 0, len(field))
        step = _PARAGRAPH if len(spans) > _LONG_TEXT else 1
        if len(spans) <= _SHORT_TEXT:
            spans = [span for sentence in spans for span in self._telling(field, self._clause_end, *sentence)]
        step = max(step, math.ceil(len(spans) / _MOST_PASSAGES))
        runs = (spans[first : first + step] for first in range(0, len(spans), step))
        passages = [passage for run in runs if (passage := field[run[0][0] : run[-1][1]].strip(_EDGES))]
        return passages if passages or not field else [field]

    def _telling(self, field: str, ends: re.Pattern[str], start: int, end: int) -> list[tuple[int, int]]:
        """The spans between the ends. One without a telling word, as in "However,", joins the next or else the last."""
        edges = [start]
        for before, after in pairwise([start, *(found.end() for found in ends.finditer(field, start, end)), end]):
            if self._tells(field[before:after]):
                edges.append(after)
        return list(pairwise([start, *edges[1:-1], end]))

    def _tells(self, piece: str) -> bool:
        words = (lower(word_of(form)) for form in forms_in(piece))
        return any(word not in self._stop_words and not word[:1].isdigit() for word in words)


@lru_cache(maxsize=16)
def _clause_end(languages: tuple[str, ...]) -> re.Pattern[str]:
    words = sorted({word for code in languages for word in _CONJUNCTIONS.get(code, "").split()})
    return re.compile(rf"{_CLAUSE_END}| (?=(?:{'|'.join(words)}) )" if words else _CLAUSE_END)
