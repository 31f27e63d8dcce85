"""Many vectors in few bytes, by product quantisation."""

from pathlib import Path

import numpy as np

from subtopic.engine.maths.arrays import Floats, Ints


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
        rows = self._rows.take(places)
        parts = self._parts.take(rows["codes"] + self._first_parts, axis=0)  # places × codes × numbers
        vectors: Floats = parts.reshape(len(rows), self.shape[1])
        vectors *= rows["scale"].astype(np.float32)[:, None]
        return vectors
