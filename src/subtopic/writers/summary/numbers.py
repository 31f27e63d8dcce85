"""Reading a column of numbers as people write them."""

import math
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from subtopic.base.errors import SubtopicError
from subtopic.base.records import Record
from subtopic.writers.summary.cells import first_values, left_out

_LONGEST = 80
_TRUTHS = {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}
_NUMBER = re.compile(
    r"""(?P<before>[-−+(]?\s*(?:[$€£¥₹]|[A-Z]{3}\s)?\s*[-−]?)
    (?P<digits>\d+(?:[.,]\d+|[\s'’]\d{3}\b)*|[.,]\d+) (?P<power>[eE][-+]?\d+)?
    (?:\s*(?:/|out\sof)\s*(?:5|10|100))?  # A rating's scale.
    (?:[^\w]\D*)?  # A unit, or the words on a scale, as in "5 - Very good".
    """,
    re.VERBOSE,
)
_THOUSANDS = {mark: re.compile(rf"[1-9]\d{{0,2}}(?:[{mark}]\d{{2,3}})*[{mark}]\d{{3}}") for mark in ".,"}


@dataclass(frozen=True)
class Numbers:
    values: list[float]  # For each document; NaN where it has none.
    notes: list[str]


def read_numbers(records: Sequence[Record], column: str) -> Numbers:
    texts = first_values(records, column)
    written = dict.fromkeys(filter(None, texts))
    found = {text: match for text in written if len(text) <= _LONGEST and (match := _NUMBER.fullmatch(text))}
    point, doubtful = _decimal_mark([match["digits"] for match in found.values()])
    read = {text: value for text, match in found.items() if math.isfinite(value := _value(match, point))}
    read = read or {text: _TRUTHS[text.lower()] for text in written if text.lower() in _TRUTHS}
    if 10 * len(read) <= len(written):  # In any column of text, a few values start with a number.
        example = f"; it holds {next(text for text in written if text not in read)!r:.60}" if written else ""
        raise SubtopicError(f"the column {column!r} has no numbers{example}")
    notes = left_out(column, texts, written.keys() - read.keys(), "not readable as a number")
    if doubtful:
        notes.append(f"{column!r} has numbers such as {doubtful}, whose comma was read as marking thousands.")
    return Numbers([read.get(text, math.nan) for text in texts], notes)


def _decimal_mark(numbers: Collection[str]) -> tuple[str, str | None]:
    """The column's decimal mark, and a number that could be read either way if no other settles it."""
    lead = {".": 0, ",": 0}
    for digits in numbers:
        if mark := _own_mark(digits):
            lead[mark] += 1
    doubtful = None if any(lead.values()) else next((digits for digits in numbers if "," in digits), None)
    return max(lead, key=lead.__getitem__), doubtful


def _own_mark(digits: str) -> str | None:
    """The decimal mark that a number proves by itself. 1,234 proves none."""
    marks = re.findall("[.,]", digits)
    if len(marks) > 1 and len(set(marks)) == 1:
        return "." if marks[0] == "," else ","
    return str(marks[-1]) if marks and not _THOUSANDS[marks[-1]].fullmatch(digits) else None


def _value(match: re.Match[str], point: str) -> float:
    whole, _, fraction = re.sub(r"[\s'’]", "", match["digits"]).partition(_own_mark(match["digits"]) or point)
    if not (whole.isdecimal() or not whole or any(grouped.fullmatch(whole) for grouped in _THOUSANDS.values())):
        return math.nan  # Such as a date with dots.
    if fraction and not fraction.isdecimal():
        return math.nan
    size = float(f"{re.sub('[.,]', '', whole)}.{fraction}{match['power'] or ''}")
    return -size if re.search(r"[-−(]", match["before"]) else size
