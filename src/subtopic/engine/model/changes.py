"""Which topics have grown or shrunk since the documents that they held before."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from subtopic.base.topics import Change
from subtopic.engine.algorithms.groups import Group, renumbered, united
from subtopic.engine.maths.arrays import all_of
from subtopic.engine.maths.chance import is_excess
from subtopic.engine.model.model import Model
from subtopic.engine.model.tree import stripped
from subtopic.engine.text.distinct import BLANK


def with_changes(model: Model, earlier: Model) -> Model:
    """The model has the earlier one's groups, then any new ones.

    The shares leave out the new topics' documents, which would make all the old ones seem to shrink.
    """
    before, now = (int((each.distinct.text_of != BLANK).sum()) for each in (earlier, model))
    in_new = model.distinct.holders(all_of(group.members for group in model.groups if group.new))
    in_old = model.distinct.holders(all_of(group.members for group in model.groups if not group.new))
    now -= len(np.setdiff1d(in_new, in_old))
    at_depth = _counted(earlier.groups, 0)

    def change(previous: int, count: int, depth: int) -> Change:
        marked, tests = [previous + count], 2 * at_depth[depth]
        if is_excess([count], now, marked, before + now, tests)[0]:
            return "grew"
        return "shrank" if is_excess([previous], before, marked, before + now, tests)[0] else ""

    def compared(group: Group, shown: Group, assigned: Group, depth: int) -> Group:
        count, previous = model.size_of(group), earlier.size_of(shown)
        changes = {change(each, count, depth) for each in (previous, earlier.size_of(assigned))}
        family = zip(group.children, shown.children, assigned.children, strict=True)
        children = tuple(compared(*same, depth + 1) for same in family)
        return replace(group, previous=previous, change=changes.pop() if len(changes) == 1 else "", children=children)

    old = [compared(*same, 0) for same in zip(model.groups, earlier.groups, _as_assigned(earlier), strict=False)]
    return replace(model, groups=[*old, *model.groups[len(old) :]])


def _as_assigned(model: Model) -> list[Group]:
    """The groups, had all their texts been assigned. Lingo, for one, fills them otherwise, and that is no change."""
    classifier = model.classifier
    places = np.array(
        [classifier.places.get(text, -1) for text in model.strings(np.arange(len(model.distinct.texts)))], np.intp
    )
    texts = (places >= 0).nonzero()[0]
    again = renumbered(model.classify(classifier.placed.points[places[texts]]), texts)
    return united([[stripped(group, texts) for group in model.groups], again])


def _counted(groups: Sequence[Group], depth: int) -> Counter[int]:
    """The number of groups at each depth."""
    return sum((_counted(group.children, depth + 1) for group in groups), Counter({depth: len(groups)}))
