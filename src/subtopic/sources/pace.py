"""Keeping to a service's rate limit, across all the threads and sources of a process."""

import threading
import time
from collections import deque
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

_MINUTE = 60.0
_LONGEST_HOLD = 60.0  # One mistaken Retry-After mustn't disable a source for as long as a server runs.


class NoTurnError(Exception):
    """The rate limit allows no request before the deadline."""


class Pace:
    def __init__(self, connections: int, per_minute: int) -> None:
        self._connections = threading.Semaphore(connections)
        self._lock = threading.Lock()
        self._next = 0.0
        self._starts: deque[float] = deque(maxlen=per_minute)  # The latest ones. Without such a limit, none is kept.

    @contextmanager
    def turn(self, interval: float, deadline: float) -> Iterator[None]:
        """Waits until a request may start, and lets no other start for `interval` seconds."""
        if not self._connections.acquire(timeout=max(0, deadline - time.monotonic())):
            raise NoTurnError
        try:
            while (wait := self._claim(interval)) > 0:
                if time.monotonic() + wait >= deadline:
                    raise NoTurnError
                time.sleep(wait)
            yield
        finally:
            self._connections.release()

    def hold(self, seconds: float) -> None:
        """Lets no request start for a while, as the service asked."""
        with self._lock:
            self._next = max(self._next, time.monotonic() + min(seconds, _LONGEST_HOLD))

    def _claim(self, interval: float) -> float:
        """Takes the turn if it has come. Gives the seconds until it does."""
        with self._lock:
            now = time.monotonic()
            wait = self._next - now
            if wait <= 0:
                self._next = now + interval
                self._starts.append(now)
                if self._starts and len(self._starts) == self._starts.maxlen:
                    self._next = max(self._next, self._starts[0] + _MINUTE)
            return wait


_PACES: dict[Hashable, Pace] = {}


def pace_of(service: Hashable, connections: int, per_minute: int = 0) -> Pace:
    return _PACES.setdefault(service, Pace(connections, per_minute))
