"""Making several topics of one."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from subtopic.base.errors import SubtopicError
from subtopic.engine.algorithms.groups import Group, filled, renumbered, united
from subtopic.engine.algorithms.membership import settled
from subtopic.engine.maths.arrays import Ints, all_of
from subtopic.engine.maths.points import Points
from subtopic.engine.maths.threads import one_thread
from subtopic.engine.model.further import labelled_among_all, topics_among
from subtopic.engine.model.model import Model
from subtopic.engine.model.relabelling import named_apart
from subtopic.engine.model.tree import Path, group_at, replaced_at, siblings_of


@one_thread()
def split(model: Model, path: Path, count: int | None) -> Model:
    """Its sub-topics take its place, if they are as many as wanted. Otherwise its texts are clustered again."""
    topic = group_at(model.root, path)
    taken = [sibling.labels[0] for sibling in siblings_of(model.root, path)]
    if len(topic.children) > 1 and count in (None, len(topic.children)):
        parts = _holding_all(model, topic, topic.children)
    else:
        model, found = topics_among(model, topic.members, count or 2, assign_all=True)
        parts = _drawn(model, topic, [_as_deep_as(part, topic) for part in found], topic.members)
        parts = labelled_among_all(model, filled(parts), taken, above=path[:-1])
    if len(parts) < 2:
        raise SubtopicError(f"{path[-1]!r} has too few different texts to be split")
    share = topic.score / max(model.size_of(topic), 1)
    # They are so alike that many later texts would otherwise be counted in two of them.
    parts = [
        replace(part.exclusive(), score=share * model.size_of(part), new=topic.new, previous=None, change="")
        for part in _heirs(model, topic, parts)
    ]
    return model.with_root(replaced_at(model.root, path, named_apart(parts, taken, model.lexicon, path[-1])))


def _holding_all(model: Model, topic: Group, parts: Sequence[Group]) -> list[Group]:
    """Each of the topic's texts that no part holds goes to the nearest."""
    left = np.setdiff1d(topic.members, all_of(part.members for part in parts))
    return united([parts, _drawn(model, topic, parts, left)]) if len(left) else list(parts)


def _drawn(model: Model, topic: Group, parts: Sequence[Group], texts: Ints) -> list[Group]:
    points = model.classifier.points(model.strings(texts), model.vectors_of(texts))
    return renumbered(_nearest(model, topic, parts, points), texts)


def _nearest(model: Model, topic: Group, parts: Sequence[Group], points: Points) -> Sequence[Group]:
    parent = replace(topic, children=tuple(parts), strays=())
    return settled(parent, np.arange(len(points)), model.classifier.centres.fits(points), assign_all=True)


def _heirs(model: Model, topic: Group, parts: Sequence[Group]) -> list[Group]:
    """The parts share out the topic's other seeds, so that together they draw what it drew.

    Those are texts of earlier months, a category's examples, and texts that were moved here, each a centre of its own.
    """
    used = all_of(centre for part in parts for centre in part.centres)
    rests = [centre if len(centre) == 1 else np.setdiff1d(centre, used) for centre in topic.centres]
    examples = np.unique(all_of(rests))
    nearest = _nearest(model, topic, parts, model.classifier.placed.points[examples])
    shares = [[np.intersect1d(rest, examples[near.members]) for rest in rests] for near in nearest]
    return [
        replace(part, claims=part.claims + tuple(filter(len, more))) for part, more in zip(parts, shares, strict=True)
    ]


def _as_deep_as(part: Group, topic: Group) -> Group:
    if not topic.children:
        return replace(part, children=(), strays=())
    deepest = max(topic.children, key=lambda child: len(child.children))
    return replace(part, children=tuple(_as_deep_as(child, deepest) for child in part.children))
