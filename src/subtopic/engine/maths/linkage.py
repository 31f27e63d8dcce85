"""Average-link clustering. SciPy has it too, but importing that takes longer than the rest of a small run."""

from typing import NamedTuple

import numpy as np

from subtopic.engine.maths.arrays import Floats, Ints, new_numbers


class Tree(NamedTuple):
    """The merges that join all points, the closest first. A group goes by the number of one of its points."""

    pairs: Ints  # merges × 2: the group that keeps its number, and the one that joins it.
    cosines: Floats  # The mean cosine between the two.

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
    """By the nearest-neighbour chain: step from a group to its nearest until two are each other's, and join those."""
    means = np.maximum(cosines, cosines.T)  # groups × groups. If rounding left it lopsided, the chain could circle.
    np.fill_diagonal(means, -np.inf)
    sizes, chain = [1] * len(means), [0]
    pairs: list[tuple[int, int]] = []
    heights, formed_at = [], [np.inf] * len(means)
    while len(pairs) < len(means) - 1:
        row = means[chain[-1]]
        nearest = int(row.argmax())
        if len(chain) < 2 or row[nearest] > row[chain[-2]]:
            chain.append(nearest)
            continue
        kept, joined = chain.pop(), chain.pop()
        pairs.append((kept, joined))
        # Among equally close points, rounding could otherwise sort a merge before one that it builds on.
        formed_at[kept] = min(float(row[joined]), formed_at[kept], formed_at[joined])
        heights.append(formed_at[kept])
        # The joined group's row is the mean of the two, weighted by their sizes.
        row *= sizes[kept] / (sizes[kept] + sizes[joined])
        row += means[joined] * (sizes[joined] / (sizes[kept] + sizes[joined]))
        means[:, kept], means[:, joined] = row, -np.inf
        sizes[kept] += sizes[joined]
        chain = chain or [kept]
    closest_first = np.argsort(np.negative(heights), kind="stable")
    return Tree(np.array(pairs, np.intp).reshape(-1, 2)[closest_first], np.array(heights)[closest_first])


def tree_of(linkage: Floats) -> Tree:
    """From SciPy's form, in which each merge makes a group with a new number. Nearness is distance, negated."""
    point_of = list(range(len(linkage) + 1))
    pairs = linkage[:, :2].astype(np.intp)
    for first in pairs[:, 0].tolist():
        point_of.append(point_of[first])
    return Tree(np.array(point_of)[pairs], -linkage[:, 2])


def renumbered(groups: Ints) -> Ints:
    """Group numbers without gaps."""
    return new_numbers(np.bincount(groups) > 0)[groups]
