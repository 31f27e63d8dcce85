"""CSV and its relatives, and plain text with a document on each line."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from subtopic.base.documents import Documents, check_count
from subtopic.base.errors import SubtopicError
from subtopic.base.layout import PLAIN_TEXT, Layout, is_usual_name
from subtopic.base.limits import MAX_INPUT_BYTES
from subtopic.readers.decoding import Content
from subtopic.readers.table import Table, read_table
from subtopic.readers.table_parts import Row

TABLE_EXTENSIONS = (".csv", ".tsv", ".tab", ".psv")
_SEPARATORS = "\t,;|"
_NO_SEPARATOR = "\x1f"  # For a lone column, whose commas are text.
_EXCEL_HINT = re.compile(r'"?sep=([^"\n])"?\W*\n', re.IGNORECASE)
_TOP = 200

# The module's own limit, 128 KB, is far below ours for a document.
csv.field_size_limit(MAX_INPUT_BYTES)


class _QuotingError(SubtopicError):
    pass


def read_text(content: Content) -> Documents:
    """A table if the text is one, else its lines."""
    hint = _EXCEL_HINT.match(content.head)
    separator = hint[1] if hint else _find_separator(content)
    if separator is None and content.extension not in TABLE_EXTENSIONS:
        return _read_lines(content)
    try:
        return read_table(_rows(content, separator or _NO_SEPARATOR, skip=bool(hint)), content.name)
    except _QuotingError:
        if separator not in (None, "\t"):
            raise
    # Databases write tab-separated text with no quoting at all, so that a quotation mark in it is text.
    lines = enumerate(content.lines(), 1)
    return read_table(((n, line.rstrip("\n").split(separator or _NO_SEPARATOR)) for n, line in lines), content.name)


def _read_lines(content: Content) -> Documents:
    rows = []
    for line in filter(None, map(str.strip, content.lines())):
        rows.append((line,))
        check_count(len(rows))
    return Documents(Table([PLAIN_TEXT], rows), layout=Layout((PLAIN_TEXT,)))


def _rows(content: Content, separator: str, *, skip: bool) -> Iterator[tuple[int, Row]]:
    spaced = content.head.count(f'{separator} "') > content.head.count(f'{separator}"')
    reader = csv.reader(content.lines(), delimiter=separator, skipinitialspace=spaced, strict=True)
    line = 1
    try:
        for row in reader:
            if not (skip and _EXCEL_HINT.match(separator.join(row) + "\n")):
                yield line, row
            line = reader.line_num + 1
    except csv.Error:
        raise _QuotingError(
            f'{content.name}, line {line}: a quoted cell doesn\'t end properly; write a quotation mark inside one as ""'
        ) from None


def _find_separator(content: Content) -> str | None:
    """The separator that gives the most rows the same number of cells, if the text is a table at all."""
    declared = content.extension in TABLE_EXTENSIONS
    fits = {separator: _fit(content.head, separator, declared) for separator in _SEPARATORS}
    best = max(fits, key=lambda separator: fits[separator])
    return best if fits[best][0] else None


def _fit(head: str, separator: str, declared: bool) -> tuple[float, bool, int]:
    """How well a separator fits: 0 if it doesn't, and higher is better."""
    rows = list(islice(filter(None, csv.reader(io.StringIO(head), delimiter=separator)), _TOP))
    split = [row for row in rows if len(row) > 1]
    if not split:
        return 0, False, 0
    width, count = Counter(map(len, split)).most_common(1)[0]
    header = next(row for row in split if len(row) == width)
    named = any(is_usual_name(cell) for cell in {*split[0], *header} if len(cell) < 30)
    share = count / len(rows)
    # In sentences a comma has a space after it.
    punctuation = separator != "\t" and 2 * sum(row[1].startswith(" ") for row in split) > len(split)
    if named:
        fits = (declared and rows[0] is split[0]) or share >= 0.5
    elif declared:
        fits = rows[0] is header if punctuation else (rows[0] is split[0] or share >= 0.5)
        fits = fits and (not punctuation or share >= 0.9)
    else:
        fits = not punctuation and share >= 0.9 and len(rows) > 2 and not any(row[0] == "" for row in split[1:])
    return fits * (share + named), not punctuation, width
