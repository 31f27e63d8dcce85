"""PubMed, through NCBI's E-utilities: `esearch` ranks ids, and `efetch` gives their articles."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from subtopic.readers.replies import pubmed
from subtopic.readers.replies.page import Page
from subtopic.readers.xml_text import parse_xml
from subtopic.sources.retries import Asker
from subtopic.sources.service import Service, Window

_REACHABLE = 9999


class PubMed(Service):
    name = "PubMed"
    prefix = "NCBI"
    home = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils"
    page_size = 200
    identity = ("pmid",)
    # Under 3 requests a second, or 10 with a key, with room for requests that arrive closer than they left.
    interval = 0.36
    interval_with_key = 0.11

    def __init__(self, url: str, **settings: Any) -> None:
        super().__init__(url, **settings)
        if self.credentials.api_key:
            self.interval = self.interval_with_key

    def advice(self) -> dict[int, str]:
        return {} if self.credentials.api_key else {429: "a key in NCBI_API_KEY raises the limit"}

    def page(self, asker: Asker, query: str, window: Window) -> Page:
        form = self._form(term=query, retmax=window.size, sort="relevance", retmode="json")
        return asker.ask(self.endpoint("esearch.fcgi"), self.parser(pubmed.parse_ids, window), data=form)

    def pages(self, asker: Asker, query: str, limit: int) -> Iterator[Page]:
        found = self.page(asker, query, Window(1, 0, min(limit, _REACHABLE)))
        ids = list(dict.fromkeys(str(record["pmid"]) for record in found.documents))[:limit]
        if not ids:
            yield found  # Its warnings may say why.
        for start in range(0, len(ids), self.page_size):
            articles = self._articles(asker, ids[start : start + self.page_size])
            warnings = found.documents.warnings + articles.documents.warnings
            yield Page(replace(articles.documents, warnings=warnings), found.total)

    def _articles(self, asker: Asker, ids: list[str]) -> Page:
        def parse(reply: Any, place: str) -> Page:
            articles = pubmed.parse(reply, place).documents
            by_id = {article["pmid"]: article for article in articles}  # They needn't come in the order asked for.
            ranked = [by_id[pmid] for pmid in ids if pmid in by_id]
            warnings = [f"PubMed sent only {len(ranked)} of {len(ids)} articles, so the results are partial"]
            return Page(
                replace(articles, records=ranked, warnings=tuple(warnings * (len(ranked) < len(ids)))), len(ids)
            )

        form = self._form(id=",".join(ids), retmode="xml")
        return asker.ask(self.endpoint("efetch.fcgi"), self.parser(parse, Window(1, 0, len(ids)), parse_xml), data=form)

    def _form(self, **own: Any) -> dict[str, Any]:
        """Posted, which keeps the key out of URLs and so out of proxies' logs."""
        email = self.contact if "@" in self.contact else ""
        form = {"db": "pubmed", "tool": "subtopic", "email": email, "api_key": self.credentials.api_key} | own
        return {name: value for name, value in form.items() if value}
