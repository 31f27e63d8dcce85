"""Finding a group in a tree by its labels, and changing what it holds."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from subtopic.base.errors import SubtopicError
from subtopic.base.names import name_key
from subtopic.engine.algorithms.groups import Group, Seeds, ranked
from subtopic.engine.labels.labeller import MOST_LABELS
from subtopic.engine.maths.arrays import Bools, Ints, all_of
from subtopic.engine.text.lexicon import Lexicon
from subtopic.engine.text.terms import without_accents

Path: TypeAlias = tuple[str, ...]  # A group's label, after those of the groups above it. The root's is empty.

NOTHING: Ints = np.zeros(0, np.intp)


def group_at(root: Group, path: Path) -> Group:
    for label in path:
        root = next(child for child in root.children if child.labels[0] == label)
    return root


def changed_at(root: Group, path: Path, change: Callable[[Group], Group]) -> Group:
    if not path:
        return change(root)
    children = (changed_at(each, path[1:], change) if each.labels[0] == path[0] else each for each in root.children)
    return replace(root, children=tuple(children))


def replaced_at(root: Group, path: Path, groups: Sequence[Group]) -> Group:
    """With any number of groups in the place of one."""
    children = ranked([*siblings_of(root, path), *groups])
    return changed_at(root, path[:-1], lambda parent: replace(parent, children=children))


def siblings_of(root: Group, path: Path) -> list[Group]:
    return [child for child in group_at(root, path[:-1]).children if child.labels[0] != path[-1]]


def called(group: Group, *labels: str) -> Group:
    """With the first of these as its label, and the next that differ as its alternatives."""
    different: dict[str, str] = {}
    for label in labels:
        different.setdefault(name_key(label), label)
    return replace(group, labels=tuple(different.values())[:MOST_LABELS])


def reseeded(groups: Sequence[Group], places: Ints) -> list[Group]:
    """The groups, with a new place for each seed."""
    return [
        replace(
            group,
            seeds=tuple(places[centre] for centre in group.seeds),
            claims=tuple(places[centre] for centre in group.claims),
            strays=tuple(places[centre] for centre in group.strays),
            children=tuple(reseeded(group.children, places)),
        )
        for group in groups
    ]


def seeded_by_members(groups: Sequence[Group]) -> list[Group]:
    """A group whose algorithm chose no seeds has one centre, the mean of its members."""
    return [
        group
        if group.centres
        else replace(group, seeds=(group.members,), children=tuple(seeded_by_members(group.children)))
        for group in groups
    ]


def check_unused(label: str, siblings: Iterable[Group]) -> None:
    for sibling in siblings:
        if name_key(sibling.labels[0]) == name_key(label):
            raise SubtopicError(f"a topic beside it is already called {sibling.labels[0]!r}; merge the two instead")


def label_key(label: str, lexicon: Lexicon) -> tuple[str, ...]:
    """The same for labels that differ only in case, accents and inflection."""
    return tuple(map(without_accents, lexicon.keys(name_key(label)))) or (name_key(label),)


def with_members(group: Group, others: Sequence[Group]) -> Group:
    """Also holding what the others hold. A text in several has its best membership."""
    members, memberships, core = (
        np.concatenate([getattr(each, name) for each in (group, *others)])
        for name in ("members", "memberships", "core")
    )
    best_first = np.argsort(-memberships, kind="stable")
    kept = best_first[np.unique(members[best_first], return_index=True)[1]]
    return replace(
        group, members=members[kept], memberships=memberships[kept], core=np.isin(members, members[core])[kept]
    )


def without(group: Group, texts: Ints, examples: Ints) -> Group:
    """The group alone, which no longer holds these texts, nor has these examples among its seeds."""
    kept = ~_among(group.members, texts)
    seeds, claims = seeds_without(group.seeds, examples), seeds_without(group.claims, examples)
    return replace(
        group,
        members=group.members[kept],
        memberships=group.memberships[kept],
        core=group.core[kept],
        seeds=seeds if seeds or claims else (NOTHING,),  # An empty centre draws no text.
        claims=claims,
        strays=seeds_without(group.strays, examples),
    )


def stripped(group: Group, texts: Ints) -> Group:
    """The group and all below it, no longer holding these texts."""
    return replace(without(group, texts, NOTHING), children=tuple(stripped(child, texts) for child in group.children))


def seeds_without(seeds: Seeds, examples: Ints) -> Seeds:
    if not _among(all_of(seeds), examples).any():
        return seeds
    return tuple(rest for centre in seeds if len(rest := centre[~_among(centre, examples)]))


def _among(values: Ints, others: Ints) -> Bools:
    """A move asks this of every group. Left to choose, NumPy would sort `others` each time."""
    return np.isin(values, others, kind="table")
