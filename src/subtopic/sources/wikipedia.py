"""Wikipedia, or any other MediaWiki."""

import re
from dataclasses import replace
from typing import Any

from subtopic.base.documents import Documents
from subtopic.base.errors import LimitError, SubtopicError
from subtopic.base.layout import Layout
from subtopic.readers.replies import wikipedia
from subtopic.readers.replies.page import Page
from subtopic.sources.retries import Asker
from subtopic.sources.service import Service, Window

_LONGEST_QUERY = 300
_LAYOUT = Layout(("title", "snippet"), "title", "url")


class Wikipedia(Service):
    name = "Wikipedia"
    prefix = "WIKIPEDIA"
    home = "https://en.wikipedia.org/w/api.php"
    page_size = 500
    identity = ("title",)
    connections = 3
    interval = 0.3

    def __init__(self, url: str, *, language: str, **settings: Any) -> None:
        if language and url:
            raise SubtopicError("a wiki's URL settles its language; give one or the other")
        if language and not re.fullmatch("[a-z]{2,12}(?:-[a-z]{1,12}){0,2}", language):  # It becomes part of the host.
            raise SubtopicError(f"language must be the code of a Wikipedia, such as de, not {language!r:.60}")
        super().__init__(url or self.home.replace("//en.", f"//{language or 'en'}."), **settings)

    def search(self, query: str, limit: int) -> Documents:
        if isinstance(query, str) and len(query) > _LONGEST_QUERY:
            raise LimitError(f"the query is past Wikipedia's limit of {_LONGEST_QUERY} characters")
        return super().search(query, limit)

    def advice(self) -> dict[int, str]:
        advice = "Wikimedia wants to know who is asking: put your e-mail address or site in SUBTOPIC_CONTACT"
        return {} if self.contact else dict.fromkeys((403, 429), advice)

    def page(self, asker: Asker, query: str, window: Window) -> Page:
        parameters = {"action": "query", "list": "search", "format": "json", "srprop": "snippet|timestamp|wordcount"}
        url = self.endpoint(
            "api.php", parameters | {"srsearch": query, "srlimit": window.size, "sroffset": window.start}
        )
        page = asker.ask(url, self.parser(wikipedia.parse, window))
        site = f"{self.url.scheme}://{self.url.netloc.decode()}"
        records = [{**hit, "url": wikipedia.article_url(site, str(hit.get("title")))} for hit in page.documents]
        return replace(page, documents=replace(page.documents, records=records, layout=_LAYOUT))
