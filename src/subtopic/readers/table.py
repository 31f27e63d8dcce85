"""Rows of cells as records: what is under the header, held in little memory."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, dropwhile, islice
from typing import Any, NamedTuple, TypeAlias, overload

from subtopic.base.documents import Documents, check_count
from subtopic.base.errors import SubtopicError
from subtopic.base.field_names import is_usual_name
from subtopic.base.records import Record, distinct_names
from subtopic.readers.decoding import first_of
from subtopic.readers.table_parts import (
    column_names,
    count_footers,
    extent,
    find_start,
    is_further_heading,
    judge_header,
)

Values: TypeAlias = Sequence[Any]

_SAMPLE = 50  # Rows at each end that the headings and footers are compared with.
_MOST_HEADINGS = 3
_REMEMBERED_CELLS = 100_000
_NO_HEADER = "if it is a document, say --no-header (header=False)"
_HEADER = "if it is the header, say --header (header=True)"


class Table(Sequence[Record]):
    """Records that share their keys. A tuple for each takes a third of a dictionary's memory."""

    def __init__(self, names: list[str], rows: list[tuple[Any, ...]]) -> None:
        self._names = names
        self._rows = rows

    @overload
    def __getitem__(self, index: int) -> Record: ...
    @overload
    def __getitem__(self, index: slice) -> "Table": ...
    def __getitem__(self, index: int | slice) -> "Record | Table":
        return Table(self._names, self._rows[index]) if isinstance(index, slice) else self._record(self._rows[index])

    def __iter__(self) -> Iterator[Record]:
        return map(self._record, self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def _record(self, row: tuple[Any, ...]) -> Record:
        record = dict(zip(self._names, row, strict=False))
        return record if len(row) == len(self._names) else dict.fromkeys(self._names, "") | record


class _Row(NamedTuple):
    number: int
    cells: Values
    after_gap: bool  # Whether the row before is blank.

    @property
    def texts(self) -> list[str]:
        return list(map(_text, self.cells))


def read_table(numbered_rows: Iterable[tuple[int, Values]], name: str, header: bool | int | None) -> Documents:
    """The rows between the headings and any footers. If `header` is False, all rows that aren't blank."""
    rows = dropwhile(lambda row: row.number < (header or 0), _filled(numbered_rows))
    top = list(islice(rows, _SAMPLE))
    if type(header) is int and (not top or top[0].number != header):
        raise SubtopicError(f"{name}: row {header} is blank, so it can't be the header")
    if not top:
        return Documents([])
    notes: list[str] = []
    headings, body = ([], top) if header is False else _split_off_headings(top, header, notes)
    names = column_names([row.texts for row in headings]) if headings else [""] * max(len(row.cells) for row in body)
    kept, last, short = _compact(_fitted(chain(body, rows), headings, names, name), extent(names) if headings else 0)
    if header is not False and (footers := count_footers([row.texts for row in last], [row.after_gap for row in last])):
        del kept[-footers:]
        short = [number for number in short if number < last[-footers].number]
        notes.append(f"skipped the totals or notes from row {last[-footers].number} on, {_quoted(last[-footers])}")
    if short:
        notes.append(f"too few cells in {first_of(short, 'row')}; a line break outside double quotes splits a row")
    # Spreadsheets save unused columns too.
    used = [index for index, each in enumerate(names) if each or any(_text(*row[index : index + 1]) for row in kept)]
    if len(used) < len(names):
        kept = [tuple(row[index] for index in used if index < len(row)) for row in kept]
    table = Table(distinct_names(names[index] for index in used), kept)
    return Documents(table, warnings=tuple(f"{name}: {note}" for note in notes))


def _filled(numbered_rows: Iterable[tuple[int, Values]]) -> Iterator[_Row]:
    after_gap = False
    for number, cells in numbered_rows:
        if filled := any(map(_text, cells)):
            yield _Row(number, cells, after_gap)
        after_gap = not filled


def _split_off_headings(top: list[_Row], header: bool | int | None, notes: list[str]) -> tuple[list[_Row], list[_Row]]:
    """The heading rows, and the rows below them. What was skipped or guessed is added to `notes`."""
    is_placed = type(header) is int
    start = 0 if is_placed else find_start([row.texts for row in top], [row.after_gap for row in top])
    if start:
        notes.append(f"skipped what is above row {top[start].number}, from {_quoted(top[0])}")
    rows = top[start:]
    first, *below = texts = [row.texts for row in rows]
    is_header, is_sure = judge_header(first, below) if header is None else (True, True)
    count = int(is_header)
    while 0 < count < min(_MOST_HEADINGS, len(rows)):
        documents = [row for row in texts[_MOST_HEADINGS:] or texts[count + 1 :][-1:] if row not in texts[: count + 1]]
        if not is_further_heading(texts[count], first, documents):
            break
        notes.append(f"took row {rows[count].number}, {_quoted(rows[count])}, for further headings")
        count += 1
    if not is_sure and count < 2:
        guess, remedy = ("the header", _NO_HEADER) if is_header else ("a document", _HEADER)
        notes.append(f"guessed that row {rows[0].number}, {_quoted(rows[0])}, is {guess}; {remedy}")
    return rows[:count], rows[count:]


def _fitted(rows: Iterable[_Row], headings: list[_Row], names: list[str], name: str) -> Iterator[_Row]:
    """The rows that aren't repeats of the headings, none wider than the table."""
    width = len(names)
    # In a lone column, what equals a guessed heading may be a common answer.
    repeats = [row.cells for row in headings if width > 1 or is_usual_name(names[0])]
    # Scopus writes a cell for each paragraph of a funding text, but not always a heading for each.
    funding = names.index("Funding Text 1") if "Funding Text 1" in names else None
    for row in rows:
        if len(row.cells) > width and funding is not None:
            end = funding + len(row.cells) - width + 1
            paragraphs = "\n\n".join(filter(None, row.texts[funding:end]))
            row = row._replace(cells=[*row.cells[:funding], paragraphs, *row.cells[end:]])
        elif len(row.cells) > width:
            if extent(row.texts) > width:
                raise SubtopicError(
                    f"{name}, row {row.number}: {extent(row.texts)} cells in a table of {width} columns; "
                    "put double quotes around a text that holds the separator"
                )
            row = row._replace(cells=row.cells[:width])
        if row.cells not in repeats:
            yield row


def _compact(rows: Iterable[_Row], width: int) -> tuple[list[tuple[Any, ...]], deque[_Row], list[int]]:
    """The cells of all rows, the last few rows, and the numbers of those with fewer cells than `width`."""
    kept: list[tuple[Any, ...]] = []
    last: deque[_Row] = deque(maxlen=_SAMPLE)
    short = []
    remembered: dict[str, str] = {}  # Statuses, dates and the like come again and again, and are held once.
    for row in rows:
        kept.append(tuple([remembered.setdefault(cell, cell) if type(cell) is str else cell for cell in row.cells]))
        last.append(row)
        if len(row.cells) < width:
            short.append(row.number)
        check_count(len(kept))
        if len(remembered) > _REMEMBERED_CELLS:
            remembered.clear()
    return kept, last, short


def _text(cell: Any = None) -> str:
    return "" if cell is None else str(cell).strip()


def _quoted(row: _Row) -> str:
    text = ", ".join(filter(None, row.texts))
    return repr(text if len(text) <= 40 else f"{text[:39]}…")
