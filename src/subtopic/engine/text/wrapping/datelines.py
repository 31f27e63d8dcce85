"""Datelines, such as "LONDON, March 3 (Reuters) - ". They say where a report was written, not what it is about."""

import re
from collections import Counter
from collections.abc import Sequence

_LONGEST, _LATEST = 60, 500  # Characters. A headline or a summary may come before a dateline.
_SHORTEST_REPORT = 60  # Characters. What follows the dash in a title is shorter.
_LEAST_SHARE = 0.25  # Of the texts.
_LEAST_OF_EACH_KIND = 0.15  # Of the datelines: those that name a place only once, and those that name one again.

_DASH = re.compile(r"[-–—](?:(?<= .)-? |(?<=\w—))(?=\W?(\w))")
_CAPITALISED = r"\(?[^\W_a-zß-öø-ÿа-я](?:[\w'’]*+|[a-z]?\.|[\w.]{1,5}\.(?=,?\s[\d(]))\)?"  # Also "St." and "Sept. 3".
_PLACE = re.compile(
    rf"""(?: ^ | (?<=\n) | (?<=[.!?][ ]) | (?<=[.!?]["“”»][ ]) )
         {_CAPITALISED} (?: (?: [/-] | ,?[ ] | [ ][a-z]{{2,3}}[ ] ) {_CAPITALISED} ){{0,6}} [ ]? $""",
    re.VERBOSE,
)


def have_datelines(texts: Sequence[Sequence[str]]) -> bool:
    """Whether many texts have one. Some places must recur, unlike a glossary's terms, and some not, unlike tags."""
    long_enough = [field for text in texts for field in text if len(field) > _SHORTEST_REPORT]
    fields = [field for field in long_enough if " -" in field or "–" in field or "—" in field]
    if len(fields) < _LEAST_SHARE * len(texts):
        return False
    places = Counter(re.split("[,(]", field[slice(*span)])[0] for field in fields if (span := _dateline(field)))
    once, again = list(places.values()).count(1), places.total() - len(places)
    return places.total() >= _LEAST_SHARE * len(texts) and min(once, again) > _LEAST_OF_EACH_KIND * places.total()


def without_dateline(field: str) -> str:
    span = _dateline(field)
    return field[: span[0]] + field[span[1] :] if span else field


def _dateline(field: str) -> tuple[int, int] | None:
    """The span of a few capitalised words and a dash, which open a sentence, and after which a report begins."""
    dashes = list(_DASH.finditer(field, 0, min(_LATEST, len(field) - _SHORTEST_REPORT)))
    for dash in reversed(dashes):  # A headline may have the same shape.
        if not dash[1].islower() and (place := _PLACE.search(field, max(dash.start() - _LONGEST, 0), dash.start())):
            return place.start(), dash.end()
    return None
