"""The one rule for membership: a text belongs where the centre nearest to it does.

Clustering ends with this rule, and assigning is nothing else. A centre is the mean of some texts, its *seeds*. A group
has one centre or several. The texts that were left out when the groups were found are centres too, of no group, so
that they stay out and keep their likes out with them.

A text may also be in a second top-level topic. But a centre that stands close to another topic's, as that of some texts
that were moved out of it does, would then share most of that topic's texts. Such centres are *claims*, and share none.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from subtopic.engine.algorithms.groups import Group, Seeds
from subtopic.engine.maths.arrays import Bools, Floats, Ints, all_of, offsets
from subtopic.engine.maths.points import Points
from subtopic.engine.meaning.space import LONGEST_LIST

CHANCE_SPREAD = 0.045  # The standard deviation of an unrelated text's cosine with a centre.
_SHARED_FIT = 0.6  # How well a text must fit a second top-level topic, beside its first, to be in both.
_CORE_FIT = 0.25

# Gives texts × centres: the cosines of some texts with the `centres_below` a group.
Fits: TypeAlias = Callable[[Ints, Group], Floats]


def centres_below(parent: Group) -> Seeds:
    """The centres that compete for a group's texts: its children's in turn, then those of no child."""
    return (*(seeds for child in parent.children for seeds in child.centres), *parent.strays)


def strays_among(texts: Ints, held: Iterable[Ints]) -> Seeds:
    """A centre for each of the texts that nothing holds."""
    if len(texts) > LONGEST_LIST:  # They would be too many to be centres.
        return ()
    left = set(texts.tolist()).difference(all_of(held).tolist())
    return tuple(np.array(sorted(left), np.intp)[:, None])


def settled(parent: Group, texts: Ints, fits_of: Fits, *, assign_all: bool = False) -> tuple[Group, ...]:
    """A group's children and all below them, holding these texts in place of their own."""
    if not parent.children:
        return ()
    edges = offsets(np.array([len(child.centres) for child in parent.children]))
    to_centres = fits_of(texts, parent)
    fits = np.maximum.reduceat(to_centres[:, : edges[-1]], edges[:-1], axis=1)  # texts × children
    best = fits.max(axis=1, keepdims=True)
    is_nearest = fits.argmax(axis=1)[:, None] == np.arange(fits.shape[1])
    is_held = (best >= to_centres.max(axis=1, keepdims=True)) & (fits > _chance_fit(len(parent.children)))
    # Sub-topics all share their parent's subject, so a near second among them shows nothing.
    members = is_held & (
        is_nearest | _near_seconds(_shared(parent, fits, to_centres, edges)) if parent.is_root else is_nearest
    )
    members |= is_nearest & assign_all
    core = is_held & (fits >= _CORE_FIT) & (members.sum(axis=1, keepdims=True) == 1)
    return tuple(
        replace(
            child,
            members=texts[inside],
            memberships=fit[inside],
            core=sure[inside],
            children=settled(child, texts[inside], fits_of),
        )
        for child, inside, fit, sure in zip(
            parent.children, members.T, _typicality(parent, fits, to_centres, edges).T, core.T, strict=True
        )
    )


def _near_seconds(fits: Floats) -> Bools:
    """texts × topics: marks a text's second topic, where that is near its first and fits twice as well as its third."""
    ranked = np.sort(np.hstack([np.zeros((len(fits), 2), fits.dtype), fits]), axis=1)
    first, third = ranked[:, -1:], ranked[:, -3:-2]
    near: Bools = (fits >= _SHARED_FIT * first) & (third < fits / 2)
    return near


def _shared(parent: Group, fits: Floats, to_centres: Floats, edges: Ints) -> Floats:
    """The fits by which a text may be in two topics: none to a claim, and none at all if a claim is nearest."""
    if not any(child.claims for child in parent.children):
        return fits
    is_seed = [number < len(child.seeds) for child in parent.children for number in range(len(child.centres))]
    shared: Floats = np.maximum.reduceat(to_centres[:, : edges[-1]] * is_seed, edges[:-1], axis=1)
    shared[shared.max(axis=1) < fits.max(axis=1)] = 0
    return shared


def _typicality(parent: Group, fits: Floats, to_centres: Floats, edges: Ints) -> Floats:
    """The fits without the claims of single texts. A text that was moved fits its own perfectly, and may yet be odd."""
    if not any(child.claims for child in parent.children):
        return fits
    counts = [
        number == 0 or number < len(child.seeds) or len(centre) > 1
        for child in parent.children
        for number, centre in enumerate(child.centres)
    ]
    typicality: Floats = np.maximum.reduceat(to_centres[:, : edges[-1]] * counts, edges[:-1], axis=1)
    return typicality


def _chance_fit(topics: int) -> float:
    """What an unrelated text reaches with the nearest of so many topics: about the largest of as many normal draws."""
    return CHANCE_SPREAD * math.sqrt(1.4 * math.log(topics + 1))


class Centres:
    """The centres of any groups whose seeds are among these points. Each is worked out once."""

    def __init__(self, points: Points) -> None:
        self._points = points
        self._below: dict[Group, Points] = {}

    def of(self, seeds: Seeds) -> Points:
        return self._points.centres(seeds)

    def fits(self, points: Points) -> Fits:
        """For the texts that these points stand for."""

        def fits_of(texts: Ints, parent: Group) -> Floats:
            if not len(texts):
                return np.zeros((0, len(centres_below(parent))), np.float32)
            if parent not in self._below:
                self._below[parent] = self.of(centres_below(parent))
            return points[texts].products(self._below[parent])

        return fits_of
