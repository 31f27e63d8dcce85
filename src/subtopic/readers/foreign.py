"""Refusing, with advice, the formats that aren't read. Taken for lines of text, they would give senseless topics."""

import re
from collections import Counter, defaultdict
from itertools import groupby, pairwise

from subtopic.base.errors import SubtopicError
from subtopic.base.field_names import is_usual_name, suggests_title
from subtopic.readers.decoding import Content

_ENOUGH = 20_000  # Characters that show the format.
_AS_TEXT = "save it as plain text, with a document on each line"
_AS_TABLE = "export its records as CSV or JSON"
_AS_LINES = "If each line is a document, say --no-header (header=False)"
_UNPACK = "unpack it and read what it holds"
_NO_TEXT = "it holds no list of documents"
# A part of the media type, or the extension of an old Office file, with what the file is and what to do.
_BINARY = {
    r"wordprocessing|opendocument\.text|\.doc$": ("a word processor's document", _AS_TEXT),
    r"presentation|\.ppt$": ("a presentation", _AS_TEXT),
    r"\.msg$": ("an Outlook message", "export the messages as CSV"),
    r"pdf": ("a PDF", _AS_TEXT),
    r"epub": ("an e-book", _AS_TEXT),
    r"\.numbers$": ("a Numbers file", "export it to Excel or CSV"),
    r"/zip (?!\.xls|\.ods)|7z|[./-][rt]ar |bzip2|x-xz|zstd": ("an archive", _UNPACK),
    r"sqlite": ("an SQLite database", _AS_TABLE),
    r"arrow": ("an Arrow file", "save it as Parquet"),
    r"^(?:image|audio|video)/": ("a picture or a recording", _NO_TEXT),
}
# How a text starts.
_OPENINGS = {
    r"(?i:(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)\b)": ("a web page", "copy its table into a spreadsheet"),
    r"(?:<[?!][^>]*>\s*)*<svg\b": ("an SVG drawing", _NO_TEXT),
    r"<\?xml[^>]*>\s*<\?mso-application": ("in Office's old XML format", "save it as .xlsx or as plain text"),
    r"\{\\rtf": ("an RTF document", _AS_TEXT),
    r"(?:%.*\n)*\\documentclass": ("a LaTeX document", _AS_TEXT),
    r"From \S+ .*\d\d:\d\d.*\n[\w-]+: |(?:Return-Path|Received|Delivered-To|MIME-Version): ": ("e-mail", _AS_TABLE),
    r"1[.:] (?s:.*?)\sPMID:\s\d": ("PubMed's text for reading", "save the results in the PubMed format"),
    r"BEGIN:V(?:CARD|CALENDAR)": ("a calendar or an address book", _AS_TABLE),
    r"WEBVTT|\d+\n[\d:,]+ --> ": ("a subtitle file", _AS_TEXT),
    r"(?:(?:--|/\*).*\n+|\n)*+(?:(?:CREATE|DROP) TABLE|INSERT INTO|SET \w+ ?=|BEGIN TRANSACTION).*[;(S]\n": (
        "SQL",
        _AS_TABLE,
    ),
    r"\[?\s*\{\s*(?:'[^\n']+'|\w+): ": ("Python or JavaScript data", "save it as JSON, with names in double quotes"),
}
_EXTENSIONS = {
    r"\.ya?ml": "YAML",
    r"\.(?:toml|ini|cfg|properties)": "a settings file",
    r"\.sql": "SQL",
    r"\.(?:eml|mbox)": "e-mail",
    r"\.(?:ttl|nt|n3)": "RDF",
    r"\.(?:mrk|mrc)": "MARC",
    r"\.arff": "ARFF",
    r"\.pot?": "a translation catalogue",
}
_BRACKET_LINE = re.compile(r"^[ \t]*[\]})]+[,;]?$|[\[{]$", re.MULTILINE)
# What starts a field: "Title:", "- text:", "body =", a tag such as "T1", or a line such as "ABSTRACT" or "RECORD 1".
_LABEL = re.compile(
    r"^[ \t-]*([^\W\d][\w .()/-]{0,30}?) ?[:=](?=\s)|^([%A-Z][A-Z\d]{1,3})(?=[ \t])|^([A-Z][A-Z ]{2,30}?)[ \d]*$"
    r"|^(\w[\w ]{0,30})(?=\n[ \t]+\S)",
    re.MULTILINE,
)


def refuse_known(content: Content) -> None:
    if content.is_text and not content.data.startswith((b"PK\x03\x04", b"%PDF-")):
        found = (kind for opening, kind in _OPENINGS.items() if re.match(opening, content.head[:_ENOUGH]))
    else:
        found = (kind for mark, kind in _BINARY.items() if re.search(mark, f"{content.media_type} {content.extension}"))
    for what, advice in found:
        raise SubtopicError(f"{content.name} is {what}, which can't be read; {advice}")


def refuse_records(content: Content) -> None:
    """Refuses a text whose lines are the fields of records, in whatever format."""
    for extension, what in _EXTENSIONS.items():
        if re.fullmatch(extension, content.extension):
            raise SubtopicError(f"{content.name} is {what}, which can't be read; {_AS_TABLE}")
    start = content.head[:_ENOUGH]
    if 5 * len(_BRACKET_LINE.findall(start)) > max(start.count("\n"), 10):
        raise SubtopicError(f"{content.name} is code or nested data, which can't be read; {_AS_TABLE}. {_AS_LINES}")
    if labels := field_labels(content):
        raise SubtopicError(
            f"{content.name} holds records with the fields {', '.join(labels):.80}, in a format that can't be read; "
            f"export them as CSV, RIS or JSON. {_AS_LINES}"
        )


def field_labels(content: Content) -> list[str]:
    """The labels that start lines, if they keep coming round in one order. Speakers and categories don't."""
    start = content.head[:_ENOUGH]
    found = ["".join(groups) for groups in _LABEL.findall(start)]
    counts = Counter(found)
    labels = [label for label, _ in groupby(found) if counts[label] > 1]
    if not labels or 5 * len(labels) < len(re.findall(r"\S.*", start)):
        return []
    successors: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for label, following in pairwise(labels):
        successors[label][following] += 1
    regular = sum(max(each.values()) for each in successors.values()) / max(len(labels) - 1, 1)
    fields = list(dict.fromkeys(labels))
    if any(is_usual_name(label) or suggests_title(label) for label in fields):
        return fields if len(fields) > 1 and regular >= 0.6 else []
    return fields if len(fields) > 3 and len(labels) >= 3 * len(fields) and regular >= 0.9 else []
