"""From strings to arrays."""

from collections.abc import Callable, Iterable
from itertools import count

import numpy as np

from subtopic.engine.maths.arrays import Bools, Ints, new_numbers


def numbered(items: Iterable[str]) -> tuple[list[str], Ints]:
    """The distinct items in order of appearance, and each item's place among them."""
    first_seen: dict[str, int] = {}
    firsts = np.fromiter(map(first_seen.setdefault, items, count()), np.intp)  # Where each item first occurs.
    return list(first_seen), new_numbers(firsts == np.arange(len(firsts)))[firsts]


def passing(test: Callable[[str], bool], items: Iterable[str]) -> Bools:
    """Which items pass a test. Collecting the answers as bytes is quicker than `np.fromiter`."""
    return np.frombuffer(bytearray(map(test, items)), bool)
