"""BibTeX and BibLaTeX."""

import logging
import re
from contextlib import suppress
from typing import Any

from bibtexparser.entrypoint import parse_string
from bibtexparser.library import Library
from bibtexparser.middlewares import RemoveEnclosingMiddleware
from bibtexparser.model import Entry, ParsingFailedBlock
from pylatexenc.latex2text import LatexNodes2Text

from subtopic.base.documents import Documents, as_records
from subtopic.base.errors import SubtopicError
from subtopic.readers.decoding import Content
from subtopic.readers.json_text import too_deep
from subtopic.readers.replies.page import PAPER
from subtopic.readers.tagged import doi_url

# Without a handler, their remarks would be printed.
for _library in ("bibtexparser", "pylatexenc"):
    logging.getLogger(_library).addHandler(logging.NullHandler())

_LATEX = LatexNodes2Text()
_PROSE = ("title", "abstract", "author", "journal", "booktitle", "keywords")
# Exports leave these unescaped, and to LaTeX "50% of cases" ends at the sign.
_BARE_SIGN = re.compile(r"(?<!\\)(?:[%&#]|\$(?=\d[\d.,]*(?:\s|$)))")


def read_bibtex(content: Content) -> Documents:
    entries = []
    for block in parse_string(content.text()).blocks:
        if isinstance(block, ParsingFailedBlock):
            # A repeated key or field, as in every Scopus export, takes nothing away from the entry.
            if block.ignore_error_block is None:
                raise SubtopicError(f"{content.name}, line {(block.start_line or 0) + 1}: broken BibTeX entry")
            library = Library([block.ignore_error_block])
            entries += RemoveEnclosingMiddleware().transform(library).entries
        elif isinstance(block, Entry):
            entries.append(block)
    try:
        return Documents(as_records(map(_record, entries)), layout=PAPER)
    except RecursionError:
        raise too_deep(content.name) from None


def _record(entry: Entry) -> dict[str, Any]:
    fields = {field.key.lower(): " ".join(str(field.value).split()) for field in entry.fields}
    fields |= {name: _without_latex(fields[name]) for name in _PROSE if name in fields}
    link = fields.get("url") or doi_url(fields.get("doi", ""))
    return {"key": entry.key, "entry_type": entry.entry_type, "title": "", "abstract": ""} | fields | {"url": link}


def _without_latex(text: str) -> str:
    if "\\" in text:
        # The converter fails in many ways on a macro that lacks its arguments. The words are still worth having.
        with suppress(LookupError, AttributeError, TypeError, ValueError):
            return " ".join(_LATEX.latex_to_text(_BARE_SIGN.sub(r"\\\g<0>", text)).split())
    return text.replace("{", "").replace("}", "")
