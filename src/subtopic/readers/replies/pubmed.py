"""PubMed's replies: ids from `esearch`, and articles from `efetch`."""

from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import Element

from subtopic.base.documents import Documents
from subtopic.readers.replies.page import PAPER, Page, page, reply_of, reported
from subtopic.readers.xml_text import text_of

# PubMed runs a search without the parts that it can't match. By the key in JSON: the tag in XML, and our warning.
_DROPPED = {
    "phrasesnotfound": ("PhraseNotFound", "PubMed has no match for {!r}, and searched without it"),
    "quotedphrasesnotfound": ("QuotedPhraseNotFound", "PubMed doesn't know the phrase {!r}, so hits may lack it"),
    "fieldsnotfound": ("FieldNotFound", "PubMed has no field {!r}, and searched without it"),
}


@reply_of("PubMed")
def parse_ids(reply: Any, place: str) -> Page:
    """An `esearch` reply, as JSON or XML. Its records hold only `pmid` and `url`."""
    if isinstance(reply, Element):
        error, total = reply.findtext("ERROR"), reply.findtext("Count")
        ids = [text_of(each) for each in reply.iterfind("IdList/Id")]
        dropped = {kind: list(map(text_of, reply.iterfind(f"*/{tag}"))) for kind, (tag, _) in _DROPPED.items()}
    else:
        found = reply.get("esearchresult") or {}
        error, total, ids = reply.get("error") or found.get("ERROR"), found.get("count"), found.get("idlist", [])
        dropped = (found.get("errorlist") or {}) | (found.get("warninglist") or {})
    if error:
        raise reported(place, error)
    warnings = [
        warning.format(term.strip('"')[:100])
        for kind, (_, warning) in _DROPPED.items()
        for term in dropped.get(kind, ())
    ]
    records = ({"pmid": pmid, "url": article_url(pmid)} for pmid in ids)
    return page(records, int(total), layout=PAPER, warnings=warnings)  # type: ignore[arg-type]


def saved_ids(reply: Any, place: str) -> Documents:
    """A saved `esearch` reply, with a warning that it holds nothing to cluster."""
    documents = parse_ids(reply, place).documents
    warning = f"{place} holds only PubMed ids and no text; save the efetch reply, or run: subtopic search pubmed QUERY"
    return replace(documents, warnings=(*documents.warnings, *[warning] * bool(documents)))


@reply_of("PubMed")
def parse(reply: Element, place: str) -> Page:
    """An `efetch` reply, which is also PubMed's XML export."""
    if error := reply.findtext("ERROR"):
        raise reported(place, error)
    if reply.tag != "PubmedArticleSet":
        raise ValueError(reply.tag)
    return page((_record(each) for each in reply if each.tag in ("PubmedArticle", "PubmedBookArticle")), layout=PAPER)


def article_url(pmid: str) -> str:
    return f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/"


def _record(article: Element) -> dict[str, Any]:
    def first(*paths: str) -> str:
        return next(filter(None, (text_of(article.find(path)) for path in paths)), "")

    pmid = first("*/PMID")
    return {
        "pmid": pmid,
        "title": first(".//ArticleTitle", ".//VernacularTitle", ".//BookTitle"),
        "abstract": "\n\n".join(map(text_of, article.iterfind(".//Abstract/AbstractText"))),
        "url": article_url(pmid),
        "year": first(".//PubDate/Year", ".//PubDate/MedlineDate")[:4],
        "journal": first(".//Journal/Title"),
        "authors": [
            " ".join(text_of(part) for part in author if part.tag in ("LastName", "Initials", "CollectiveName"))
            for author in article.iterfind(".//AuthorList/Author")
        ],
        "doi": first("*/ArticleIdList/ArticleId[@IdType='doi']", ".//ELocationID[@EIdType='doi']"),
        "keywords": [text_of(keyword) for keyword in article.iterfind(".//Keyword")],
        "mesh": [text_of(heading) for heading in article.iterfind(".//MeshHeading/DescriptorName")],
    }
