"""Telling a table's notes, headings and footers from its documents.

One idea serves throughout: a column holds one kind of cell, and a row that breaks the pattern is no document.
"""

import operator
import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import dropwhile, zip_longest
from typing import TypeAlias

from subtopic.base.field_names import is_usual_name, suggests_text, suggests_title
from subtopic.base.prose import count_words, is_datum

Cells: TypeAlias = Sequence[str]

_NOTHING = re.compile(r"[\W_]*|#?n/?a|nan|null|none|unknown|tbd", re.IGNORECASE)
_CODE = re.compile(r"(?=.*[\d@])[\w.@#/+-]+", re.ASCII)
_UNIT = re.compile(r":?-+:?|=+|[%$€£]|[(\[].{1,12}[)\]]")
_TOTAL = re.compile(r"(?:grand )?(?:totale?s?|sum|summe|gesamt\w*|somme|totaal|razem|итого|合計|合计):?", re.IGNORECASE)
_YEAR = re.compile(r"(?:19|20)\d\d")
_MOST_NOTES = 5


class Kind(Enum):
    BLANK = auto()
    DATUM = auto()  # A number, a date or a link.
    CODE = auto()  # An id or an e-mail address.
    NAME = auto()  # A few words.
    QUESTION = auto()
    SENTENCE = auto()


_VALUES = {Kind.DATUM, Kind.CODE}
_WRITING = {Kind.QUESTION, Kind.SENTENCE}


def kind_of(cell: str) -> Kind:
    if _NOTHING.fullmatch(cell):
        return Kind.BLANK
    if is_datum(cell):
        return Kind.DATUM
    if _CODE.fullmatch(cell[:100]):
        return Kind.CODE
    if cell.endswith(("?", "？", ":")):
        return Kind.QUESTION
    return Kind.NAME if count_words(cell) <= 3 and not cell.endswith((".", "!", "。")) else Kind.SENTENCE


class Column:
    """Some of a column's cells, to compare another with."""

    def __init__(self, cells: Cells) -> None:
        kinds = list(map(kind_of, cells))
        filled = [kind for kind in kinds if kind != Kind.BLANK]
        self.cells = cells
        self.kinds = set(filled)
        self.usual = max(filled, key=filled.count, default=Kind.BLANK)
        self.has_gaps = len(filled) < len(cells)
        self.holds_values = bool(filled) and self.kinds <= _VALUES
        self.holds_ids = self.holds_values and not self.has_gaps and len(set(cells)) == len(cells) > 2

    def is_continued_by(self, cell: str) -> bool:
        """Whether a cell is one more of the column's ids or categories. A survey's tick box repeats its heading."""
        if cell and cell in self.cells:
            return set(self.cells) != {cell, ""}
        return kind_of(cell) == Kind.CODE == self.usual

    def is_broken_by(self, cell: str) -> bool:
        """Whether a cell holds words where there are only numbers or ids."""
        return self.holds_values and kind_of(cell) not in (Kind.BLANK, Kind.DATUM, *self.kinds)


def _beside_columns(row: Cells, others: Sequence[Cells]) -> list[tuple[str, Column]]:
    return [(cell, Column(cells)) for cell, *cells in zip_longest(row, *others, fillvalue="")]


