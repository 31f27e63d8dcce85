"""Rows of cells as records: finding the header, and holding many rows in little memory."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, overload

from subtopic.base.documents import Documents, check_count
from subtopic.base.errors import SubtopicError
from subtopic.base.records import Record, distinct_names
from subtopic.readers.table_parts import (
    Row,
    cell_text,
    describes_columns,
    extent,
    find_start,
    holds_totals,
    holds_units,
    is_blank,
    is_sure_header,
)

_TOP = 50  # Rows that the header is looked for in.
_REMEMBERED_CELLS = 100_000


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


def read_table(numbered_rows: Iterable[tuple[int, Row]], name: str) -> Documents:
    """The rows under the header, without blank rows and repeats of the header."""
    rows = ((number, row) for number, row in numbered_rows if not is_blank(row))
    top = list(islice(rows, _TOP))
    if not top:
        return Documents([])
    start, headed = find_start([row for _, row in top])
    first = top[start][1]
    width = len(first) if headed else max(len(row) for _, row in top)
    skipped = [f"what is above row {top[start][0]}"] * (start > 0)
    body = top[start + headed :]
    if headed and (further := sum(describes_columns(row, first) for _, row in body[:2])):
        skipped.append(f"the further headings up to row {body[further - 1][0]}")
        del body[:further]
    if headed and body and holds_units(body[0][1]):
        skipped.append(f"the units in row {body.pop(0)[0]}")
    kept = _compact(chain(body, rows), first if headed and is_sure_header(first) else None, width, name)
    if kept and holds_totals(kept[-1]):
        kept.pop()
        skipped.append("the totals in the last row")
    headings = [" ".join(cell_text(cell).split()) for cell in first] if headed else [""] * width
    # Spreadsheets save unused columns too.
    used = [
        index
        for index in range(width)
        if headings[index] or any(cell_text(row[index]) for row in kept if index < len(row))
    ]
    if len(used) < width:
        kept = [tuple(row[index] for index in used if index < len(row)) for row in kept]
    warnings = [f"{name}: skipped {' and '.join(skipped)}"] if skipped else []
    return Documents(Table(distinct_names(headings[index] for index in used), kept), warnings=tuple(warnings))


def _compact(rows: Iterable[tuple[int, Row]], header: Row | None, width: int, name: str) -> list[tuple[Any, ...]]:
    kept: list[tuple[Any, ...]] = []
    remembered: dict[str, str] = {}  # Statuses, dates and the like come again and again, and are held once.
    # Scopus writes a cell for each paragraph of a funding text, but not always a heading for each.
    funding = header.index("Funding Text 1") if header and "Funding Text 1" in header else None
    for number, row in rows:
        if len(row) > width and funding is not None:
            end = funding + len(row) - width + 1
            row = [*row[:funding], "\n\n".join(filter(None, map(cell_text, row[funding:end]))), *row[end:]]
        elif len(row) > width:
            if extent(row) > width:
                raise SubtopicError(
                    f"{name}, row {number}: {extent(row)} cells in a table of {width} columns; "
                    "put double quotes around a text that holds the separator"
                )
            row = row[:width]
        if row != header:
            kept.append(tuple([remembered.setdefault(cell, cell) if type(cell) is str else cell for cell in row]))
            check_count(len(kept))
        if len(remembered) > _REMEMBERED_CELLS:
            remembered.clear()
    return kept
