"""What an algorithm is given, and what it returns."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from subtopic.base.options import Algorithm
from subtopic.base.options.semantic import STATIC
from subtopic.base.topics import TOP
from subtopic.engine.labels.labeller import Labeller
from subtopic.engine.maths.arrays import Bools, Floats, Ints
from subtopic.engine.text.corpus import Corpus
from subtopic.engine.text.phrases import LONGEST_PHRASE, find_phrases

if TYPE_CHECKING:
    from subtopic.engine.meaning.space import Placed


@dataclass(frozen=True)
class Group:
    """A topic over the corpus's texts. `api` turns texts into document positions, and sorts members by membership."""

    labels: tuple[str, ...]  # A group without any is dropped.
    members: Ints  # Distinct texts, including those of its children.
    memberships: Floats  # Parallel to members, from 0 to 1.
    core: Bools  # Parallel to members.
    score: float  # From 0 to 1; siblings are listed by it, the highest first.
    children: tuple["Group", ...] = ()


def flattened(groups: Sequence[Group]) -> tuple[list[Group], list[int]]:
    """Every group of a tree, parents before their children, and the place of each one's parent."""
    flat: list[Group] = []
    parents: list[int] = []
    pending = [(group, TOP) for group in reversed(groups)]
    while pending:
        group, parent = pending.pop()
        pending += [(child, len(flat)) for child in reversed(group.children)]
        flat.append(group)
        parents.append(parent)
    return flat, parents


def united(trees: Sequence[Sequence[Group]]) -> list[Group]:
    """One tree from several of the same shape that hold different texts."""
    return [
        replace(
            same[0],
            members=np.concatenate([group.members for group in same]),
            memberships=np.concatenate([group.memberships for group in same]),
            core=np.concatenate([group.core for group in same]),
            children=tuple(united([group.children for group in same])),
        )
        for same in zip(*trees, strict=True)
    ]


@dataclass(frozen=True)
class Job:
    """A corpus, with what is derived from it on demand and shared by the algorithm and the steps after it."""

    corpus: Corpus
    options: Algorithm
    vectors: Floats | None = None  # The caller's, one for each text.
    _labellers: dict[int, Labeller] = field(default_factory=dict)

    def labeller(self, longest: int = LONGEST_PHRASE) -> Labeller:
        """The labeller, and through it the phrases, of up to this many words."""
        if longest not in self._labellers:
            self._labellers[longest] = Labeller(find_phrases(self.corpus, longest), self.options.banned_labels)
        return self._labellers[longest]

    @cached_property
    def placed(self) -> "Placed":
        """The texts as points. Only the default algorithm has an encoder; the others assign with the built-in table."""
        from subtopic.engine.meaning.space import fit_space

        return fit_space(self.corpus, getattr(self.options, "encoder", STATIC), self.vectors)
