"""Remembering what was worked out about a word, since most words of a request were met in earlier ones."""

from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")

CAPACITY = 60_000
LONGEST_KEY = 40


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
