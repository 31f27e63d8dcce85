"""Finding a place for each label: near its topic, over few documents, and clear of every other label.

Lengths are in inches.
"""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from subtopic.engine.maths.arrays import Floats, Ints

CELL = 0.04
_GAP = 0.05  # Around a label.
_COVERING = 2.5  # To hide nothing but documents is as bad as to stand this far from the topic.


class Ground:
    """The map as a grid, which knows where the documents, the labels and their leader lines are."""

    def __init__(self, points: Floats, size: Floats) -> None:
        shape = (round(size[0] / CELL), round(size[1] / CELL))
        self.centres = (np.moveaxis(np.indices(shape), 0, -1) + 0.5) * CELL
        self.spacing = 0.07 + 0.6 / max(len(points), 1) ** 0.5  # How far a document's colour is spread.
        self.inked = ndimage.maximum_filter(self.counts(points) > 0, int(1.5 * self.spacing / CELL)).astype(float)
        self.labelled = np.zeros(shape, bool)  # No leader line may cross these cells,
        self.taken = np.zeros(shape, bool)  # and no label may cover these.

    def counts(self, points: Floats, weights: Floats | float = 1.0) -> Floats:
        counts = np.zeros(self.centres.shape[:2])
        np.add.at(counts, self._cells(points), weights)
        return counts

    def heart(self, points: Floats) -> Floats:
        """The one of these points that stands where they are densest."""
        density = ndimage.gaussian_filter(self.counts(points), 0.15 / CELL)
        heart: Floats = points[density[self._cells(points)].argmax()]
        return heart

    def reserve(self, point: Floats) -> None:
        self.taken[self._cells(point[None])] = True

    def place(self, size: Floats, anchor: Floats) -> "Place | None":
        """The best free place for a label of this size, which is then taken. None if there is none."""
        box = 2 * np.ceil((size / 2 + _GAP) / CELL).astype(int) + 1
        blocked = ndimage.maximum_filter(self.taken, box, mode="constant", cval=True)
        edges = np.clip(anchor, self.centres - size / 2, self.centres + size / 2)
        # Of a box's sides, the middle of one looks best beside its topic.
        distance = np.linalg.norm(edges - anchor, axis=-1) + 0.2 * np.linalg.norm(self.centres - anchor, axis=-1)
        costs = np.where(blocked, np.inf, distance + _COVERING * ndimage.uniform_filter(self.inked, box))
        for cell in np.argsort(costs, axis=None, kind="stable")[: np.isfinite(costs).sum() : 3]:
            at = np.unravel_index(cell, costs.shape)
            line = self._cells(np.linspace(anchor, edges[at], 100))
            if not self.labelled[line].any():
                covered = (np.abs(self.centres - self.centres[at]) <= size / 2 + CELL / 2).all(axis=-1)
                self.labelled |= covered
                self.taken |= covered
                self.taken[line] = True
                return Place(self.centres[at], edges[at])
        return None

    def _cells(self, points: Floats) -> tuple[Ints, ...]:
        return tuple((points / CELL).astype(int).clip(0, np.array(self.centres.shape[:2]) - 1).T)


@dataclass(frozen=True)
class Place:
    centre: Floats
    edge: Floats  # Where the leader line meets the label.
