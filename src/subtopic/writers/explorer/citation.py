"""A paper's authors, journal and year as one line."""

import re
from collections.abc import Sequence
from itertools import chain

from subtopic.base.records import Record, values_at

# As our readers name them, and as the tables of Scopus, IEEE Xplore, Zotero and Web of Science do.
_NAMES = {
    "abstract": ("abstract", "abstract note", "ab"),
    "authors": ("authors", "author", "au"),
    "journal": ("journal", "source title", "publication title", "booktitle", "so"),
    "year": ("year", "publication year", "py"),
}
_BETWEEN_AUTHORS = re.compile(r";| and |(?<=\.), ")


def citation_columns(records: Sequence[Record]) -> dict[str, str]:
    """The column for each part. Only papers have any: a ticket's author mustn't travel in a page that is sent on."""
    keys = {key.casefold(): key for key in dict.fromkeys(chain.from_iterable(records)) if isinstance(key, str)}
    found = {part: keys[name] for part, names in _NAMES.items() for name in reversed(names) if name in keys}
    return found if "abstract" in found and "year" in found else {}


def citation(record: Record, columns: dict[str, str]) -> str:
    parts = ("authors", "journal", "year")
    authors, journal, year = ("; ".join(values_at(record, columns[part])) if part in columns else "" for part in parts)
    first, *others = _BETWEEN_AUTHORS.split(authors, maxsplit=1)
    return " · ".join(filter(None, (f"{first.strip()} et al." if others else first, journal, year)))
