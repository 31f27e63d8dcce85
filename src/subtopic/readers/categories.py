"""Files of categories: an outline or a plain list, a table, or JSON."""

import os
import re
from pathlib import Path
from typing import Any

from subtopic.base.categories import Category, checked_categories
from subtopic.base.errors import SubtopicError
from subtopic.base.names import PATH_MARK, name_key
from subtopic.base.records import text_at
from subtopic.readers import Hints, parse_json, read_bytes
from subtopic.readers.decoding import Content
from subtopic.readers.delimited import TABLE_EXTENSIONS
from subtopic.readers.streams import file_bytes, reading

_MOST_BYTES = 50_000_000
_PACKED_TABLES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1")
_NAME_HEADING = re.compile(
    r"((sub)?[ _-]?(category|topic|label|theme|class|intent|code|tag)[ _]?)?(name)?s?|categories"
)
_EXAMPLE_HEADING = re.compile(r"(example|description|definition|sample|text|keyword|quote)s?([ _]?(\d+|text))?")
_COMMENT = re.compile(r"#(\s|$)")
_BULLET = re.compile(r"^[-*•]\s+")


def read_categories(path: str | os.PathLike[str]) -> dict[str, list[Any]]:
    """The categories in a file, as `cluster` takes them.

    It is a list with a name on each line, an outline as `--format categories` writes it, JSON, or a table with a column
    of names and any of examples.
    """
    with reading(os.fspath(path)):
        return categories_in(file_bytes(Path(path)), os.fspath(path))


def categories_in(data: bytes, name: str) -> dict[str, list[Any]]:
    if len(data) > _MOST_BYTES:
        raise SubtopicError(f"{name} is past the limit of {_MOST_BYTES // 10**6} MB for categories")
    content = Content(data, name)
    if data.startswith(_PACKED_TABLES) or content.extension in TABLE_EXTENSIONS:
        given = _from_table(content)
    elif content.extension == ".json":
        given = parse_json(data, name)
    else:
        given = _from_table(content) if _is_tabbed_table(content) else _from_outline(content)
    try:
        return as_mapping(checked_categories(given))
    except SubtopicError as error:
        raise type(error)(f"{name}: {error}") from None


def as_mapping(categories: tuple[Category, ...]) -> dict[str, list[Any]]:
    return {each.name: [*each.examples, *[as_mapping(each.children)] * bool(each.children)] for each in categories}


def _is_tabbed_table(content: Content) -> bool:
    return bool(content.data.strip()) and "\t" in content.head.partition("\n")[0].strip()


def _from_outline(content: Content) -> list[Any]:
    """A line belongs to the last name that is indented less. Examples may also stand flush below their name."""
    top: list[Any] = []
    open_ones = [(-1, top)]  # The indentation and the content of each category on the way to the line.
    flush = -1  # The indentation of the last name, until an example has another.
    for number, line in content.numbered_lines() if content.data.strip() else ():
        text, indentation = line.strip(), len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip())
        above = [each for each in open_ones if each[0] < indentation]
        if text.startswith(">"):
            if len(open_ones) == 1:
                raise SubtopicError(f"{content.name}, line {number}: this example has no category above it")
            flush = flush if indentation == flush else -1
            (above if flush < 0 and len(above) > 1 else open_ones)[-1][1].append(text[1:])
        elif not _COMMENT.match(text):
            inner: list[Any] = []
            above[-1][1].append({_BULLET.sub("", text).removeprefix("\\"): inner})
            open_ones, flush = [*above, (indentation, inner)], indentation
    return top


def _from_table(content: Content) -> list[Any]:
    """Several rows may give one name, each with more examples. A row without a name goes on from the one above it."""
    table = read_bytes(content.data, content.name, limit=_MOST_BYTES, hints=Hints(header=False))
    columns = list(dict.fromkeys(column for record in table for column in record))
    rows = [[text_at(record, column).strip() for column in columns] for record in table]
    names, examples, has_header = _columns(rows[0] if rows else [""])
    found: dict[str, Any] = {}
    entries: list[Any] = []
    path: list[str] = []
    for number, row in enumerate(rows[has_header:], 1 + has_header):
        given = [part.strip() for column in names if row[column] for part in row[column].split(PATH_MARK)]
        if not (path := given if row[names[0]] else path[:1] + given if given and path else path) and any(row):
            raise SubtopicError(f"{content.name}, row {number}: a category's name can't be blank")
        inner = entries
        for depth, name in enumerate(path, 1):
            key = "\n".join(path[:depth])
            # Where there are no examples to add, a second row with a name is a slip, and is reported as one.
            if key not in found or (not examples and depth == len(path) and given):
                inner.append({name: (fresh := list[Any]())})
                found[key] = fresh
            inner = found[key]
        inner += [line for column in examples for line in row[column].splitlines() if path]
    return entries


def _columns(first: list[str]) -> tuple[list[int], list[int], bool]:
    """The columns of names, from the top level down; those of examples; and whether the first row is their header."""
    headings = [name_key(cell) for cell in first]
    names = [at for at, heading in enumerate(headings) if heading and _NAME_HEADING.fullmatch(heading)]
    examples = [at for at, heading in enumerate(headings) if _EXAMPLE_HEADING.fullmatch(heading)]
    has_header, others = bool(names or examples), [at for at in range(len(first)) if at not in examples]
    below = [at for at in names if headings[at].startswith("sub")]
    # Of a code and a name, or a topic and a category, the name and the category are meant.
    tops = sorted(
        set(names) - set(below), key=lambda at: ("name" not in headings[at], "categor" not in headings[at], at)
    )
    names = [*(tops or others or [0])[:1], *below[:1]]
    return names, examples or [at for at in others if at not in names and at not in tops], has_header
