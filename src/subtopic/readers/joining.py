"""The documents of several files or sheets as one list."""

from collections.abc import Iterable, Mapping
from itertools import chain

from subtopic.base.documents import Documents, check_count
from subtopic.base.errors import SubtopicError
from subtopic.base.layout import Layout, find_layout
from subtopic.base.records import Record, distinct_names, text_at


def joined(parts: Mapping[str, Documents], column: str) -> Documents:
    """All the parts' records in order, each with its part's name in a further column."""
    if len(parts) == 1:
        return next(iter(parts.values()))
    check_count(sum(map(len, parts.values())))
    filled = {name: part for name, part in parts.items() if part}
    layout, copies = _common_layout(filled)
    origin = free_name(column, chain.from_iterable(filled.values()))
    records = [
        {**record, **{ours: text_at(record, theirs) for theirs, ours in copies.get(name, {}).items()}, origin: name}
        for name, part in filled.items()
        for record in part
    ]
    queries = {part.query for part in filled.values()}
    return Documents(
        records,
        query=queries.pop() if len(queries) == 1 else "",
        layout=layout,
        warnings=tuple(dict.fromkeys(warning for part in parts.values() for warning in part.warnings)),
        encoding=listed_once(part.encoding for part in parts.values()),
    )


def listed_once(names: Iterable[str | None]) -> str | None:
    return ", ".join(dict.fromkeys(filter(None, names))) or None


def free_name(name: str, records: Iterable[Record]) -> str:
    """A name for a further column that hides none of the records' own."""
    return distinct_names([*columns_of(records), name])[-1]


def columns_of(records: Iterable[Record]) -> dict[str, None]:
    return dict.fromkeys(chain.from_iterable(records))


def layout_of(part: Documents) -> Layout | None:
    """None if the part holds no text."""
    try:
        return part.layout or find_layout(part.records)
    except SubtopicError:
        return None


def _common_layout(parts: Mapping[str, Documents]) -> tuple[Layout | None, dict[str, dict[str, str]]]:
    """The layout of all, and for each part the fields to copy to the name that the largest part has for them.

    One database's `Title` is another's `TI`. Parts with the same columns need no layout: it is found from them all.
    """
    columns = {name: columns_of(part) for name, part in parts.items()}
    if len({(frozenset(columns[name]), part.layout) for name, part in parts.items()}) <= 1:
        return next((part.layout for part in parts.values()), None), {}
    layouts = {name: layout for name, part in parts.items() if (layout := layout_of(part))}
    if not layouts:
        return None, {}
    largest = max(layouts, key=lambda name: len(parts[name]))
    lead, fields, copies = layouts[largest], dict.fromkeys(layouts[largest].fields), {}
    for name, layout in layouts.items():
        copies[name] = {
            theirs: ours
            for theirs, ours in zip(_roles(layout), _roles(lead), strict=False)
            if theirs and ours and theirs != ours and theirs not in columns[largest] and ours not in columns[name]
        }
        fields |= dict.fromkeys(field for field in layout.fields if field not in copies[name])
    title = lead.title or next((layout.title for layout in layouts.values() if layout.title), None)
    return Layout(tuple(fields), title, lead.link), copies


def _roles(layout: Layout) -> list[str | None]:
    return [layout.title, layout.link, *(field for field in layout.fields if field != layout.title)]
