"""Telling a table's header, notes, units and totals from its documents."""

import re
from collections.abc import Sequence
from typing import Any, TypeAlias

from subtopic.base.layout import is_usual_name
from subtopic.base.prose import count_words, is_datum

Row: TypeAlias = Sequence[Any]

_UNIT = re.compile(r"-+|=+|[%$€£]|[(\[].{1,12}[)\]]")
_TOTAL = re.compile(r"(?:grand )?totals?:?|sum:?", re.IGNORECASE)
_ASKING = ("?", "？")
_MOST_NOTES = 5


def find_start(top: list[Row]) -> tuple[int, bool]:
    """The table's first row, below any title and notes, and whether that row is a header."""
    margin = min(next(index for index, cell in enumerate(row) if cell_text(cell)) for row in top)
    extents = [extent(row) - margin for row in top]
    firsts = [cell_text(row[margin]) for row in top]
    if max(extents) == 1:
        return 0, _heads_a_list(firsts)
    # Notes are narrower than the table. So is a header, where rows spill over or the last column has no name.
    full = sorted(extents)[3 * len(extents) // 4]
    start = next(index for index, each in enumerate(extents) if each >= max(full, 2))
    if full == 1 and start and (start > len(top) * 3 // 4 or _is_annotated_text(top[start], firsts[:start])):
        return 0, _heads_a_list(firsts)
    above = [index for index in range(start) if extents[index] > 1 and _is_header(top[index])]
    named = [index for index in [*above, start] if _has_usual_name(top[index]) and _is_header(top[index])]
    headed = _is_header(top[start]) and not _is_like_its_columns(top[start], top[start + 1 :])
    if named or (above and not headed):
        return (named or above)[-1], True
    return start, headed


def _is_annotated_text(row: Row, above: list[str]) -> bool:
    """Whether the first wide row among narrow ones is a text with a remark beside it, and not a header under notes."""
    if _has_usual_name(row):
        return False
    return len(above) > _MOST_NOTES or _has_usual_name(above[:1]) or not all(map(_is_heading, map(cell_text, row)))


def _is_like_its_columns(row: Row, below: list[Row]) -> bool:
    """Whether a row holds a sentence, and one of the values that a column varies among, such as a category."""
    cells = list(map(cell_text, row))
    others = [list(map(cell_text, other)) for other in below if other != row]
    # A survey's tick box repeats its heading too, but holds nothing else.
    columns = ({other[index] for other in others if index < len(other)} - {""} for index in range(len(cells)))
    recurs = any(cell in column and len(column) > 1 for cell, column in zip(cells, columns, strict=True))
    return recurs and not all(map(_is_heading, cells))


def _is_header(row: Row) -> bool:
    data = [text for text in map(cell_text, row) if is_datum(text)]
    # Years and question numbers head columns too, but then beside a name that says so.
    return not data or (_has_usual_name(row) and all(map(str.isdigit, data)) and not is_datum(cell_text(row[0])))


def _has_usual_name(row: Row) -> bool:
    return any(is_usual_name(text) for text in map(cell_text, row) if len(text) < 30 and not text.endswith(":"))


def _is_heading(text: str) -> bool:
    """Whether a text could be a column's name, or a survey's question."""
    return text.endswith((*_ASKING, ":")) or (count_words(text) <= 3 and not text.endswith((".", "!", "。")))


def _heads_a_list(cells: list[str]) -> bool:
    """Whether a lone column's first cell is its heading, and not the first of the texts."""
    first, *rest = cells
    among_questions = first.endswith(_ASKING) and 2 * sum(text.endswith(_ASKING) for text in rest) > len(rest)
    return _has_usual_name([first]) or (_is_heading(first) and first not in rest and not among_questions)


def is_sure_header(header: Row) -> bool:
    """Whether a row that equals the header must be a repeat of it. In a lone column it may be a common text."""
    return sum(map(bool, map(cell_text, header))) > 1 or _has_usual_name(header)


def describes_columns(row: Row, header: Row) -> bool:
    """Whether a row is one of the two that Qualtrics puts under its header: the questions' wording, and their ids."""
    first = cell_text(row[0])
    return first.startswith('{"ImportId":') or (first, cell_text(header[0])) == ("Start Date", "StartDate")


def holds_units(row: Row) -> bool:
    """Whether the row under the header only gives units, or is a rule of dashes."""
    return len(row) > 1 and all(map(_UNIT.fullmatch, filter(None, map(cell_text, row))))


def holds_totals(row: Row) -> bool:
    label, *figures = filter(None, map(cell_text, row))
    return bool(figures and _TOTAL.fullmatch(label) and all(map(is_datum, figures)))


def cell_text(cell: Any) -> str:
    return "" if cell is None else str(cell).strip()


def is_blank(row: Row) -> bool:
    return not any(map(cell_text, row))


def extent(row: Row) -> int:
    return next(index for index in range(len(row), 0, -1) if cell_text(row[index - 1]))
