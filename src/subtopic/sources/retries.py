"""Asking a service until it answers, at its pace and a bounded number of times."""

import math
import ssl
import time
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from typing import Any, TypeVar

import httpx

from subtopic.base.errors import LimitError, SubtopicError
from subtopic.sources.base import SourceError
from subtopic.sources.connection import Connection, Reply
from subtopic.sources.pace import NoTurnError, Pace

T = TypeVar("T")

PAUSES = (0.5, 2.0)  # Seconds before the second and the third try.
_PASSING = frozenset({200, 408, 500, 502, 503, 504})  # With 200, the body held an error or was cut short.


class RefusedError(SourceError):
    """The service found fault with the request."""


@dataclass(frozen=True)
class _Failure:
    message: str
    status: int = 200
    wait: float = 0  # The seconds that the service asked for.
    final: bool = False


@dataclass(frozen=True)
class Asker:
    """Makes the requests of one search."""

    name: str
    connection: Connection
    pace: Pace
    interval: float
    advice: Mapping[int, str]  # What to do about a status.
    throttling: Container[int]  # The statuses that mean too many requests.

    def ask(self, url: httpx.URL, parse: Callable[[bytes], T], **content: Any) -> T:
        """The parsed reply to a GET or, with `json` or `data`, to a POST."""
        pauses = iter(PAUSES)
        while isinstance(outcome := self._try(url, parse, content), _Failure):
            pause = max(next(pauses, math.inf), outcome.wait)
            throttled = outcome.status in self.throttling
            if throttled or outcome.wait:
                self.pace.hold(outcome.wait or PAUSES[0])
            if outcome.final or not (throttled or outcome.status in _PASSING) or pause >= self.connection.remaining:
                raise (RefusedError if outcome.status == 400 else SourceError)(outcome.message)
            time.sleep(pause)
        return outcome

    def _try(self, url: httpx.URL, parse: Callable[[bytes], T], content: Mapping[str, Any]) -> T | _Failure:
        try:
            with self.pace.turn(self.interval, self.connection.deadline):
                reply = self.connection.send(url, **content)
            return parse(reply.body) if reply.status == 200 else self._bad_status(reply, parse)
        except NoTurnError:
            advice = self.advice.get(429, "try again later")
            return _Failure(f"{self.name}'s rate limit allows no request in time; {advice}", final=True)
        except httpx.InvalidURL:
            return _Failure(f"the request is too long for {self.name}", final=True)
        except httpx.HTTPError as error:
            return self._no_reply(error)
        except SubtopicError as error:
            return _Failure(str(error), final=isinstance(error, LimitError))

    def _no_reply(self, error: httpx.HTTPError) -> _Failure:
        if isinstance(error, httpx.TimeoutException) or self.connection.remaining <= 0:
            return _Failure(f"{self.name} didn't answer within the timeout of {self.connection.seconds:g} s")
        cause: BaseException | None = error
        while cause and not isinstance(cause, OSError):
            cause = cause.__cause__ or cause.__context__
        if isinstance(cause, ssl.SSLCertVerificationError):
            advice = "for a private authority, set SSL_CERT_FILE"
            return _Failure(f"{self.name}'s certificate isn't trusted: {cause.verify_message}; {advice}", final=True)
        if isinstance(cause, ssl.SSLError) and isinstance(error, httpx.ConnectError):
            return _Failure(f"cannot connect to {self.name}: TLS failed; check whether its URL is http or https")
        reason = (cause.strerror if isinstance(cause, OSError) else None) or "no whole HTTP reply came"
        return _Failure(f"cannot reach {self.name}: {reason[0].lower()}{reason[1:]}")

    def _bad_status(self, reply: Reply, parse: Callable[[bytes], object]) -> _Failure:
        status, wait = reply.status, _seconds(reply.retry_after)
        message = f"{self.name} answered {status} {httpx.codes.get_reason_phrase(status)}".rstrip()
        # A refused login's own words name users and roles.
        if status not in (401, 403) and (reason := _reason(reply.body, parse)):
            message += f": {reason}"
        if wait:
            message += f"; it asks for a wait of {math.ceil(wait):,} s"
        if (
            advice := "redirects aren't followed, so give the final URL"
            if status // 100 == 3
            else self.advice.get(status)
        ):
            message += f"; {advice}"
        return _Failure(message, status, wait)


def _reason(body: bytes, parse: Callable[[bytes], object]) -> str:
    """What the service says is wrong, unless the body is something else, such as a proxy's page."""
    try:
        parse(body)
    except SubtopicError as error:
        return str(error).partition(" reports an error: ")[2].rstrip(".")
    return ""


def _seconds(retry_after: str) -> float:
    """The header holds a number of seconds or a date."""
    try:
        date = parsedate_tz(retry_after)
        seconds = mktime_tz(date) - time.time() if date else float(retry_after)
    except (ValueError, OverflowError):
        return 0
    return seconds if 0 < seconds < math.inf else 0
