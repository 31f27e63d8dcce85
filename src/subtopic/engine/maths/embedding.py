"""Laying points out in a plane so that neighbours stay near each other, in time that grows with their number.

The forces are those of t-SNE and UMAP: a point is drawn to its nearest neighbours, and pushed from points picked at
random (Böhm, Berens and Kobak, "Attraction-repulsion spectrum in neighbor embeddings", 2022).
Positions are complex numbers.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from subtopic.base.progress import tracked
from subtopic.engine.maths.arrays import Floats, Ints, members_of, offsets, row_products, stable_order

Plane: TypeAlias = NDArray[np.complexfloating[Any, Any]]

_NEIGHBOURS = 12
_FELLOWS = 2
_CELL = 150  # Points, on average, in each cell of the search for neighbours.
_SEARCHED_POINTS = 8 * _CELL
_BLOCK = 1000
_STEPS = 250
_PULLS = 2  # For each point in each step.
_PUSHES = 8
_START_RADIUS = 5


def laid_out(vectors: Floats, groups: Ints) -> Floats:
    """points × 2, from points × dimensions and each point's group.

    Each point also counts a few of its group, picked at random, as neighbours, lest the group break up into islands.
    """
    count, chance = len(vectors), np.random.default_rng(0)
    start = _principal(vectors)
    places = start[:, 0] + 1j * start[:, 1]
    jitter = 0.1 * chance.normal(size=(count, 2)) @ [1, 1j]  # Points that coincide could never push each other away.
    places = (places * _START_RADIUS / max(places.std(), 1e-9) + jitter).astype(np.complex64)
    nearest = near_neighbours(vectors, min(_NEIGHBOURS, int(count**0.5 / 2)))
    neighbours = np.vstack([nearest.T, *_fellows(groups)])  # neighbours × points
    for step in tracked("Laying out the map", range(_STEPS)):
        rate = 1 - step / _STEPS
        for others in neighbours[chance.integers(len(neighbours), size=_PULLS)]:
            pull = _pull(places[others] - places) * rate
            places += pull
            np.subtract.at(places, others, pull)
        strangers = places[chance.permutation(count)]
        for shift in chance.integers(count, size=_PUSHES):
            places += _push(places - np.roll(strangers, shift)) * rate
    return np.column_stack([places.real, places.imag])


def _principal(vectors: Floats) -> Floats:
    """points × 2: the two directions in which they differ most. The finished layout keeps this outline."""
    centred = np.pad(vectors - vectors.mean(axis=0), ((0, 0), (0, 1)))  # A lone point may have only one dimension.
    directions = np.linalg.eigh(centred.T @ centred).eigenvectors[:, ::-1]  # The greatest variance first.
    principal: Floats = centred @ directions[:, :2]
    return principal


def _fellows(groups: Ints) -> Ints:
    """fellows × points: for each point, any others of the same group."""
    sizes = np.bincount(groups)
    picks = offsets(sizes)[groups] + np.random.default_rng(0).integers(sizes[groups], size=(_FELLOWS, len(groups)))
    fellows: Ints = stable_order(groups)[picks]
    return fellows


def _pull(gaps: Plane) -> Plane:
    """Half the slope of log q, where q = 1 / (1 + d²) is the chance that two points are neighbours."""
    pull: Plane = gaps * (0.5 / (1 + gaps.real**2 + gaps.imag**2))
    return pull


def _push(gaps: Plane) -> Plane:
    """The slope of log (1 - q), softened where two points nearly coincide."""
    squares = gaps.real**2 + gaps.imag**2
    push: Plane = gaps * (2 / ((0.1 + squares) * (1 + squares)))
    return push


def near_neighbours(vectors: Floats, count: int) -> Ints:
    """points × count. The points are cut into cells, and each cell's are compared with those of the nearest cells."""
    pivots = vectors[np.random.default_rng(0).permutation(len(vectors))[::_CELL]]
    cell_of = np.concatenate([_nearness(block, pivots).argmax(axis=1) for block in _blocks(vectors)])
    cells = members_of(cell_of)
    centres = np.array([vectors[cell].mean(axis=0) for cell in cells])
    sizes = np.array(list(map(len, cells)))
    neighbours = np.zeros((len(vectors), count), np.intp)
    for cell, centre in zip(cells, centres, strict=True):
        ranked = np.argsort(-_nearness(centre[None], centres)[0], kind="stable")
        searched = ranked[: np.searchsorted(sizes[ranked].cumsum(), _SEARCHED_POINTS) + 1]
        around = np.concatenate([cells[each][:_SEARCHED_POINTS] for each in searched])
        for block in _blocks(cell):
            nearness = _nearness(vectors[block], vectors[around])
            nearness[block[:, None] == around] = -np.inf
            neighbours[block] = around[np.argpartition(-nearness, max(count - 1, 0), axis=1)[:, :count]]
    return neighbours


def _nearness(rows: Floats, others: Floats) -> Floats:
    """rows × others: along a row, the greater it is, the shorter the distance."""
    nearness: Floats = rows @ others.T - row_products(others, others) / 2
    return nearness


def _blocks(rows: NDArray[Any]) -> list[NDArray[Any]]:
    return [rows[start : start + _BLOCK] for start in range(0, len(rows), _BLOCK)]
