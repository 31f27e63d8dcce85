"""RIS, MEDLINE, Web of Science and EndNote: records of tagged lines that may run on over further lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from subtopic.base.documents import Documents, as_records
from subtopic.readers.decoding import Content
from subtopic.readers.replies.page import PAPER
from subtopic.readers.replies.pubmed import article_url


@dataclass(frozen=True)
class Style:
    opening: re.Pattern[str]  # What a file of this style holds near its start.
    line: re.Pattern[str]
    first_tag: str
    columns: dict[str, tuple[str, ...]]  # The tags that get a plain name. The first one present is taken.
    listed: tuple[str, ...] = ()  # Tags whose further lines are further values.


_BETWEEN_RECORDS = ("ER", "FN", "VR", "EF")
STYLES = (
    Style(
        re.compile(r"^TY[ \t]+-.*\n+[A-Z][A-Z0-9][ \t]+-|^ER {2}- *$", re.MULTILINE),
        re.compile(r"([A-Z][A-Z0-9])(?:\s{2,}-|\s-(?!\S)|(?<=ER)$)(.*)"),
        "TY",
        {
            "title": ("TI", "T1", "CT", "BT"),
            "abstract": ("AB", "N2"),
            "year": ("PY", "Y1", "DA"),
            "journal": ("JF", "T2", "JO", "JA"),
            "authors": ("AU", "A1"),
            "doi": ("DO",),
            "url": ("UR",),
            "keywords": ("KW",),
        },
    ),
    Style(
        re.compile(r"^PMID- *\d+ *\n+[A-Z ]{4}- ", re.MULTILINE),
        re.compile(r"(?=.{4}-)([A-Z]{2,4}) *-(.*)"),
        "PMID",
        {
            "pmid": ("PMID",),
            "title": ("TI", "BTI"),
            "abstract": ("AB",),
            "year": ("DP",),
            "journal": ("JT",),
            "authors": ("AU",),
            "keywords": ("OT",),
            "mesh": ("MH",),
        },
    ),
    Style(
        re.compile(r"\A(?:FN .*\n+VR \d|PT [A-Z] *\n[A-Z][A-Z0-9] )"),
        re.compile(r"([A-Z][A-Z0-9])(?: |$)(.*)"),
        "PT",
        {
            "title": ("TI",),
            "abstract": ("AB",),
            "year": ("PY",),
            "journal": ("SO",),
            "authors": ("AU",),
            "doi": ("DI",),
        },
        listed=("AU", "AF", "CR", "C1"),
    ),
    Style(
        re.compile(r"^%[0A] .*\n+%[A-Z0-9] ", re.MULTILINE),
        re.compile(r"(%\S)(?: |$)(.*)"),
        "%0",
        {
            "title": ("%T",),
            "abstract": ("%X",),
            "year": ("%D",),
            "journal": ("%J", "%B"),
            "authors": ("%A",),
            "doi": ("%R",),
            "url": ("%U",),
            "keywords": ("%K",),
        },
        listed=("%K", "%U"),
    ),
)


def find_style(content: Content) -> Style | None:
    return next((style for style in STYLES if style.opening.search(content.head[:5000])), None)


def read_tagged(content: Content, style: Style) -> Documents:
    return Documents(as_records(_record(tags, style) for tags in _entries(content, style)), layout=PAPER)


def _entries(content: Content, style: Style) -> Iterator[dict[str, list[list[str]]]]:
    """For each record, the lines of each value of each tag. It counts even without its opening or closing tag."""
    tags: dict[str, list[list[str]]] = {}
    tag, after_gap = "", False
    for line in map(str.rstrip, content.lines()):
        if found := style.line.match(line):
            tag = found[1]
            starts_again = tag in tags and (tag == style.first_tag or (after_gap and tag == next(iter(tags))))
            if tags and (tag == "ER" or starts_again):
                yield tags
                tags = {}
            if tag not in _BETWEEN_RECORDS or tags:
                tags.setdefault(tag, []).append([found[2].strip()])
        elif tags and line and tag in style.listed:
            tags[tag].append([line.strip()])
        elif tags and line:
            tags[tag][-1].append(line.strip())
        after_gap = not line
    if tags:
        yield tags


def _record(tags: dict[str, list[list[str]]], style: Style) -> dict[str, Any]:
    values = {tag: [" ".join(lines).strip() for lines in each] for tag, each in tags.items()}
    record: dict[str, Any] = {}
    for name, choices in style.columns.items():
        found = next((values.pop(tag) for tag in choices if any(values.get(tag, ()))), [])
        record[name] = found if name in ("authors", "keywords", "mesh") else "\n\n".join(found)
    record["year"] = "".join(re.findall(r"\d{4}", record["year"])[:1])
    if "pmid" in record:
        record["url"] = article_url(record["pmid"])
    else:
        record["url"] = record.get("url", "").partition("\n")[0] or doi_url(record["doi"])
    return record | {tag: each[0] if len(each) == 1 else each for tag, each in values.items()}


def doi_url(doi: str) -> str:
    return f"https://doi.org/{doi}" if doi.startswith("10.") else doi
