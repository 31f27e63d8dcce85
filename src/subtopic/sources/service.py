"""What the sources that search over HTTP share: paging, dropping repeats, and reporting what went wrong."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, ClassVar

import httpx

from subtopic.base.documents import Documents
from subtopic.base.errors import SubtopicError
from subtopic.base.package import VERSION
from subtopic.base.records import Record
from subtopic.readers.json_text import parse_json
from subtopic.readers.replies.page import Page
from subtopic.sources.base import MAX_LIMIT, SourceError, check_search
from subtopic.sources.connection import connect
from subtopic.sources.credentials import find_credentials, origin, parse_url
from subtopic.sources.pace import pace_of
from subtopic.sources.query import joined, operator_warnings, plain_parts
from subtopic.sources.retries import Asker, RefusedError
from subtopic.writers.terminal import one_line

_LEAST_SECONDS = 30
_SECONDS_PER_HIT = 0.03


@dataclass(frozen=True)
class Window:
    """The hits that one request asks for."""

    number: int  # From 1.
    start: int  # From 0.
    size: int


class Service(ABC):
    name: ClassVar[str]
    prefix: ClassVar[str]  # Of its environment variables.
    home: ClassVar[str] = ""  # The public service's URL.
    page_size: ClassVar[int]
    identity: ClassVar[tuple[str, ...]]  # The fields that tell one hit from another.
    connections: ClassVar[int] = 32
    throttling: ClassVar[tuple[int, ...]] = (429,)  # The statuses that mean too many requests.
    interval: float = 0  # Seconds between the starts of requests.

    def __init__(
        self, url: str, *, syntax: bool, timeout: float | None, contact: str | None = None, credentials: str = ""
    ) -> None:
        given = parse_url(url or self.home, f"{self.name}'s URL")
        self.url = given.copy_with(userinfo=b"", fragment=None)
        self.syntax, self.timeout = syntax, timeout
        self._prefix = credentials or self.prefix
        # To name the variables for one source is to say that they are meant for it.
        self.credentials = find_credentials(given, self._prefix, str(self.url) if credentials else self.home)
        if credentials and not self.credentials.authorization:
            raise SubtopicError(f"the environment has no credentials for this {self.name} under the prefix given")
        self.contact = "" if contact is None else one_line(contact or os.environ.get("SUBTOPIC_CONTACT", ""))
        self._secrets = self.credentials.secrets()
        self._pace = pace_of((self.name, origin(self.url)), self.connections)

    def __repr__(self) -> str:
        return f"<{self.name} at {self.url.netloc.decode()}>"

    def search(self, query: str, limit: int) -> Documents:
        """At most `limit` distinct hits. If a later page fails, the earlier ones come with a warning."""
        check_search(query, limit)
        query = one_line(query)
        asked = query if self.syntax else self.as_text(query)
        seconds = self.timeout or max(_LEAST_SECONDS, _SECONDS_PER_HIT * limit)
        try:
            with connect(self.name, self.url.host, self.headers(), seconds, self._secrets) as connection:
                asker = Asker(self.name, connection, self._pace, self.interval, self.advice(), self.throttling)
                hits = self.hits(asker, asked, int(limit))
        except SubtopicError as error:
            kind = SubtopicError if isinstance(error, RefusedError) and self.syntax else SourceError
            failure = kind(self._shown(str(error)))
        else:
            warnings = [self._shown(warning) for warning in hits.warnings]
            if not self.syntax:
                warnings += operator_warnings(query, f"the syntax setting turns on {self.name}'s own")
            return replace(hits, query=query, warnings=tuple(dict.fromkeys(warnings)))
        raise failure  # Out here it has no context, which a traceback would print with the secrets in it.

    def as_text(self, query: str) -> str:
        """The query, written so that the service reads only words and phrases in it."""
        return joined(plain_parts(query))

    @abstractmethod
    def page(self, asker: Asker, query: str, window: Window) -> Page:
        """Asks for one page of hits."""

    def headers(self) -> dict[str, str]:
        contact = f" ({self.contact.encode('ascii', 'backslashreplace').decode()})" * bool(self.contact)
        headers = {"User-Agent": f"subtopic/{VERSION}{contact}"}
        # A public service takes its key as a parameter.
        if self.credentials.authorization and not (self.home and self.credentials.api_key):
            headers["Authorization"] = self.credentials.authorization
        return headers

    def advice(self) -> dict[int, str]:
        """What to do about an HTTP status."""
        if self.credentials.authorization:
            return dict.fromkeys((401, 403), "check the credentials and what they allow")
        variables = f"{self._prefix}_USERNAME and _PASSWORD, or _API_KEY, or _TOKEN"
        return dict.fromkeys(
            (401, 403), f"no credentials were sent; set {self._prefix}_URL to its URL, and {variables}"
        )

    def endpoint(self, name: str, parameters: Mapping[str, Any] | None = None) -> httpx.URL:
        """A URL under the service's, which keeps the parameters that it was given with."""
        path = self.url.raw_path.partition(b"?")[0].decode().rstrip("/").removesuffix(f"/{name}")
        merged = self.url.params.merge({key: value for key, value in (parameters or {}).items() if value != ""})
        return self.url.copy_with(path=f"{path}/{name}", params=merged or None)

    def parser(
        self, parse: Callable[[Any, str], Page], window: Window, load: Callable[[bytes, str], Any] = parse_json
    ) -> Callable[[bytes], Page]:
        def parsed(body: bytes) -> Page:
            page = parse(load(body, f"{self.name}'s reply"), self.name)
            if not page.documents and (page.total or 0) > window.start:
                raise SourceError(f"{self.name} counts {page.total:,} hits but sent an empty page")
            return page

        return parsed

    def pages(self, asker: Asker, query: str, limit: int) -> Iterator[Page]:
        start = 0
        for number in count(1):
            page = self.page(asker, query, Window(number, start, min(limit, self.page_size, MAX_LIMIT - start)))
            yield page
            start += len(page.documents)
            if start >= min(MAX_LIMIT, MAX_LIMIT if page.total is None else page.total):
                return

    def hits(self, asker: Asker, query: str, limit: int) -> Documents:
        found: dict[str, Record] = {}
        warnings: list[str] = []
        layout = total = None
        try:
            for page in self.pages(asker, query, limit):
                before, layout = len(found), layout or page.documents.layout
                total = page.total or total
                warnings += page.documents.warnings
                for record in page.documents:
                    found.setdefault(self._key(record), record)
                if len(found) == before and (page.total or 0) > before + len(page.documents):
                    raise SourceError(f"{self.name} repeats a page")
                if len(found) == before or len(found) >= limit:
                    break
        except SourceError as error:
            if not found:
                raise
            warnings.append(f"the results are partial, ending after {len(found):,}: {error}")
        return Documents(list(found.values())[:limit], layout=layout, warnings=tuple(warnings), total=total)

    def _key(self, record: Record) -> str:
        values = [record.get(name) for name in self.identity]
        return repr(record if values[-1] is None else values)

    def _shown(self, message: str) -> str:
        return one_line(self._secrets.hidden_in_message(message))
