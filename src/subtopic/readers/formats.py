"""Recognising a file's format. Its content decides, and its extension only settles doubts."""

import re
from collections.abc import Callable
from dataclasses import replace

from subtopic.base.documents import Documents
from subtopic.base.errors import SubtopicError
from subtopic.base.field_names import is_usual_name
from subtopic.readers import foreign
from subtopic.readers.decoding import Content
from subtopic.readers.delimited import TABLE_EXTENSIONS, read_text
from subtopic.readers.json_files import LINES_EXTENSIONS, read_json
from subtopic.readers.tagged import find_style, read_tagged
from subtopic.readers.xml_files import read_xml

_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_PARQUET = b"PAR1\x15"
_JSON = re.compile(r'\{\s*(?:"[^\n]*?"\s*:|\}\s*\Z)|\[\s*(?:\{\s*["}]|\[\s*["{]|"[^\n]*?"\s*[,\]]|\]\s*\Z)')
_WRAPPINGS = (
    re.compile(r"```\w*\r?\n(.*)\n```", re.DOTALL),  # As copied from a chat or a Markdown page.
    re.compile(r'(?:\w+ )?[\w.$]+ ?[=(]\s*((?=[\[\s]*\{\s*"|\[\s*\]).*[\]}])\)?;?', re.DOTALL),  # JSON in a script.
)
_WRAPPED = re.compile(r"```|(?:\w+ )?[\w.$]+ ?[=(]\s*[\[{]")
_XML = re.compile(r"<(?:\?xml|!DOCTYPE|(?:searchresult|rss|feed|rdf:RDF|PubmedArticleSet|eSearchResult|response)\b)")
_BIBTEX = re.compile(r"^\s?@\w+ ?[{(][^\n=]{0,200},\s*[\w-]+\s*=", re.MULTILINE)
# Read as lines of text, a broken file of these kinds would give topics that mean nothing.
_PROMISED = {
    ".ris": "RIS",
    ".nbib": "MEDLINE",
    ".enw": "EndNote's tagged format",
    ".ciw": "a Web of Science export",
    ".parquet": "Parquet",
    **dict.fromkeys((".xml", ".rss", ".atom"), "XML"),
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".ods"), "a workbook"),
}
EXPORT_EXTENSIONS = (*_PROMISED, *TABLE_EXTENSIONS, *LINES_EXTENSIONS, ".json", ".bib", ".xls")


def read_content(content: Content, limit: int) -> Documents:
    foreign.refuse_known(content)
    if content.data.startswith(_WORKBOOK):
        from subtopic.readers.spreadsheets import read_workbook

        documents = read_workbook(content, limit)
    elif content.hints.sheet is not None:
        raise SubtopicError(f"{content.name} is not a workbook, so it has no sheets")
    elif content.data.startswith(_PARQUET):
        from subtopic.readers.parquet import read_parquet

        documents = read_parquet(content, limit)
    else:
        documents = _read_as_text(content)
    if not documents and not documents.warnings:
        return replace(documents, warnings=(f"{content.name} holds no documents",))
    return documents


def is_export(content: Content) -> bool:
    """Whether a text file plainly holds many records, and isn't one document."""
    if not content.is_text:
        return False
    first = content.head.partition("\n")[0]
    return bool(_structured_reader(content) or ("\t" in first and _is_table(first)) or foreign.field_labels(content))


def _read_as_text(content: Content) -> Documents:
    if not content.head:
        return Documents([], warnings=(f"{content.name} is empty",))
    inner = _unwrapped(content)
    documents = (_structured_reader(inner) or _read_unstructured)(inner)
    warnings = (*content.damage(), *documents.warnings)
    return replace(documents, warnings=warnings, encoding=content.unusual_encoding)


def _unwrapped(content: Content) -> Content:
    for wrapping in _WRAPPINGS if _WRAPPED.match(content.head) else ():
        if found := wrapping.fullmatch(content.text().strip()):
            return Content(found[1].encode(), content.name, replace(content.hints, encoding="utf-8"))
    return content


def _structured_reader(content: Content) -> Callable[[Content], Documents] | None:
    head, extension = content.head, content.extension
    if _JSON.match(head) or (extension in (".json", *LINES_EXTENSIONS) and not _is_table(head)):
        return read_json
    if _XML.match(head) or (head.startswith("<") and extension not in (".txt", *TABLE_EXTENSIONS) and _closes(content)):
        return read_xml
    if style := find_style(content):
        return lambda content: read_tagged(content, style)
    if extension == ".bib" or (extension not in TABLE_EXTENSIONS and _BIBTEX.search(head[:5000])):
        from subtopic.readers.bibtex import read_bibtex

        return read_bibtex
    return None


def _read_unstructured(content: Content) -> Documents:
    if (promised := _PROMISED.get(content.extension)) and not _is_table(content.head):
        raise SubtopicError(f"{content.name} is not {promised}, as its name says; it starts {content.head[:40]!r}")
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
