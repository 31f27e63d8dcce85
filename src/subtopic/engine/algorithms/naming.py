"""From sets of texts to labelled groups, for the algorithms that find the members first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from subtopic.base.topics import TOP
from subtopic.engine.algorithms.groups import Group, Job, flattened
from subtopic.engine.labels.candidates import MOST_TOKENS
from subtopic.engine.labels.judge import Judge
from subtopic.engine.labels.labeller import Name
from subtopic.engine.maths.arrays import Bools, Floats, Ints, gaps, slices
from subtopic.engine.meaning.encoders import load_encoder

CORE_SHARE = 0.5  # Of the most typical member's membership.


class Members(NamedTuple):
    texts: Ints
    memberships: Floats
    core: Bools


def graded(texts: Ints, memberships: Floats, edges: Ints) -> list[Members]:
    """The members between each two edges. Their core is the most typical, and those not far behind."""
    highest = np.maximum.reduceat(memberships, edges[:-1]).repeat(gaps(edges))  # Of each member's group.
    core = memberships >= CORE_SHARE * highest
    return [Members(texts[span], memberships[span], core[span]) for span in slices(edges)]


def is_topic(job: Job, texts: Ints) -> bool:
    """Whether some texts are enough for a topic. Copies of a single text are left to `finishing`."""
    least = job.options.min_cluster_size
    return len(texts) >= least or (len(texts) > 1 and job.corpus.copies[texts].sum() >= least)


def named(
    job: Job, found: Sequence[Members], label_count: int, parents: Sequence[int] = (), longest: int = MOST_TOKENS
) -> list[Group]:
    """The top-level groups, each scored by its share of the documents. A parent comes before its children."""
    parents = parents or [TOP] * len(found)
    names = job.labeller.name([members.texts for members in found], parents, most=label_count, longest=longest)
    copies = job.corpus.copies
    total = int(copies.sum())
    children: dict[int, list[Group]] = {}
    for number in reversed(range(len(found))):
        share = int(copies[found[number].texts].sum()) / total
        group = Group(
            names[number].labels,
            *found[number],
            share,
            tuple(children.get(number, ())),
            keywords=names[number].keywords,
        )
        children.setdefault(parents[number], []).append(group)
    return children.get(TOP, [])


def labelled(job: Job, tree: Sequence[Group], *, taken: Sequence[str] = (), above: Sequence[str] = ()) -> list[Group]:
    """Some sibling groups and all below them, with new labels and keywords. No group may be empty.

    `taken` are the labels of their other siblings, and `above` those of their ancestors. A group gets no label if its
    texts have no word left that could be one.
    """
    groups, parents = flattened(tree)
    members = [group.members for group in groups]
    names = job.labeller.name(members, parents, placed=job.placed, judge=_judge(job), taken=taken, above=above)
    return list(_with_names(tree, iter(names)))


def with_keywords(job: Job, tree: Sequence[Group]) -> list[Group]:
    """The same, but the groups keep their labels."""
    groups, parents = flattened(tree)
    keywords = job.labeller.keywords([group.members for group in groups], parents)
    return list(_with_names(tree, map(Name, [group.labels for group in groups], keywords)))


def _with_names(siblings: Sequence[Group], names: Iterator[Name]) -> tuple[Group, ...]:
    """The names are in the order of `flattened`."""
    return tuple(
        replace(group, labels=name.labels, keywords=name.keywords, children=_with_names(group.children, names))
        for group, name in zip(siblings, names, strict=False)
    )


def _judge(job: Job) -> Judge | None:
    """The caller's own function is no judge, since it may know only the texts."""
    if job.vectors is None or job.encoder is None or callable(job.encoder):
        return None
    encode = load_encoder(job.encoder)
    return Judge(encode, job.vectors) if callable(encode) else None
