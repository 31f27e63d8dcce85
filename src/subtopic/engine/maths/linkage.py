"""Average link and Ward's method. SciPy has them too, but importing them takes longer than the rest of a small run."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from subtopic.engine.maths.arrays import Floats, Ints, new_numbers


class Tree(NamedTuple):
    """The merges that join all points, the closest first. A group goes by the number of one of its points."""

    pairs: Ints  # merges × 2: the group that keeps its number, and the one that joins it.
    cosines: Floats  # How near the two are: by average link, their mean cosine.

    def cut(self, merges: int) -> Ints:
        """Each point's group after the first merges, numbered from 0."""
        leader = np.arange(len(self.pairs) + 1)
        leader[self.pairs[:merges, 1]] = self.pairs[:merges, 0]
        for _ in range(len(leader).bit_length()):  # Each round follows twice as many links.
            leader = leader[leader]
        return renumbered(leader)

    def cut_at(self, cosine: float) -> Ints:
        """The same after all merges of groups that are closer than this."""
        return self.cut(int((self.cosines > cosine).sum()))


def average_link(cosines: Floats) -> Tree:
    """Two groups are as near as their points are on average."""

    def update(nearness: Floats, sizes: Floats, kept: int, joined: int) -> None:
        row, share = nearness[kept], sizes.item(kept) / (sizes.item(kept) + sizes.item(joined))
        row *= share
        row += nearness[joined] * (1 - share)

    return _linked(cosines, update)


def ward_link(cosines: Floats) -> Tree:
    """Joins the groups whose union adds the least variance, by Lance and Williams's formula."""

    def update(nearness: Floats, sizes: Floats, kept: int, joined: int) -> None:
        both = (sizes + sizes[kept]) * nearness[kept] + (sizes + sizes[joined]) * nearness[joined]
        nearness[kept] = (both - sizes * nearness[kept, joined]) / (sizes + sizes[kept] + sizes[joined])

    return _linked(cosines, update)


def _linked(cosines: Floats, update: Callable[[Floats, Floats, int, int], None]) -> Tree:
    """By the nearest-neighbour chain: step from a group to its nearest until two are each other's, and join those.

    `update` changes the row of the group that is kept into that of the two together.
    """
    nearness = np.maximum(cosines, cosines.T)  # groups × groups. If rounding left it lopsided, the chain could circle.
    np.fill_diagonal(nearness, -np.inf)
    sizes, chain = np.ones(len(nearness), nearness.dtype), [0]
    pairs: list[tuple[int, int]] = []
    heights, formed_at = [], [np.inf] * len(nearness)
    while len(pairs) < len(nearness) - 1:
        row = nearness[chain[-1]]
        nearest = int(row.argmax())
        if len(chain) < 2 or row.item(nearest) > row.item(chain[-2]):
            chain.append(nearest)
            continue
        kept, joined = chain.pop(), chain.pop()
        pairs.append((kept, joined))
        # Among equally close points, rounding could otherwise sort a merge before one that it builds on.
        formed_at[kept] = min(row.item(joined), formed_at[kept], formed_at[joined])
        heights.append(formed_at[kept])
        update(nearness, sizes, kept, joined)
        nearness[:, kept], nearness[:, joined] = row, -np.inf
        sizes[kept] += sizes[joined]
        chain = chain or [kept]
    closest_first = np.argsort(np.negative(heights), kind="stable")
    return Tree(np.array(pairs, np.intp).reshape(-1, 2)[closest_first], np.array(heights)[closest_first])


def renumbered(groups: Ints) -> Ints:
    """Group numbers without gaps."""
    return new_numbers(np.bincount(groups) > 0)[groups]
