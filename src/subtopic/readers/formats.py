"""Recognising a file's format. Its content decides, and its extension only settles doubts."""

import re

from subtopic.base.documents import Documents
from subtopic.base.errors import SubtopicError
from subtopic.base.layout import is_usual_name
from subtopic.readers.decoding import Content
from subtopic.readers.delimited import TABLE_EXTENSIONS, read_text
from subtopic.readers.json_files import LINES_EXTENSIONS, read_json
from subtopic.readers.tagged import find_style, read_tagged
from subtopic.readers.xml_files import read_xml

_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON = re.compile(r'\{\s*(?:"[^\n]*?"\s*:|\}\s*\Z)|\[\s*(?:\{\s*["}]|\[\s*"|"[^\n]*?"\s*[,\]]|\]\s*\Z)')
_FENCED = re.compile(r"```\w*\n(.*)\n```", re.DOTALL)  # As copied from a chat or a Markdown page.
_HTML = re.compile(r"(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)\b", re.IGNORECASE)
_XML = re.compile(r"<(?:\?xml|!DOCTYPE|(?:searchresult|rss|feed|rdf:RDF|PubmedArticleSet|eSearchResult|response)\b)")
_BIBTEX = re.compile(r"^\s?@\w+ ?[{(][^\n=]{0,200},\s*[\w-]+\s*=", re.MULTILINE)
# Read as lines of text, a broken file of these kinds would give topics that mean nothing.
_PROMISED = {
    ".ris": "RIS",
    ".nbib": "MEDLINE",
    ".xml": "XML",
    ".rss": "XML",
    ".atom": "XML",
    ".xlsx": "a workbook",
    ".ods": "a workbook",
}


def read_content(content: Content, limit: int, sheet: str | None) -> Documents:
    if content.data.startswith(_WORKBOOK):
        from subtopic.readers.spreadsheets import read_workbook

        return read_workbook(content, limit, sheet)
    if sheet is not None:
        raise SubtopicError(f"{content.name} is not a workbook, so it has no sheets")
    if content.head.startswith("```") and (fenced := _FENCED.fullmatch(content.text().strip())):
        content = Content(fenced[1].encode(), content.name)
    return _read_as_text(content)


def _read_as_text(content: Content) -> Documents:
    head, extension = content.head, content.extension
    if not head:
        return Documents([], warnings=(f"{content.name} is empty",))
    if _HTML.match(head):
        raise SubtopicError(f"{content.name} is a web page, not a list of documents")
    if _JSON.match(head) or (extension in (".json", *LINES_EXTENSIONS) and not _is_table(head)):
        return read_json(content)
    if _XML.match(head) or (head.startswith("<") and extension not in (".txt", *TABLE_EXTENSIONS) and _closes(content)):
        return read_xml(content)
    if style := find_style(content):
        return read_tagged(content, style)
    if extension == ".bib" or (extension not in TABLE_EXTENSIONS and _BIBTEX.search(head[:5000])):
        from subtopic.readers.bibtex import read_bibtex

        return read_bibtex(content)
    if extension in _PROMISED and not _is_table(head):
        raise SubtopicError(f"{content.name} is not {_PROMISED[extension]}, as its name says; it starts {head[:40]!r}")
    return read_text(content)


def _is_table(head: str) -> bool:
    """Whether the first line is a header, whatever the file's name says."""
    return not head.startswith(("{", "[", "<", '"')) and any(
        map(is_usual_name, re.split("[,;\t]", head.partition("\n")[0])[:200])
    )


def _closes(content: Content) -> bool:
    """Whether the opening tag is a root, and not markup at the start of the first of many lines."""
    tag = re.match(r"<([\w:.-]+)", content.head)
    return content.extension in _PROMISED or bool(
        tag and content.head.count(f"</{tag[1]}>") <= 1 and content.text().rstrip().endswith(f"</{tag[1]}>")
    )
