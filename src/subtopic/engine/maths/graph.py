"""The graph that links each of many points with its nearest neighbours, built in about linear time."""

import numpy as np
from scipy import sparse

from subtopic.base.progress import tracked
from subtopic.engine.maths.arrays import Floats, Ints, Sparse, compressed, entry_rows, members_of, rows_matrix
from subtopic.engine.maths.linkage import renumbered
from subtopic.engine.maths.points import Points

_CELL = 200  # Points, on average.
_SEARCHED_CELLS = 5
_PASSES = 3


def neighbour_graph(points: Points, count: int) -> Sparse:
    """points × points: each one's positive cosines with its `count` nearest, itself among them."""
    nearest, cosines = nearest_neighbours(points, count)
    pointers = np.arange(len(points) + 1) * nearest.shape[1]
    return compressed(cosines.clip(0).ravel(), nearest.ravel(), pointers, (len(points), len(points)))


def nearest_neighbours(points: Points, count: int) -> tuple[Ints, Floats]:
    """points × count, twice: the neighbours and their cosines. A point is compared with its few nearest cells."""
    cells = _cells(points)
    nearest_cells = _greatest(points.products(points.centres(cells)), _SEARCHED_CELLS)
    found = np.zeros((*nearest_cells.shape, count), np.intp)  # points × searched cells × neighbours
    cosines = np.full(found.shape, -np.inf, np.float32)
    for number, cell in enumerate(tracked("Comparing texts", cells)):
        asking, turn = (nearest_cells == number).nonzero()  # The points that search this cell, and as which of theirs.
        products = points[asking].products(points[cell])
        best = _greatest(products, count)
        found[asking, turn, : best.shape[1]] = cell[best]
        cosines[asking, turn, : best.shape[1]] = np.take_along_axis(products, best, axis=1)
    found, cosines = found.reshape(len(points), -1), cosines.reshape(len(points), -1)
    best = _greatest(cosines, count)
    return np.take_along_axis(found, best, axis=1), np.take_along_axis(cosines, best, axis=1)


def _cells(points: Points) -> list[Ints]:
    """By a few passes of k-means. A crowded cell is cut up, since the work on it grows with the square of its size."""
    cells = list(np.random.default_rng(0).permutation(len(points))[::_CELL, None])
    for _ in range(_PASSES):
        cells = members_of(points.products(points.centres(cells)).argmax(axis=1))
    return [part for cell in cells for part in np.array_split(cell, 1 + len(cell) // (5 * _CELL))]


def _greatest(rows: Floats, count: int) -> Ints:
    """Where each row's greatest values stand, in no order."""
    count = min(count, rows.shape[1])
    return np.argpartition(rows, -count, axis=1)[:, -count:]


def communities(links: Sparse, resolution: float) -> Ints:
    """Each point's community, by the first step of the Louvain method. The higher the resolution, the more there are.

    A point joins the community with which it has the most links beyond chance. Half of the points move at a time,
    since two neighbours that moved at once would only swap.
    """
    links = links - sparse.diags_array(links.diagonal())  # A link to itself would hold a point back.
    count, degrees, chance = links.shape[0], links.sum(axis=1), np.random.default_rng(0)
    community = np.arange(count)
    for _ in range(_PASSES):
        for moving in np.array_split(chance.permutation(count), 2):
            belongs = rows_matrix(np.arange(count), community, shape=links.shape)  # points × communities
            towards = links[moving] @ belongs
            # Each entry is a move that a point could make.
            movers = moving[entry_rows(towards)]
            shares = np.bincount(community, degrees)[towards.indices] / max(degrees.sum(), 1)
            gains = towards.data - resolution * degrees[movers] * shares
            most = np.full(count, -np.inf)
            np.maximum.at(most, movers, gains)
            is_best = gains == most[movers]
            community[movers[is_best]] = towards.indices[is_best]
    return renumbered(community)
