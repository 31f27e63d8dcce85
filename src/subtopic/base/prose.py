"""Telling what people wrote from ids, links, dates and numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from subtopic.base.records import Record, text_at, values_at

_ENOUGH = 400  # Characters that show what kind of value it is.
_NOT_WRITTEN = ("", "True", "False")
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]{2}")  # Two such letters make about one word.
_WORD = re.compile(r"(?<!\S)[^\w\s]{0,3}[^\W\d_][^\s\d_@=]*(?!\S)")
_LINK = re.compile(r"(?:\w{2,10}://|www\.)\S+")
_NUMBER = re.compile(r"[-+(#$€£]?\d[\d\s.,:/+TZ-]*(?:[%)€]|[AP]M)?")
_DATE = re.compile(r"\b\d{1,2}:\d\d:\d\d\b|\b\d{1,2}(?:st|nd|rd|th)?,? (?:\w+\.? )?(?:19|20)\d\d\b")
_MARKUP = re.compile(r"<[^<>]*>|&#?\w+;|[\W_]")
_CUT = re.compile(r"(?:…|\.\.\.)(?: https?://\S+)?\s*\Z")
_FORMS_OF_ADDRESS = frozenset("mr mrs ms miss mx dr prof sir rev herr frau m mme sr sra".split())
_WRITTEN_IN = 3  # Longer answers that a list of choices may have, under "Other".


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

    values: list[str]  # That aren't blank.

    @cached_property
    def distinct(self) -> int:
        return len(set(self.values))

    @cached_property
    def words(self) -> int:
        """In the distinct values."""
        return sum(count_words(text) for text in set(self.values) if not is_datum(text))

    @property
    def repeats(self) -> bool:
        return 2 * self.distinct <= len(self.values)

    @cached_property
    def freshness(self) -> float:
        """The share of its three-word phrases that aren't repeats of earlier ones."""
        texts = [text[:_ENOUGH].split() for text in self.values]
        phrases = [phrase for words in texts for phrase in zip(words, words[1:], words[2:], strict=False)]
        return len(set(phrases)) / len(phrases) if phrases else self.distinct / len(self.values)

    def is_prose(self, least_words: int) -> bool:
        # A rating scale's answers can be phrases too, but there are few of them and each is given many times.
        return (self.distinct > 10 or not self.repeats) and self.words >= least_words * self.distinct


def profile(records: Sequence[Record], path: str) -> Profile:
    texts = (text.strip() for record in records for text in values_at(record, path))
    return Profile([text for text in texts if text not in _NOT_WRITTEN])


def is_choice(records: Sequence[Record], path: str, beside: str | None = None) -> bool:
    """Whether a column holds a pick from a short list, such as Mr or Ms, and not something that people wrote."""
    picks: set[tuple[str, str | int]] = set()
    written = set()
    for record in records:
        if value := text_at(record, path).strip():
            if value in written or count_words(value[:50]) > 2:
                written.add(value)
            else:
                # Copies of a whole document don't show that its title was picked from a list.
                picks.add((value.casefold().rstrip("."), text_at(record, beside) if beside else len(picks)))
        if len(written) > _WRITTEN_IN:
            return False
    values = {value for value, _ in picks}
    return len(picks) > 2 * len(written) and (values <= _FORMS_OF_ADDRESS or 2 * len(values) <= len(picks))


def is_cut(text: str) -> bool:
    """Whether a text breaks off with an ellipsis."""
    return bool(_CUT.search(text[-100:]))


def restates(records: Sequence[Record], path: str, other: str) -> bool:
    """Whether a field mostly starts with what another says, as a fuller or a marked-up copy does."""
    pairs = ((text_at(record, path), _CUT.sub("", text_at(record, other)[:_ENOUGH])) for record in records)
    starts = [(_MARKUP.sub("", text[:_ENOUGH]), _MARKUP.sub("", copy)[:50]) for text, copy in pairs if text and copy]
    return 2 * sum(text.startswith(copy) for text, copy in starts) > len(starts)