def find_start(top: Sequence[Cells], after_gap: Sequence[bool]) -> int:
    """The table's first row, below any title and notes."""
    margin = min(next(index for index, cell in enumerate(row) if cell) for row in top)
    extents = [extent(row) - margin for row in top]
    # Notes are narrower than the table. So is a header, where rows spill over or the last column has no name.
    full = sorted(extents)[3 * len(extents) // 4]
    start = next((index for index, each in enumerate(extents) if each >= max(full, 2)), 0)
    if full == 1 and not (start <= len(top) * 3 // 4 and _has_usual_name(top[start])):
        # A lone column, perhaps with remarks beside it. Only a gap sets its heading off from notes.
        gaps = [index for index in range(1, len(top)) if after_gap[index]]
        is_set_off = len(gaps) == 1 and gaps[0] <= _MOST_NOTES and not _has_usual_name(top[0])
        return gaps[0] if is_set_off and judge_header(top[gaps[0]], top[gaps[0] + 1 :])[0] else 0
    if _has_usual_name(top[start]) and _could_be_header(top[start]):
        return start
    # A title with a comma in it can be as wide as the table.
    for index in range(start + 1, min(_MOST_NOTES, len(top))):
        if (after_gap[index] or extents[index - 1] < extents[index]) and _is_plain_header(top[index], top[index + 1 :]):
            return index
    above = [index for index in range(start) if _could_be_header(top[index])]
    named = [index for index in above if _has_usual_name(top[index])]
    wide = [index for index in above if extents[index] > 1]
    if judge_header(top[start], top[start + 1 :]) == (True, True) and not named:
        return start
    if named or wide:
        return (named or wide)[-1]
    # With no header to end them, narrow rows may be documents that lack their last cells.
    return start if after_gap[start] or judge_header(top[start], top[start + 1 :])[0] else 0


def _is_plain_header(row: Cells, below: Sequence[Cells]) -> bool:
    pairs = _beside_columns(row, below)
    return _has_usual_name(row) and any(column.is_broken_by(cell) for cell, column in pairs)


def judge_header(row: Cells, below: Sequence[Cells]) -> tuple[bool, bool]:
    """Whether a row is a header, and whether that is sure."""
    if _numbers_the_columns(row) and below and not _numbers_the_columns(below[0]):
        return True, len(row) > 1
    pairs = [(cell, column) for cell, column in _beside_columns(row, [each for each in below if each != row]) if cell]
    breaks_a_column = any(column.is_broken_by(cell) for cell, column in pairs)
    if not _could_be_header(row):
        return breaks_a_column and all(map(_YEAR.fullmatch, filter(is_datum, row))), True
    if _has_usual_name(row) or breaks_a_column:
        return True, True
    votes = sum(_vote(cell, column, alone=len(pairs) == 1) for cell, column in pairs)
    all_names = all(kind_of(cell) in (Kind.NAME, Kind.CODE) for cell, _ in pairs)
    repeated = len(pairs) == 1 and row in below and not _is_field_name(pairs[0][0])
    is_header = not repeated and (votes > 0 or (votes == 0 and all_names and len(pairs) > 1))
    return is_header, abs(votes) > 1


def _vote(cell: str, column: Column, *, alone: bool) -> int:
    """Above zero if a cell is like a heading for its column, and below if it is like the column's own cells."""
    kind = kind_of(cell)
    if kind == Kind.QUESTION:
        among_questions = 5 * sum(kind_of(other) == kind for other in column.cells) > len(column.cells)
        return -1 if among_questions else 1 if alone else 2
    if column.is_continued_by(cell):
        return -2
    if cell in column.cells:
        return 2
    if kind == Kind.SENTENCE:
        return 1 if column.usual == Kind.NAME and not alone else -1
    if _is_field_name(cell):
        return 1 if alone and " " in cell else 2
    if kind == Kind.CODE:
        return 2
    # Alone, a few words could as well be a short answer.
    is_shorter = column.usual in _WRITING or (alone and all(" " in other for other in column.cells))
    return int(is_shorter and not (alone and " " in cell))


def _numbers_the_columns(row: Cells) -> bool:
    """As pandas heads a table that has no names, perhaps after a blank cell for its index."""
    cells = list(dropwhile(operator.not_, row))
    return cells == [str(number) for number in range(len(cells))]


def _could_be_header(row: Cells) -> bool:
    data = [cell for cell in row if is_datum(cell)]
    # Years and question numbers head columns too, but then beside a name that says so.
    return not data or (_has_usual_name(row) and all(map(str.isdigit, data)) and not is_datum(row[0]))


def _has_usual_name(row: Cells) -> bool:
    return any(is_usual_name(cell) for cell in row if len(cell) < 30 and not cell.endswith(":"))


def _is_field_name(cell: str) -> bool:
    return kind_of(cell) == Kind.NAME and (suggests_text(cell) or suggests_title(cell))


def is_further_heading(row: Cells, header: Cells, below: Sequence[Cells]) -> bool:
    """Whether a row under the header gives units, the questions' wording or further names, in whatever language."""
    if len(row) > 1 and all(map(_UNIT.fullmatch, filter(None, row))):
        return True
    if any(map(is_datum, row)):
        return False
    pairs = _beside_columns(row, below)
    asked = any(kind_of(cell) == Kind.QUESTION != column.usual for cell, column in pairs)
    if asked and all(kind_of(cell) == Kind.CODE for cell in header):  # Such as Q1, and then its wording.
        return True
    if len(header) == 1:
        return False
    broken = sum(column.is_broken_by(cell) for cell, column in pairs)
    if pairs[0][1].holds_ids and kind_of(row[0]) in (Kind.NAME, *_WRITING):
        return True
    missing = sum(not cell and column.holds_values and not column.has_gaps for cell, column in pairs)
    if any(column.is_continued_by(cell) or (kind_of(cell) == Kind.SENTENCE == column.usual) for cell, column in pairs):
        return broken + missing * _spans(header) > 1
    named = _has_usual_name(row) or any(cell.startswith('{"') for cell in row)
    # Any one sign might be a document's quirk.
    return 2 * (broken + named + _spans(header)) + missing + asked > 2


def column_names(headings: Sequence[Cells]) -> list[str]:
    """The top row's, unless it only groups the columns that the next one names. Blanks are filled from the other."""
    rows = [row for row in headings if not all(map(_UNIT.fullmatch, filter(None, row)))] or headings
    if len(rows) > 1 and not _spans(rows[1]) and len(set(rows[1]) - {""}) > len(set(rows[0]) - {""}):
        rows = rows[1:]
    return [" ".join(next(filter(None, cells), "").split()) for cells in zip_longest(*rows, fillvalue="")]


def _spans(row: Cells) -> bool:
    """Whether headings are blank or repeated, as those over several columns are."""
    inside = list(dropwhile(operator.not_, row[: extent(row)]))
    return "" in inside or len(set(inside)) < len(inside)


def count_footers(last: Sequence[Cells], after_gap: Sequence[bool]) -> int:
    """How many of a table's last rows are totals or notes."""
    for count in range(min(2 * _MOST_NOTES, len(last) - 1), 0, -1):
        body, footers = last[:-count], last[-count:]
        set_off = after_gap[-count] and not any(after_gap[1:-count])
        if all(_is_footer(row, body, set_off) for row in footers):
            return count
    return 0


def _is_footer(row: Cells, body: Sequence[Cells], set_off: bool) -> bool:
    first, *rest = filter(None, row)
    if rest and _TOTAL.fullmatch(first) and all(map(is_datum, rest)):
        return True
    if set_off and not rest and len(body) > 1 and all(sum(map(bool, other)) > 1 for other in body):
        return True
    # A note starts where an id should be, and leaves out the text.
    columns = list(zip_longest(row, *body, fillvalue=""))
    leading = next(Column(cells) for cell, *cells in columns if cell)
    if leading.has_gaps or not leading.is_broken_by(first):
        return False
    text, *_ = max(columns, key=lambda column: sum(map(count_words, column[1:])))
    return kind_of(text) in (Kind.BLANK, Kind.DATUM)


def extent(row: Cells) -> int:
    return next(index for index in range(len(row), 0, -1) if row[index - 1])
