"""XML files: Carrot2's, feeds, saved replies, and any other list of like elements."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from xml.etree.ElementTree import Element

from subtopic.base.documents import Documents, as_records
from subtopic.base.errors import SubtopicError
from subtopic.readers.decoding import Content
from subtopic.readers.replies import arxiv, pubmed
from subtopic.readers.replies.page import reported
from subtopic.readers.xml_text import BrokenXmlError, as_record, parse_xml, text_of

_FEEDS = ("rss", "feed", "RDF")


def read_xml(content: Content) -> Documents:
    text, name = content.text(), content.name
    try:
        root = parse_xml(text, name)
    except BrokenXmlError as error:
        # Feeds often have a stray ampersand, which their parser takes in its stride. A cut one has lost items.
        if error.root in _FEEDS and text.rstrip().endswith(f"{error.root}>"):
            with suppress(ValueError, OverflowError):  # It fails on a reference to a character that doesn't exist.
                return replace(_read_feed(text), warnings=(f"{error}; read as well as it could be",))
        raise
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
    elements = root.findall("result/doc") if root.find("result[@numFound]") is not None else _repeated(root, name)
    return Documents(as_records(map(as_record, elements)))


def _read_feed(text: str) -> Documents:
    from subtopic.readers.feeds import read_feed

    return read_feed(text)


def _repeated(root: Element, name: str) -> list[Element]:
    """The outermost run of like elements that holds most of the text."""
    parent = root
    while len(parent):
        sizes: Counter[str] = Counter()
        for child in parent:
            sizes[child.tag] += len(text_of(child)) + sum(map(len, child.attrib.values()))
        largest = sizes.most_common(1)[0][0]
        elements = [child for child in parent if child.tag == largest]
        if len(elements) > 1:
            return elements
        if not len(elements[0]):
            return [parent]
        parent = elements[0]
    raise SubtopicError(f"{name}: found no list of documents in <{root.tag}>")
