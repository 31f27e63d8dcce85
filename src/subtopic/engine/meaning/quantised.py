"""Many vectors in few bytes, by product quantisation."""

from pathlib import Path

import numpy as np

from subtopic.engine.maths.arrays import Floats, Ints

_BLOCK = 256  # Rows at a time: so many stay in the processor's cache.


class QuantisedRows:
    """Two memory-mapped arrays, so that they open at once and all processes share them.

    - `rows`: a `scale` and some `codes`. A vector is cut into parts, and a code is the byte that stands for one.
    - `parts`, codes × 256 × numbers: what each byte stands for.
    """

    def __init__(self, folder: Path) -> None:
        self._rows, parts = (np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r")) for name in ("rows", "parts"))
        codes, values, numbers = parts.shape
        self._parts = parts.reshape(-1, numbers)
        self._first_parts = np.arange(codes) * values
        self.shape = (len(self._rows), codes * numbers)

    def __getitem__(self, places: Ints) -> Floats:
        vectors = np.empty((len(places), self.shape[1]), np.float32)
        for start in range(0, len(places), _BLOCK):
            rows, block = self._rows.take(places[start : start + _BLOCK]), vectors[start : start + _BLOCK]
            parts = rows["codes"] + self._first_parts  # rows × codes
            # In its default mode, `take` would fill a copy of the block first.
            self._parts.take(parts, axis=0, out=block.reshape(*parts.shape, -1), mode="wrap")
            block *= rows["scale"].astype(np.float32)[:, None]
        return vectors
