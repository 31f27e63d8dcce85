"""Answers that say nothing, such as "n/a", "keine Ahnung" or "-". Unlike wrapping they can't be learnt: many people
giving one short answer is just what a topic looks like."""

import re
import unicodedata
from functools import cache
from pathlib import Path

from subtopic.engine.text.languages import lower, read_sections

_LONGEST = 60
_CLAUSE_END = re.compile(r"[,;!?，。、]|\.+ | - ")
_IGNORED = re.compile(r"""[.'"()\[\]#*_/…-]""")


def is_non_answer(field: str) -> bool:
    """Whether the field is only punctuation, or every clause in it declines to answer."""
    if not 0 < len(field) <= _LONGEST:
        return False
    phrases, padding, known_words = _lists()
    if any(map(str.isalpha, set(lower(field).split()) - known_words)):  # This settles most texts quickly.
        return False
    if all(unicodedata.category(character)[0] in "PZ" for character in field):
        return True
    clauses = {_without(padding, clause) for clause in _CLAUSE_END.split(field)} - {()}
    return bool(clauses) and clauses <= phrases


def _without(padding: frozenset[str], clause: str) -> tuple[str, ...]:
    return tuple(word for word in _words(clause) if word not in padding)


def _words(text: str) -> list[str]:
    return _IGNORED.sub("", lower(text)).split()


@cache
def _lists() -> tuple[frozenset[tuple[str, ...]], frozenset[str], frozenset[str]]:
    """The non-answers without their padding; the padding; and all the words of both."""
    sections = read_sections(Path(__file__).with_suffix(".txt"))
    padding = frozenset(_words(" ".join(sections["padding"])))
    phrases = frozenset(_without(padding, phrase) for line in sections["non-answers"] for phrase in line.split(","))
    return phrases, padding, padding.union(*phrases)
