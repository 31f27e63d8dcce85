"""A service's address and credentials: where they come from, where they may go, and hiding them."""

import base64
import json
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import quote, quote_plus

import httpx

from subtopic.base.errors import SubtopicError

_HIDDEN = "***"
_SECRET_PARAMETER = re.compile("key|token|secret|pass|pwd|auth|sig|cred|code", re.IGNORECASE)
_TELLING_START = 6  # A message may be cut in the middle of a secret, so this much of one is enough to hide it.
_AFTER_A_CUT = ("", ")", ";", ".", "…")
_NO_WORD = 16  # A shorter password may be a word that documents use too, and they must stay as they are.


def parse_url(text: str, name: str) -> httpx.URL:
    """The error doesn't repeat the text, which may hold a password."""
    try:
        url = httpx.URL(text.strip())
        url.raw_host.decode().encode("idna")
        # A slash or a hash in a password ends the host early, and would send the rest to the wrong one.
        sound = url.scheme in ("http", "https") and url.host and "@" not in url.path + url.fragment
        if sound and 0 < (url.port or 80) < 65536:
            return url
    except (httpx.InvalidURL, ValueError):
        pass
    raise SubtopicError(f"{name} must look like http://HOST:PORT/PATH, with any signs in a password percent-encoded")


def origin(url: httpx.URL) -> tuple[str, str, int | None]:
    return url.scheme, url.host, url.port


class Secrets:
    """Texts that must not be shown, in each spelling that a service might echo."""

    def __init__(self, secrets: Iterable[str]) -> None:
        spellings = {
            spelling
            for secret in filter(str.strip, secrets)
            for spelling in (
                secret,
                " ".join(secret.split()),
                quote(secret, safe=""),
                quote_plus(secret),
                json.dumps(secret)[1:-1],
                repr(secret.encode())[2:-1],
            )
        }
        self._spellings = sorted(spellings, key=len, reverse=True)

    def hidden_in_message(self, message: str) -> str:
        hidden = [False] * len(message)
        for secret in self._spellings:
            for found in re.finditer(f"(?={re.escape(secret[:_TELLING_START])})", message):
                start = found.start()
                end = start + len(os.path.commonprefix([secret, message[start:]]))  # noqa: RUF071 (No paths.)
                # To hide "OpenSearch" wherever it stands would give away that the password begins so.
                if end - start == len(secret) or message[end : end + 1] in _AFTER_A_CUT:
                    hidden[start:end] = [True] * (end - start)
        return re.sub("\0+", _HIDDEN, "".join("\0" if hide else c for c, hide in zip(message, hidden, strict=True)))

    def hidden_in_reply(self, reply: bytes) -> bytes:
        for secret in self._spellings:
            if len(secret) >= _NO_WORD:
                reply = reply.replace(secret.encode(), _HIDDEN.encode())
        return reply


@dataclass(frozen=True, repr=False)
class Credentials:
    username: str = ""
    password: str = ""
    api_key: str = ""
    token: str = ""
    in_parameters: tuple[str, ...] = ()

    @property
    def authorization(self) -> str:
        """The value of the header, or nothing."""
        if self.username or self.password:
            return "Basic " + base64.b64encode(f"{self.username}:{self.password}".encode()).decode()
        return f"ApiKey {self.api_key}" if self.api_key else f"Bearer {self.token}" if self.token else ""

    def secrets(self) -> Secrets:
        # A user name with no password is a token.
        encoded = self.authorization.partition(" ")[2]
        return Secrets([self.password or self.username, self.api_key, self.token, encoded, *self.in_parameters])


def find_credentials(url: httpx.URL, prefix: str, home: str) -> Credentials:
    """Those in the URL, or else those in the environment if they are meant for its host.

    They are meant for the host in PREFIX_URL or, where that is unset, for the one in `home`.
    """
    in_parameters = tuple(value for name, value in url.params.multi_items() if _SECRET_PARAMETER.search(name))
    if url.userinfo:
        return Credentials(url.username, url.password, in_parameters=in_parameters)
    values = {name.lower(): _variable(f"{prefix}_{name}") for name in ("USERNAME", "PASSWORD", "API_KEY", "TOKEN")}
    meant_for = any(values.values()) and (_variable(f"{prefix}_URL") or home)
    if not meant_for or origin(parse_url(meant_for, f"{prefix}_URL")) != origin(url):
        values = {}
    return Credentials(**values, in_parameters=in_parameters)


def _variable(name: str) -> str:
    value = os.environ.get(name, "").strip("\r\n")  # A secret read from a file often ends in a line break.
    if not value.isprintable() or (name.endswith(("_KEY", "_TOKEN")) and not re.fullmatch("[!-~]*", value)):
        raise SubtopicError(f"{name} holds a character that can't be sent")
    return value
