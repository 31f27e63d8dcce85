"""CSV and its relatives, and plain text with a document on each line."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from subtopic.base.documents import Documents, check_count
from subtopic.base.errors import SubtopicError
from subtopic.base.field_names import is_usual_name
from subtopic.base.layout import PLAIN_TEXT, Layout
from subtopic.base.limits import MAX_INPUT_BYTES
from subtopic.readers.decoding import Content
from subtopic.readers.foreign import refuse_records
from subtopic.readers.table import Table, read_table

TABLE_EXTENSIONS = (".csv", ".tsv", ".tab", ".psv")
_SEPARATORS = "\t,;|"
_NO_SEPARATOR = "\x1f"  # For a lone column, whose commas are text.
_EXCEL_HINT = re.compile(r'"?sep=([^"\n])"?\W*\n', re.IGNORECASE)
_QUOTED = re.compile(r'"(?:[^"]|"")*+"')
_TOP = 200

# The module's own limit, 128 KB, is far below ours for a document.
csv.field_size_limit(MAX_INPUT_BYTES)


def read_text(content: Content) -> Documents:
    """A table if the text is one, else its lines."""
    hint = _EXCEL_HINT.match(content.head)
    separator = hint[1] if hint else _find_separator(content)
    header = content.hints.header
    if header is None and (separator is None or content.extension not in TABLE_EXTENSIONS):
        refuse_records(content)
    if separator == "\t" and len({line.count("\t") for _, line in content.numbered_lines()}) == 1:
        # Databases write tab-separated text with no quoting at all, so that a quotation mark in it is text.
        rows = _split_lines(content, separator)
    elif separator or content.extension in TABLE_EXTENSIONS:
        rows = _rows(content, separator or _NO_SEPARATOR, skip=bool(hint))
    elif header:
        rows = _split_lines(content, _NO_SEPARATOR)
    else:
        return _read_lines(content)
    return read_table(rows, content.name, header)


def _read_lines(content: Content) -> Documents:
    rows = []
    for line in filter(None, map(str.strip, content.lines())):
        rows.append((line,))
        check_count(len(rows))
    return Documents(Table([PLAIN_TEXT], rows), layout=Layout((PLAIN_TEXT,)))


def _split_lines(content: Content, separator: str) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(content.lines(), 1):
        cells = line.rstrip("\r\n").split(separator)
        yield number, [cell[1:-1].replace('""', '"') if _QUOTED.fullmatch(cell) else cell for cell in cells]


def _rows(content: Content, separator: str, *, skip: bool) -> Iterator[tuple[int, list[str]]]:
    spaced = content.head.count(f'{separator} "') > content.head.count(f'{separator}"')
    latest = [""]  # The line that the reader took last.
    lines = (latest[0] for latest[0] in content.lines())
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=spaced, strict=True)
    number, width = 1, 1
    while True:
        try:
            row = next(reader, None)
        except csv.Error:
            row = _split_loosely(latest[0].rstrip("\r\n"), separator) if reader.line_num == number else []
            if len(row) != width:
                raise SubtopicError(
                    f"{content.name}, line {number}: a quoted cell doesn't end properly; "
                    'write a quotation mark inside one as ""'
                ) from None
        if row is None:
            return
        if not (skip and _EXCEL_HINT.match(separator.join(row) + "\n")):
            yield number, row
        number, width = reader.line_num + 1, len(row) or width


def _split_loosely(line: str, separator: str) -> list[str]:
    """The cells of a line whose inner quotation marks aren't doubled, or none if it leaves a quotation open."""
    mark = re.escape(separator)
    # A quotation mark ends a cell only before a separator, and one with a space and a word after it is punctuation.
    cells = re.findall(rf'(?:^|{mark})(?: ?"(.*?)"(?={mark}(?! [^"])|$)|([^{mark}]*))', line)
    if any(bare.startswith('"') and bare.count('"') % 2 for _, bare in cells):
        return []
    return [bare or re.sub(r'[\\"]"', '"', quoted) for quoted, bare in cells]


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
    later = [cell for row in split for cell in row[1:]]
    punctuation = separator != "\t" and 2 * sum(cell.startswith(" ") for cell in later) > len(later)
    if named:
        fits = (declared and rows[0] is split[0]) or share >= 0.5
    elif declared:
        fits = rows[0] is header if punctuation else (rows[0] is split[0] or share >= 0.5)
        fits = fits and (not punctuation or share >= 0.9)
    else:
        fits = not punctuation and share >= 0.9 and len(rows) > 2 and not any(row[0] == "" for row in split[1:])
    return fits * (share + named), not punctuation, width
