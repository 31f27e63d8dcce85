"""The HTTP connection of one search, bounded in time and in bytes."""

import io
import logging
import socket
import ssl
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from typing import Any

import httpx

from subtopic.base.errors import LimitError
from subtopic.readers.streams import all_bytes, check_size
from subtopic.sources.base import SourceError
from subtopic.sources.credentials import Secrets

MAX_REPLY_BYTES = 100_000_000
MAX_SEARCH_BYTES = 500_000_000
_CONNECT_SECONDS = 10.0
_LOOPBACK = ("localhost", "127.0.0.1", "::1")

_SECRETS: ContextVar[Secrets | None] = ContextVar("secrets", default=None)


def _hide_secrets(record: logging.LogRecord) -> bool:
    """httpx logs each URL, and httpcore each reply's headers. Records of others' requests are left alone."""
    if secrets := _SECRETS.get():
        record.msg, record.args = secrets.hidden_in_message(record.getMessage()), ()
    return True


for _logger in ("httpx", "httpcore.connection", "httpcore.http11", "httpcore.proxy", "httpcore.socks"):
    logging.getLogger(_logger).addFilter(_hide_secrets)


@dataclass(frozen=True)
class Reply:
    status: int
    retry_after: str
    body: bytes


class Connection:
    """httpx times each read alone, so a reply that drips would never end. Here a timer cuts the socket."""

    def __init__(self, client: httpx.Client, name: str, seconds: float, secrets: Secrets) -> None:
        self.seconds = seconds
        self.deadline = time.monotonic() + seconds
        self.longest_silence = seconds / 2  # A stalled request leaves time for another.
        self._client, self._name, self._secrets = client, name, secrets
        self._socket: socket.socket | None = None
        self._lock = threading.Lock()
        self._received = 0

    @property
    def remaining(self) -> float:
        return self.deadline - time.monotonic()

    def send(self, url: httpx.URL, **content: Any) -> Reply:
        """A GET or, with `json` or `data`, a POST. No redirect is followed, lest it take credentials elsewhere."""
        silence = max(0.001, min(self.remaining, self.longest_silence))
        with self._client.stream(
            "POST" if content else "GET",
            url,
            timeout=httpx.Timeout(silence, connect=min(silence, _CONNECT_SECONDS)),
            extensions={"trace": self._watch},
            **content,
        ) as response:
            body = self._body(response)
        if self.remaining <= 0:  # A reply of no stated length looks whole when it is cut.
            raise httpx.ReadTimeout("cut")
        return Reply(response.status_code, response.headers.get("Retry-After", ""), self._secrets.hidden_in_reply(body))

    def cut(self) -> None:
        self._keep(None)

    def _body(self, response: httpx.Response) -> bytes:
        name, packed = f"{self._name}'s reply", io.BytesIO()
        for chunk in response.iter_raw():  # httpx would unpack without limit.
            packed.write(chunk)
            check_size(packed.tell(), packed.tell(), name, MAX_REPLY_BYTES)
        packed.seek(0)
        body = all_bytes(packed, name, MAX_REPLY_BYTES)
        self._received += len(body)
        if self._received > MAX_SEARCH_BYTES:
            raise LimitError(f"{self._name}'s replies are past the limit of {MAX_SEARCH_BYTES // 10**6} MB")
        return body

    def _watch(self, event: str, details: dict[str, Any]) -> None:
        if event.endswith(".connect_tcp.complete"):
            # A duplicate still reaches the connection after TLS has taken over the original.
            self._keep(details["return_value"].get_extra_info("socket").dup())
            if self.remaining <= 0:
                self.cut()

    def _keep(self, new: socket.socket | None) -> None:
        with self._lock:
            old, self._socket = self._socket, new
        if old:
            with old, suppress(OSError):
                old.shutdown(socket.SHUT_RDWR)


@contextmanager
def connect(name: str, host: str, headers: Mapping[str, str], seconds: float, secrets: Secrets) -> Iterator[Connection]:
    try:
        # A proxy can't reach this machine's loopback, and would see the credentials.
        client = httpx.Client(
            headers={**headers, "Accept-Encoding": "gzip"}, verify=_tls(), trust_env=host not in _LOOPBACK
        )
    except (OSError, ValueError, ImportError, httpx.InvalidURL):
        raise SourceError("the environment's proxy or SSL_CERT_FILE can't be used") from None
    connection = Connection(client, name, seconds, secrets)
    timer = threading.Timer(seconds, connection.cut)
    timer.daemon = True
    hiding = _SECRETS.set(secrets)
    try:
        timer.start()
        with client:
            yield connection
    finally:
        timer.cancel()
        connection.cut()
        _SECRETS.reset(hiding)


@cache
def _tls() -> ssl.SSLContext:
    """Loading the certificates takes longer than a search of a nearby index."""
    return httpx.create_ssl_context()
