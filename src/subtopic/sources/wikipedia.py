"""Wikipedia, or any other MediaWiki."""

import re
from dataclasses import replace
from typing import Any
from urllib.parse import quote, urljoin

from subtopic.base.documents import Documents
from subtopic.base.errors import LimitError, SubtopicError
from subtopic.base.layout import Layout
from subtopic.readers.replies import wikipedia
from subtopic.readers.replies.page import Page, reply_of
from subtopic.sources.pace import pace_of
from subtopic.sources.retries import Asker
from subtopic.sources.service import Service, Window

_LONGEST_QUERY = 300
_ANONYMOUS_PER_MINUTE = 10  # With a contact it is 200, which `interval` keeps to.
_WIKIMEDIA = re.compile(
    r"(?:.+\.)?(?:wiki(?:pedia|media|books|data|news|quote|source|versity|voyage)|wiktionary|mediawiki)\.org"
)
_ASKED = {
    "action": "query",
    "format": "json",
    "list": "search",
    "srwhat": "text",  # Otherwise MediaWiki's own search engine looks only at titles.
    "srprop": "snippet|timestamp|wordcount",
    "meta": "siteinfo",  # For where its articles are.
}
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
        if _WIKIMEDIA.fullmatch(self.url.host):  # One count covers all of its sites.
            per_minute = 0 if self.contact else _ANONYMOUS_PER_MINUTE
            self._pace = pace_of(("Wikimedia", per_minute), self.connections, per_minute)

    def search(self, query: str, limit: int) -> Documents:
        if isinstance(query, str) and len(query) > _LONGEST_QUERY:
            raise LimitError(f"the query is past Wikipedia's limit of {_LONGEST_QUERY} characters")
        return super().search(query, limit)

    def advice(self) -> dict[int, str]:
        advice = "Wikimedia wants to know who is asking: put your e-mail address or site in SUBTOPIC_CONTACT"
        return {} if self.contact else dict.fromkeys((403, 429), advice)

    def page(self, asker: Asker, query: str, window: Window) -> Page:
        url = self.endpoint("api.php", _ASKED | {"srsearch": query, "srlimit": window.size, "sroffset": window.start})
        return asker.ask(url, self.parser(reply_of(self.name)(self._with_links), window))

    def _with_links(self, reply: Any, place: str) -> Page:
        page, site = wikipedia.parse(reply, place), reply["query"].get("general", {})
        # As in //en.wikipedia.org/wiki/$1, or http://host/index.php?title=$1.
        link = urljoin(str(self.url), site.get("server", "") + site.get("articlepath", "/wiki/$1"))
        records = [{**hit, "url": link.replace("$1", _in_url(str(hit.get("title"))))} for hit in page.documents]
        return replace(page, documents=replace(page.documents, records=records, layout=_LAYOUT))


def _in_url(title: str) -> str:
    return quote(title.replace(" ", "_"), safe="/:(),")
