"""Putting texts into topics that already exist, by the nearest centroid."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from subtopic.base.topics import TOP
from subtopic.engine.algorithms.groups import Group, flattened
from subtopic.engine.maths.arrays import Floats, Ints, membership_matrix
from subtopic.engine.maths.points import Points
from subtopic.engine.meaning.space import Placed, Space

CHANCE_FIT = 0.1  # An unrelated text's cosine with a centroid reaches about this.
_SURE_FIT = 0.25  # Enough for any topic, however tight.
_FLOOR_SHARE = 0.4  # Of the fit of a topic's average text: what admits a text, between those two bounds.
CORE_SHARE = 0.6  # Likewise, what puts it in the core.
SHARED_FIT = 0.9  # How well a text must fit a second topic, beside its first, to be in both.


@dataclass(frozen=True)
class Classifier:
    """Its rows are the topics, parents before their children."""

    space: Space
    centres: Points
    typical: Floats  # The mean cosine between one of a topic's texts and its others.

    def classify(self, groups: Sequence[Group], points: Points, texts: Ints, *, assign_all: bool) -> list[Group]:
        """The same tree of groups, holding `texts` (whose points are given) instead of its own."""
        flat, parents = flattened(groups)
        children: dict[int, list[int]] = {}
        for row, parent in enumerate(parents):
            children.setdefault(parent, []).append(row)

        def fill(parent: int, points: Points, texts: Ints) -> list[Group]:
            if parent not in children:
                return []
            rows = np.array(children[parent])
            fits = points.products(self.centres[rows])
            best = fits.argmax(axis=1)[:, None] == np.arange(len(rows))
            admitted = fits >= np.clip(_FLOOR_SHARE * self.typical[rows], CHANCE_FIT, _SURE_FIT)
            if parent == TOP:
                members = admitted & (fits >= SHARED_FIT * fits.max(axis=1, keepdims=True)) | best & assign_all
            else:
                members = admitted & best
            core = (fits >= CORE_SHARE * self.typical[rows]) & admitted & (members.sum(axis=1) == 1)[:, None]
            filled = []
            for column, row in enumerate(rows.tolist()):
                inside = members[:, column].nonzero()[0]
                below = tuple(fill(row, points[inside], texts[inside])) if row in children else ()
                filled.append(
                    replace(
                        flat[row],
                        members=texts[inside],
                        memberships=fits[inside, column],
                        core=core[inside, column],
                        children=below,
                    )
                )
            return filled

        return fill(TOP, points, texts)


def fit_classifier(placed: Placed, groups: Sequence[Group]) -> Classifier:
    members = [group.members for group in flattened(groups)[0]]
    sums = placed.points.sums(membership_matrix(members, len(placed.points)))
    # For n unit vectors whose pairs have the mean cosine c, the squared sum is n + n(n - 1)c.
    sizes = np.array([len(each) for each in members], dtype=np.float32)
    others = np.maximum(sizes - 1, 1)
    cosine = np.where(sizes > 1, np.clip((sums.lengths() ** 2 - sizes) / (sizes * others), 0, 1), 1)
    typical = others * cosine / np.sqrt(others + others * (others - 1) * cosine)
    return Classifier(placed.space, sums.unit(), typical.astype(np.float32))
