"""Chunks, the runs between spaces, found and looked up in the text's bytes.

Making a string of each and seeking it in a large dictionary would be the largest single cost of a small request.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from subtopic.engine.maths.arrays import Bools, Ints, ranges
from subtopic.engine.text.tokens import LONGEST_WORD, with_marked_initials

_FIELD_END = "\x00"
_KEY_BYTES = 16
_SLOT_BITS = 17
_SPACE, _FULL_STOP = b" ."
_IS_CLOSING = np.isin(np.arange(256), list(b',:;)!?"'))
_IS_NOT_ALPHANUMERIC = np.array([not bytes([byte]).isalnum() for byte in range(256)], np.intp)
_IS_LOWER_CASE = np.isin(np.arange(256), list(b"abcdefghijklmnopqrstuvwxyz"))
# In a key, zeros follow a shorter chunk. Its own bytes are changed so that a space, which it can't hold, would be zero.
_MASKS = (255 * np.tri(_KEY_BYTES + 1, _KEY_BYTES, -1, np.uint8)).view(np.uint64)
_SPACES = np.full(8, _SPACE, np.uint8).view(np.uint64)[0]
_SCATTER = np.uint64(0x9E3779B97F4A7C15)  # 2⁶⁴ over the golden ratio.


class Chunks(NamedTuple):
    text: NDArray[np.uint8]
    starts: Ints
    lengths: Ints
    closed: Bools  # Punctuation was taken off its end, so that `word,` is found as `word`.

    def ending_fields(self) -> Bools:
        ending: Bools = self.text.take(self.starts) == ord(_FIELD_END)
        return ending

    def strings(self, chosen: Ints) -> tuple[list[str], Bools]:
        """Some of the chunks, and which of those hold only ASCII letters and digits."""
        lengths = self.lengths.take(chosen) + 1
        joined, ends = self.text.take(ranges(self.starts.take(chosen), lengths)), lengths.cumsum()
        joined[ends - 1] = _SPACE
        plain = np.add.reduceat(_IS_NOT_ALPHANUMERIC.take(joined), ends - lengths) == 1
        return joined.tobytes().decode().split(" ")[:-1], plain & (lengths <= LONGEST_WORD + 1)

    def keys(self) -> NDArray[np.uint64]:
        """chunks × 2: the first bytes of each."""
        windows: NDArray[Any] = np.ndarray(len(self.text) - _KEY_BYTES, f"V{_KEY_BYTES}", self.text, strides=(1,))
        words = windows[self.starts].view(np.uint64).reshape(-1, 2)
        keys: NDArray[np.uint64] = (words ^ _SPACES) & _MASKS.take(self.lengths, axis=0, mode="clip")
        return keys


def split(fields: Sequence[str]) -> Chunks:
    """The chunks of cleaned fields. Each field ends in one more, which like a line break reads as punctuation."""
    joined = f" {_FIELD_END} ".join(["", *fields, " " * _KEY_BYTES])[2:].replace("\n", " . ")
    text = np.frombuffer(with_marked_initials(joined).encode(errors="replace"), np.uint8)
    is_space = text == _SPACE
    edges = (is_space[1:] != is_space[:-1]).nonzero()[0]
    starts, lasts = edges[::2] + 1, edges[1::2]
    lengths, last = lasts - edges[::2], text.take(lasts)
    closed = _IS_CLOSING.take(last) & (lengths > 1)
    # After a short word or a capital, a full stop may be an abbreviation's.
    stopped = ((last == _FULL_STOP) & (lengths > 4)).nonzero()[0]
    closed[stopped] = _IS_LOWER_CASE[text[lasts[stopped] - 1]] & _IS_LOWER_CASE[text[lasts[stopped] - 4]]
    return Chunks(text, starts, lengths - closed, closed)


class ChunkTable:
    """Keeps four numbers for each short chunk. A chunk has one slot, and displaces whichever other had it."""

    def __init__(self) -> None:
        self._slots = np.zeros((1 << _SLOT_BITS, 4), np.uint64)  # A key, then the numbers, two to a column.

    def find(self, keys: NDArray[np.uint64]) -> tuple[Ints, Ints]:
        """chunks × 4 numbers, and the chunks for which they mean nothing."""
        rows = self._slots.take(_slots_of(keys), axis=0)
        unknown = ((rows[:, 0] != keys[:, 0]) | (rows[:, 1] != keys[:, 1])).nonzero()[0]
        return rows.view("V16")[:, 1].copy().view(np.int32).reshape(-1, 4), unknown

    def keep(self, keys: NDArray[np.uint64], numbers: NDArray[np.int32]) -> None:
        is_whole = keys.view(np.uint8)[:, -1] == 0
        rows = np.concatenate([keys, numbers.view(np.uint64)], axis=1).compress(is_whole, axis=0)
        # Whole rows are written as single items, so that chunks which want the same slot can't mix.
        self._slots.view("V32")[_slots_of(rows), 0] = rows.view("V32")[:, 0]


def _slots_of(keys: NDArray[np.uint64]) -> Ints:
    return ((keys[:, 0] * _SCATTER + keys[:, 1]) * _SCATTER >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
