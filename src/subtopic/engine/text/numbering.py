"""Strings as numbers, so that what is known about them can be kept in arrays."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import count, islice

import numpy as np

from subtopic.engine.maths.arrays import Bools, Ints

_FIRST_ROOM = 1024


class Numbering:
    """Numbers strings in the order in which it meets them."""

    def __init__(self) -> None:
        self._numbers: defaultdict[str, int] = defaultdict(count().__next__)
        self._items = np.empty(_FIRST_ROOM, object)

    def __len__(self) -> int:
        return len(self._numbers)

    def add(self, items: Sequence[str]) -> tuple[Ints, list[str]]:
        """Each item's number, and the items not met before."""
        known = len(self._numbers)
        numbers = np.fromiter(map(self._numbers.__getitem__, items), np.intp, len(items))
        new = list(islice(reversed(self._numbers), len(self._numbers) - known))[::-1]
        if known + len(new) > len(self._items):
            self._items = np.concatenate([self._items, np.empty(known + len(new), object)])
        self._items[known : known + len(new)] = new
        return numbers, new

    def items(self, numbers: Ints) -> list[str]:
        items: list[str] = self._items.take(numbers).tolist()
        return items

    def renumbered(self, numbers: Ints) -> tuple[list[str], Ints, Ints]:
        """The items with these numbers in order of appearance, their numbers, and each number's place among them."""
        place, order = np.empty(len(self), np.int32), np.arange(len(numbers), dtype=np.int32)
        place[numbers] = len(numbers)
        np.minimum.at(place, numbers, order)
        distinct = numbers.compress(place.take(numbers) == order)
        place[distinct] = order[: len(distinct)]
        return self.items(distinct), distinct, place.take(numbers).astype(np.intp)


class Column:
    """An array of numbers that is cheap to extend."""

    def __init__(self) -> None:
        self._values = array("q")

    def __len__(self) -> int:
        return len(self._values)

    def __getitem__(self, places: Ints) -> Ints:
        return np.frombuffer(self._values, np.int64).take(places)

    def __setitem__(self, places: Ints, values: Ints) -> None:
        np.frombuffer(self._values, np.int64)[places] = values

    def extend(self, values: Ints) -> None:
        self._values.frombytes(values.astype(np.int64, copy=False).tobytes())


def numbered(items: Sequence[str]) -> tuple[list[str], Ints]:
    """The distinct items in order of appearance, and each item's place among them."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    places = np.fromiter(map(numbers.__getitem__, items), np.intp, len(items))
    return list(numbers), places


def passing(test: Callable[[str], bool], items: Sequence[str]) -> Bools:
    """Which items pass a test, without a Python loop."""
    return np.frombuffer(bytearray(map(test, items)), bool)
