"""Remembering what was worked out about a word, since most words of a request were met in earlier ones."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

T = TypeVar("T")

CAPACITY = 60_000
LONGEST_KEY = 40
_MOST_IDLE = 4


class Memo(dict[str, T]):
    """A bounded cache of a pure function. A hit is a plain dictionary look-up, with no Python call."""

    def __init__(self, compute: Callable[[str], T]) -> None:
        self._compute = compute

    def __missing__(self, key: str) -> T:
        value = self._compute(key)
        if len(key) <= LONGEST_KEY:
            if len(self) >= CAPACITY:
                self.clear()
            self[key] = value
        return value

    def each(self, keys: Iterable[str]) -> list[T]:
        return list(map(self.__getitem__, keys))


class Lender(Generic[T]):
    """Lends caches that take several steps to update. Each has one user at a time, so threads need no lock."""

    def __init__(self, make: Callable[[], T], is_full: Callable[[T], bool]) -> None:
        self._make, self._is_full = make, is_full
        self._idle: list[T] = []

    @contextmanager
    def lend(self) -> Iterator[T]:
        try:
            cache = self._idle.pop()
        except IndexError:
            cache = self._make()
        yield cache  # After an exception it may be half updated, and is not taken back.
        if not self._is_full(cache) and len(self._idle) < _MOST_IDLE:
            self._idle.append(cache)
