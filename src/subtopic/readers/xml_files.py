"""XML files: Carrot2's, feeds, saved replies, and any other list of like elements."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from xml.etree.ElementTree import Element

from subtopic.base.documents import Documents, as_records
from subtopic.base.errors import SubtopicError
from subtopic.base.field_names import is_usual_name
from subtopic.base.prose import count_words
from subtopic.readers.decoding import Content
from subtopic.readers.replies import arxiv, pubmed
from subtopic.readers.replies.page import reported
from subtopic.readers.xml_text import BrokenXmlError, as_record, parse_xml, text_of

_FEEDS = ("rss", "feed", "RDF")
_DECLARES_UTF8 = re.compile(rb"<\?xml[^>]*utf-8", re.IGNORECASE)


def read_xml(content: Content) -> Documents:
    text, name = content.text(), content.name
    # Given the bytes, the parser names a stray one's line. But it knows no Chinese, Japanese or Korean encoding, and
    # takes ISO-8859-1 at its word, which in real files mostly stands for Windows-1252. So those come decoded.
    is_utf8 = not content.hints.encoding and _DECLARES_UTF8.match(content.data)
    try:
        root = parse_xml(content.data if is_utf8 else text, name)
    except BrokenXmlError as error:
        # Feeds often have a stray ampersand, which their parser takes in its stride. A cut one has lost items.
        if error.root in _FEEDS and text.rstrip().endswith(f"{error.root}>"):
            with suppress(ValueError, OverflowError):  # It fails on a reference to a character that doesn't exist.
                return replace(_read_feed(text), warnings=(f"{error}; read as well as it could be",))
        if is_utf8 and "invalid token" in str(error):
            raise SubtopicError(f"{error}; for a byte that isn't UTF-8, say --encoding utf-8 (encoding=)") from None
        raise
    return _read_tree(root, text, name)


def _read_tree(root: Element, text: str, name: str) -> Documents:
    if root.tag == "feed" and "arxiv.org/" in text_of(root.find("id")) and root.find("totalResults") is not None:
        return arxiv.parse(root, name).documents
    if root.tag in _FEEDS:
        return _read_feed(text)
    if root.tag in ("PubmedArticleSet", "eFetchResult"):
        return pubmed.parse(root, name).documents
    if root.tag == "eSearchResult":
        return pubmed.saved_ids(root, name)
    if root.tag == "searchresult":  # Its groups hold `document` elements too, which only refer to these.
        return Documents(as_records(map(as_record, root.iterfind("document"))), text_of(root.find("query")))
    if root.tag == "response" and (message := root.find("lst[@name='error']/str[@name='msg']")) is not None:
        raise reported(name, text_of(message))
    if root.find("result[@numFound]") is not None:
        return Documents(as_records(map(as_record, root.iterfind("result/doc"))))
    return _read_records(root, name)


def _read_feed(text: str) -> Documents:
    from subtopic.readers.feeds import read_feed

    return read_feed(text)


def _read_records(root: Element, name: str) -> Documents:
    """The elements like those of the main run, in whichever lists they stand."""
    run = _main_run(root)
    if not run:
        raise SubtopicError(f"{name}: found no list of documents in <{root.tag}>")
    fields = {child.tag for element in run for child in element}

    def is_record(element: Element) -> bool:
        own = {child.tag for child in element}
        return element.tag == run[0].tag or (len(fields) > 1 and 2 * len(own & fields) > len(own | fields))

    def outermost(element: Element) -> Iterator[Element]:
        if is_record(element):
            yield element
        else:
            for child in element:
                yield from outermost(child)

    records = list(outermost(root))
    taken = {inner for record in records for inner in record.iter()}
    left = Counter(each.tag for each in root.iter() if each not in taken and count_words(each.text or "") > 2)
    others = ", ".join(f"<{tag}>" for tag, count in left.items() if count > 1)
    warnings = (f"{name}: read each <{run[0].tag}>, and not the {others:.100} outside them",) if others else ()
    return Documents(as_records(map(as_record, records)), warnings=warnings)


def _main_run(root: Element) -> list[Element]:
    """The outermost like elements that hold most of the text, and aren't mere pages or groups of others."""
    level = [root]
    while children := [child for parent in level for child in parent]:
        sizes: Counter[str] = Counter()
        for child in children:
            sizes[child.tag] += _size(child)
        ((tag, size),) = sizes.most_common(1)
        inner = [child for child in children if child.tag == tag]
        if len(level) == len(inner) == 1 and not len(inner[0]):
            return level
        holds_records = len(inner) > len(level) and (len(inner[0]) > 0 or len(inner[0].attrib) > 1)
        # A thread has an id or a text besides its replies.
        has_more = 5 * size < 4 * sizes.total() or any(map(is_usual_name, {*sizes, *level[0].attrib} - {tag}))
        if len(level) > 1 and (has_more or not holds_records):
            return level
        level = inner
    return level if len(level) > 1 else []


def _size(element: Element) -> int:
    return sum(len((each.text or "").strip()) + sum(map(len, each.attrib.values())) for each in element.iter())
