"""What can't be read is named, and never clustered as lines."""

import io
import zipfile

import pytest
from reading import SAID, loaded, said

from subtopic import SubtopicError


def archive(*parts):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as file:
        for part in parts:
            file.writestr(part, "<a/>")
    return saved.getvalue()


def each(template):
    return "".join(template.format(n=n, text=text) for n, text in enumerate(SAID, 1))


FOREIGN = {
    "notes.docx": (archive("[Content_Types].xml", "word/document.xml"), "word processor's document.*plain text"),
    "notes-named.xlsx": (archive("[Content_Types].xml", "word/document.xml"), "word processor's document"),
    "talk.pptx": (archive("[Content_Types].xml", "ppt/presentation.xml"), "a presentation"),
    "old.doc": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "word processor's document"),
    "export.zip": (archive("a.csv"), "an archive.*unpack"),
    "chart.png": (b"\x89PNG\r\n\x1a\n" + bytes(30), "a picture"),
    "chart.svg": ('<?xml version="1.0"?>\n<!-- x -->\n<svg><text>a b</text><text>c d</text></svg>', "SVG"),
    "bare.svg": ('<svg xmlns="http://www.w3.org/2000/svg"><g/><g/></svg>', "SVG"),
    "old.xls": ('<?xml version="1.0"?>\n<?mso-application progid="Excel.Sheet"?><Workbook/>', "save it as .xlsx"),
    "notes.rtf": ("{\\rtf1\\ansi Hello\\par}", "RTF"),
    "inbox": (each("From a@example.org Mon Mar  4 10:00:00 2024\nSubject: Hi\n\n{text}\n\n"), "e-mail"),
    "film.txt": (each("{n}\n00:00:01,000 --> 00:00:02,000\n{text}\n\n"), "subtitle"),
    "dump.txt": ("-- A dump\n\n" + each("INSERT INTO t VALUES ({n}, '{text}');\n"), "SQL"),
    "printed.txt": (each("{{'id': {n}, 'text': '{text}'}}\n"), "Python"),
    "list.yaml": (each("- {text}\n"), "YAML"),
    "texts.ini": (each("[{n}]\ntext={text}\n"), "settings"),
    "code.txt": ("items = list(\n" + each("  Item {{\n    {text}\n  }},\n") + ")", "code or nested data"),
    "yaml.txt": (each("- id: {n}\n  comment: {text}\n"), "fields id, comment"),
    "blocks.txt": (each("RECORD {n}\n\nTITLE\n  A title\n\nABSTRACT\n  {text}\n\n"), "TITLE, ABSTRACT.*CSV, RIS"),
    "indented.txt": (
        each("<{n}>\nAuthors\n  Roe K\nTitle\n  {text}\nYear of Publication\n  2020\n\n"),
        "Authors, Title",
    ),
    "labelled.txt": (each("_____\n\nTitle: {text}\n\nAuthor: Roe, K\n\nDatabase: Things\n\n"), "Title, Author"),
    "tags.txt": (each("RT Journal Article\nA1 Roe, K\nT1 {text}\nYR 2020\n\n"), "RT, A1, T1, YR"),
    "German.txt": (each("Datum: 1.3.2024\nBetreff: Hallo\nNachricht: {text}\n\n"), "Datum, Betreff"),
    "gaps.txt": ("Title: a\nYear: 1\n\n" + each("Title: a\nAbstract: {text}\nYear: 2020\n\n"), "Title"),
    "citations.txt": (
        each("{n}. J Things. 2020 Mar;4(1):1-9.\n\nA title.\n\nRoe K.\n\n{text}\n\nPMID: {n}\n\n"),
        "in the PubMed format",
    ),
}


@pytest.mark.parametrize("name", FOREIGN)
def test_another_format_is_refused_with_advice(name):
    content, message = FOREIGN[name]
    with pytest.raises(SubtopicError, match=message):
        loaded(content, name)


@pytest.mark.parametrize(
    "prefixes",
    [
        ["Ann:", "Bo:"] * 3,
        ["Bug:", "Question:", "Idea:"] * 2,
        ["Question:", "Complaint:", "Complaint:", "Question:", "Question:", "Complaint:"],
        ["RE:", "FW:"] * 3,
        ["VPN", "I", "PDF", "A", "VPN", "PDF"],
        ["SET up =", "From me", "x = [1]", "{a}", "- ", "%d"],
    ],
)
def test_lines_that_only_start_alike_are_documents(prefixes):
    lines = [f"{prefix} {text}" for prefix, text in zip(prefixes, SAID, strict=True)] * 3
    assert said("\n".join(lines), "a.txt") == lines


def test_the_user_may_insist_on_lines():
    assert len(loaded(FOREIGN["German.txt"][0], "a.txt", header=False)) == 18
