"""From strings to arrays."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import count

import numpy as np

from subtopic.engine.maths.arrays import Bools, Ints


def numbered(items: Iterable[str]) -> tuple[list[str], Ints]:
    """The distinct items in order of appearance, and each item's place among them."""
    numbers = defaultdict[str, int](count().__next__)  # A new key gets the next number.
    places = np.fromiter(map(numbers.__getitem__, items), np.intp)
    return list(numbers), places


def passing(test: Callable[[str], bool], items: Sequence[str]) -> Bools:
    """Which items pass a test. Collecting the answers as bytes is quicker than `np.fromiter`."""
    return np.frombuffer(bytearray(map(test, items)), bool)
