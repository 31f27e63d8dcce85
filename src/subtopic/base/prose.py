"""Telling what people wrote from ids, links, dates and numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from subtopic.base.records import Record, values_at

_ENOUGH = 400  # Characters that show what kind of value it is.
_NOT_WRITTEN = ("", "True", "False")
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]{2}")  # Two such letters make about one word.
_WORD = re.compile(r"(?<!\S)[^\w\s]{0,3}[^\W\d_][^\s\d_@=]*(?!\S)")
_LINK = re.compile(r"(?:\w{2,10}://|www\.)\S+")
_NUMBER = re.compile(r"[-+(#$€£]?\d[\d\s.,:/+TZ-]*(?:[%)€]|[AP]M)?")
_DATE = re.compile(r"\b\d{1,2}:\d\d:\d\d\b|\b\d{1,2}(?:st|nd|rd|th)?,? (?:\w+\.? )?(?:19|20)\d\d\b")


def count_words(text: str) -> int:
    """The words near a text's start, leaving out links, addresses and anything with a digit."""
    rest, unspaced = _UNSPACED.subn(" ", _LINK.sub(" ", text[:_ENOUGH]))
    return unspaced + len(_WORD.findall(rest))


def is_datum(text: str) -> bool:
    """Whether a text is only a number, a date or a link."""
    is_date = len(text) < 40 and _DATE.search(text) and count_words(text) <= 3
    return bool(is_date or _NUMBER.fullmatch(text[:_ENOUGH]) or _LINK.fullmatch(text))


@dataclass(frozen=True)
class Profile:
    """What a column holds."""

    values: int  # That aren't blank.
    distinct: int
    words: int  # In the distinct values.

    def is_prose(self, least_words: int) -> bool:
        # A rating scale's answers can be phrases too, but there are few of them and each is given many times.
        varied = self.distinct > 10 or 2 * self.distinct > self.values
        return varied and self.words >= least_words * self.distinct


def profile(records: Sequence[Record], path: str) -> Profile:
    values = [
        text for record in records for text in map(str.strip, values_at(record, path)) if text not in _NOT_WRITTEN
    ]
    distinct = set(values)
    return Profile(len(values), len(distinct), sum(count_words(text) for text in distinct if not is_datum(text)))
