"""BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import zip_longest
from typing import Any

from bibtexparser.entrypoint import parse_string
from bibtexparser.library import Library
from bibtexparser.middlewares import RemoveEnclosingMiddleware
from bibtexparser.model import Block, Entry, ImplicitComment, ParsingFailedBlock
from pylatexenc.latex2text import LatexNodes2Text

from subtopic.base.documents import Documents, check_count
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
_ENTRY = re.compile(r"@(?!(?i:string|comment|preamble))(\w+) ?[{(]\s*([^\s,]*)")
_FIELD = re.compile(r'(?:^[ \t]*|, *)([a-zA-Z][\w-]*)[ \t]*=[ \t]*(?=[{"]|\w+,?\s*$)', re.MULTILINE)
# Exports leave these unescaped, and to LaTeX "50% of cases" ends at the sign.
_BARE_SIGN = re.compile(r"(?<!\\)(?:[%&#]|\$(?=\d[\d.,]*(?:\s|$)))")


def read_bibtex(content: Content) -> Documents:
    blocks = parse_string(content.text()).blocks
    records, mended = [], []
    try:
        for block, following in zip_longest(blocks, blocks[1:]):
            # After one closing brace too many, the rest of an entry is taken for a comment.
            rest = following.comment if isinstance(following, ImplicitComment) else ""
            entry = _entry(block)
            if entry and not _FIELD.search(rest):
                records.append(_record(entry.entry_type, entry.key, ((each.key, each.value) for each in entry.fields)))
            elif (entry or isinstance(block, ParsingFailedBlock)) and (start := _ENTRY.match(block.raw or "")):
                records.append(_record(start[1].lower(), start[2], _fields_by_line(f"{block.raw}\n{rest}")))
                mended.append(f"{start[2]} (line {(block.start_line or 0) + 1})")
            check_count(len(records))
    except RecursionError:
        raise too_deep(content.name) from None
    if not records:
        raise SubtopicError(f"{content.name} holds no BibTeX entries; it starts {content.head[:40]!r}")
    note = f"{content.name}: read broken BibTeX entries as well as they could be: {', '.join(mended):.200}"
    return Documents(records, layout=PAPER, warnings=(note,) if mended else ())


def _entry(block: Block) -> Entry | None:
    # A repeated key or field, as in every Scopus export, takes nothing away from the entry.
    if isinstance(block, ParsingFailedBlock) and block.ignore_error_block:
        block = RemoveEnclosingMiddleware().transform(Library([block.ignore_error_block])).blocks[0]
    return block if isinstance(block, Entry) else None


def _fields_by_line(entry: str) -> Iterator[tuple[str, str]]:
    """The fields of an entry whose braces don't match: each runs up to the start of the next."""
    _, *pieces = _FIELD.split(entry)
    return zip(pieces[::2], (value.strip(' \t\r\n,{}"') for value in pieces[1::2]), strict=True)


def _record(entry_type: str, key: str, pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    fields = {name.lower(): " ".join(str(value).split()) for name, value in pairs}
    fields |= {name: _without_latex(fields[name]) for name in _PROSE if name in fields}
    link = fields.get("url") or doi_url(fields.get("doi", ""))
    return {"key": key, "entry_type": entry_type, "title": "", "abstract": ""} | fields | {"url": link}


def _without_latex(text: str) -> str:
    if "\\" in text:
        # The converter fails in many ways on a macro that lacks its arguments. The words are still worth having.
        with suppress(LookupError, AttributeError, TypeError, ValueError):
            return " ".join(_LATEX.latex_to_text(_BARE_SIGN.sub(r"\\\g<0>", text)).split())
    return text.replace("{", "").replace("}", "")
