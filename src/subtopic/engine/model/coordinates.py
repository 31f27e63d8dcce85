"""A place on a map for each document."""

from collections.abc import Sequence

import numpy as np

from subtopic.engine.algorithms.groups import Group
from subtopic.engine.maths.arrays import Floats, Ints, offsets, unit_rows
from subtopic.engine.maths.embedding import laid_out
from subtopic.engine.maths.threads import one_thread
from subtopic.engine.model.model import BLOCK, Model

_DIMENSIONS = 64
_LANDMARKS = 600
_COHESION = 0.45  # The weight of a text's topic beside the text's own meaning.
_GOLDEN_ANGLE = np.pi * (3 - 5**0.5)


@one_thread()
def coordinates(model: Model) -> Floats:
    """documents × 2, from 0 to 1. A blank document has NaN."""
    distinct = model.distinct
    places = np.full((len(distinct.text_of), 2), np.nan)
    if not distinct.texts:
        return places
    vectors = _vectors(model)
    first, fit = _first_groups(model.groups, len(vectors))
    centres = np.zeros((first.max() + 1, vectors.shape[1]), np.float32)
    np.add.at(centres, first, vectors)
    of_texts = laid_out(vectors + _COHESION * unit_rows(centres)[first], first)
    of_copies = _unit_square(_with_copies_apart(_unit_square(of_texts), distinct.copies)).round(5)
    # A document of several passages lies where the one does that fits its topic best.
    best_first = np.argsort(-fit.repeat(distinct.copies), kind="stable")
    documents, earliest = np.unique(distinct.by_text[best_first], return_index=True)
    places[documents] = of_copies[best_first[earliest]]
    return places


def _vectors(model: Model) -> Floats:
    """texts × dimensions: the points along their principal axes, which a few landmarks give (Nyström's method)."""
    count = len(model.distinct.texts)
    landmarks = model.points(np.unique(np.linspace(0, count - 1, _LANDMARKS).astype(np.intp)))
    strengths, axes = np.linalg.eigh(landmarks.products(landmarks))
    weights = axes[:, -_DIMENSIONS:] / np.sqrt(np.maximum(strengths[-_DIMENSIONS:], 1e-3))
    blocks = (model.points(np.arange(start, min(start + BLOCK, count))) for start in range(0, count, BLOCK))
    return unit_rows(np.concatenate([block.products(landmarks) @ weights for block in blocks], dtype=np.float32))


def _first_groups(groups: Sequence[Group], count: int) -> tuple[Ints, Floats]:
    """For each text, the number of the group that it fits best, and how well. A text in none has its own number."""
    first, best = len(groups) + np.arange(count), np.full(count, -1.0)
    for number, group in enumerate(groups):
        better = group.memberships > best[group.members]
        best[group.members[better]] = group.memberships[better]
        first[group.members[better]] = number
    return first, best


def _with_copies_apart(places: Floats, copies: Ints) -> Floats:
    """Each text's copies as a sunflower's seeds, so that a text that many gave takes as much more room."""
    rank = np.arange(copies.sum()) - offsets(copies)[:-1].repeat(copies)
    radius, angle = 0.15 * np.sqrt(rank / copies.sum()), _GOLDEN_ANGLE * rank
    apart: Floats = places.repeat(copies, axis=0) + (radius * [np.cos(angle), np.sin(angle)]).T
    return apart


def _unit_square(places: Floats) -> Floats:
    low, high = places.min(axis=0), places.max(axis=0)
    scaled: Floats = (places - (low + high) / 2) / max((high - low).max(), 1e-9) + 0.5
    return scaled.clip(0, 1)
