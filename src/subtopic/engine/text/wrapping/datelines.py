"""Datelines, such as "LONDON, March 3 (Reuters) - ". They say where a report was written, not what it is about."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from subtopic.engine.text.word_classes import is_english_content_word

_LONGEST, _LATEST = 60, 500  # Characters. A headline or a summary may come before a dateline.
_SHORTEST_REPORT = 60  # Characters. What follows the dash in a title is shorter.
_LEAST_SHARE = 0.25  # Of the texts.
_LEAST_OF_EACH_KIND = 0.15  # Of the datelines: those that name a place only once, and those that name one again.

_DASH = re.compile(r"[-–—](?:(?<= .)-? |(?<=\w—))(?=\W?(\w))")
_CAPITALISED = r"\(?[^\W_a-zß-öø-ÿа-я](?:[\w'’]*+|[a-z]?\.|[\w.]{1,5}\.(?=,?\s[\d(]))\)?"  # Also "St." and "Sept. 3".
_PLACE = re.compile(
    rf"""(?: ^ | (?<=\n) | (?<=[.!?][ ]) | (?<=[.!?]["“”»][ ]) )
         (?!\d) {_CAPITALISED} (?: (?: [/-] | ,?[ ] | [ ][a-z]{{2,3}}[ ] ) {_CAPITALISED} ){{0,6}} [ ]? $""",
    re.VERBOSE,
)
_AGENCY = re.compile(r"\([A-Z][A-Za-z/]+\) ?$")


class _Dateline(NamedTuple):
    place: str  # With any date and agency.
    start: int
    end: int  # After the dash.

    @property
    def has_agency(self) -> bool:
        return bool(_AGENCY.search(self.place))

    @property
    def is_no_tag(self) -> bool:
        """A tag, such as "Billing - ", opens a text or is an ordinary word."""
        return self.has_agency or (self.start > 0 and not is_english_content_word(self.place.split()[-1].lower()))


def have_datelines(texts: Sequence[Sequence[str]]) -> bool:
    """Whether many texts have one that can't be a tag.

    Some places must also recur, unlike a glossary's terms, and some not, unlike the headings of a form.
    """
    long_enough = [field for text in texts for field in text if len(field) > _SHORTEST_REPORT]
    fields = [field for field in long_enough if " -" in field or "–" in field or "—" in field]
    if len(fields) < _LEAST_SHARE * len(texts):
        return False
    sure = [found for found in map(_dateline, fields) if found and found.is_no_tag]
    places = Counter(re.split("[,(]", found.place)[0] for found in sure)
    once, again = list(places.values()).count(1), len(sure) - len(places)
    return len(sure) >= _LEAST_SHARE * len(texts) and min(once, again) > _LEAST_OF_EACH_KIND * len(sure)


def without_dateline(field: str) -> str:
    found = _dateline(field)
    return field[: found.start] + field[found.end :] if found else field


def _dateline(field: str) -> _Dateline | None:
    """A few capitalised words and a dash, which open a sentence, and after which a report begins."""
    found = None
    for dash in _DASH.finditer(field, 0, min(_LATEST, len(field) - _SHORTEST_REPORT)):
        if not dash[1].islower() and (place := _PLACE.search(field, max(dash.start() - _LONGEST, 0), dash.start())):
            found = _Dateline(place[0], place.start(), dash.end())
            if found.has_agency:  # Without one it may be a headline, and a later one the dateline.
                break
    return found
