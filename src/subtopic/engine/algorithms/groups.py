"""What an algorithm is given, and what it returns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeAlias

import numpy as np

from subtopic.base.options import Algorithm
from subtopic.base.options.semantic import STATIC
from subtopic.base.topics import TOP, Change
from subtopic.engine.labels.labeller import Labeller
from subtopic.engine.maths.arrays import Bools, Floats, Ints
from subtopic.engine.meaning.space import Encoder, Placed, fit_space, text_vectors
from subtopic.engine.text.corpus import Corpus
from subtopic.engine.text.phrases import LONGEST_PHRASE, Phrases, find_phrases

Seeds: TypeAlias = tuple[Ints, ...]  # For each of some centres, the texts whose mean it is.


@dataclass(frozen=True, eq=False)
class Group:
    """A topic over the corpus's texts. `api` turns texts into document positions, and sorts members by membership."""

    labels: tuple[str, ...]  # A group without any is dropped.
    members: Ints  # Distinct texts, including those of its children.
    memberships: Floats  # Parallel to members, from 0 to 1.
    core: Bools  # Parallel to members.
    score: float  # From 0 to 1; siblings are listed by it, the highest first.
    children: tuple["Group", ...] = ()
    seeds: Seeds = ()  # Its centres, which draw texts to it: see `membership`. An algorithm may leave them out.
    strays: Seeds = ()  # The centres that keep a member out of all its children.
    keywords: tuple[str, ...] = ()
    summary: str = ""  # A namer's sentence.
    claims: Seeds = ()  # More centres, which draw only the texts that are nearest to them, and share none.
    is_category: bool = False  # Its label was given, so no namer changes it.
    new: bool = False  # This and the rest are as in `Topic`.
    previous: int | None = None
    change: Change = ""

    @property
    def centres(self) -> Seeds:
        return self.seeds + self.claims

    @property
    def is_root(self) -> bool:
        return not self.centres

    def exclusive(self) -> "Group":
        """With all its centres as claims."""
        return replace(self, seeds=(), claims=self.centres)


def seeded(texts: Ints, children: tuple[Group, ...] = (), strays: Seeds = ()) -> Group:
    """A group with one centre, which isn't yet labelled or scored."""
    return Group((), texts, np.ones(len(texts)), np.ones(len(texts), bool), 0, children, (texts,), strays)


def root_of(groups: Sequence[Group], strays: Seeds = ()) -> Group:
    """What stands above the top-level groups."""
    return replace(seeded(np.zeros(0, np.intp), tuple(groups), strays), seeds=())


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


def filled(groups: Sequence[Group]) -> list[Group]:
    """Without those that hold no text, at any level."""
    return [replace(group, children=tuple(filled(group.children))) for group in groups if len(group.members)]


def ranked(groups: Iterable[Group]) -> tuple[Group, ...]:
    return tuple(sorted(groups, key=lambda group: -round(group.score, 4)))


def scored(groups: Sequence[Group], copies: Ints) -> tuple[Group, ...]:
    """Ranked by their shares of the documents."""
    total = max(int(copies.sum()), 1)
    return ranked(
        replace(group, score=copies[group.members].sum() / total, children=scored(group.children, copies))
        for group in groups
    )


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


def renumbered(groups: Sequence[Group], numbers: Ints) -> list[Group]:
    """The groups, with a new number for each text."""
    return [
        replace(group, members=numbers[group.members], children=tuple(renumbered(group.children, numbers)))
        for group in groups
    ]


def restricted(groups: Sequence[Group], originals: Ints, count: int) -> list[Group]:
    """The groups, holding other texts. Each of those has an original among the `count` old ones, and goes with it."""
    place = np.empty(count, np.intp)

    def holding(group: Group) -> Group:
        place.fill(-1)
        place[group.members] = np.arange(len(group.members))
        held = (place[originals] >= 0).nonzero()[0]
        places = place[originals[held]]
        children = tuple(map(holding, group.children))
        return replace(
            group, members=held, memberships=group.memberships[places], core=group.core[places], children=children
        )

    return list(map(holding, groups))


@dataclass(frozen=True)
class Job:
    """A corpus, with what is derived from it on demand and shared by the algorithm and the steps after it."""

    corpus: Corpus
    options: Algorithm
    given: Floats | None = None  # The caller's vectors, one for each text.
    _phrases: dict[int, Phrases] = field(default_factory=dict)

    def phrases(self, longest: int = LONGEST_PHRASE) -> Phrases:
        """The frequent phrases of up to this many words."""
        if longest not in self._phrases:
            self._phrases[longest] = find_phrases(self.corpus, longest)
        return self._phrases[longest]

    @cached_property
    def labeller(self) -> Labeller:
        return Labeller(self.corpus, self.options.banned_labels, merged=bool(self.options.n_clusters))

    @property
    def encoder(self) -> Encoder | None:
        """Only the default algorithm has one of its own; the others assign with the built-in table."""
        return getattr(self.options, "encoder", STATIC) if self.given is None else None

    @cached_property
    def vectors(self) -> Floats | None:
        """A vector for each whole text, if the caller or the encoder gives any."""
        return self.given if self.encoder is None else text_vectors(self.corpus, self.encoder)

    @cached_property
    def placed(self) -> Placed:
        """The texts as points."""
        return fit_space(self.corpus, self.encoder, self.vectors)
