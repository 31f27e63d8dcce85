"""arXiv's preprints."""

from subtopic.engine.text.languages import LANGUAGES
from subtopic.readers.replies import arxiv
from subtopic.readers.replies.page import Page
from subtopic.readers.xml_text import parse_xml
from subtopic.sources.query import plain_parts
from subtopic.sources.retries import Asker
from subtopic.sources.service import Service, Window


class Arxiv(Service):
    name = "arXiv"
    prefix = "ARXIV"
    home = "https://export.arxiv.org/api/query"
    page_size = 1000
    identity = ("id",)
    connections = 1
    throttling = (406, 429)
    interval = 3.0

    def advice(self) -> dict[int, str]:
        return {406: "that is how it refuses too many requests, so try again later"}

    def as_text(self, query: str) -> str:
        parts = plain_parts(query)
        # Each term is required, and a stop word that the index lacks would match nothing.
        terms = [part for part in parts if part not in LANGUAGES["en"].function_words] or parts
        return " AND ".join(f"all:{term}" if term.isalnum() else f'all:"{term}"' for term in terms)

    def page(self, asker: Asker, query: str, window: Window) -> Page:
        parameters = {"search_query": query, "start": window.start, "max_results": window.size, "sortBy": "relevance"}
        return asker.ask(self.endpoint("query", parameters), self.parser(arxiv.parse, window, parse_xml))
