"""Which topics have grown or shrunk since the documents that they held before."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from subtopic.base.topics import Change
from subtopic.engine.algorithms.groups import Group
from subtopic.engine.maths.chance import is_excess
from subtopic.engine.model.model import Model
from subtopic.engine.model.tree import all_of
from subtopic.engine.text.distinct import BLANK


def with_changes(model: Model, earlier: Model) -> Model:
    """The shares leave out the new topics' documents, which would make all the old ones seem to shrink."""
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

    def compared(groups: Sequence[Group], olds: Sequence[Group], depth: int) -> tuple[Group, ...]:
        by_label = {old.labels[0]: old for old in olds}
        return tuple(group if group.new else one(group, by_label[group.labels[0]], depth) for group in groups)

    def one(group: Group, old: Group, depth: int) -> Group:
        previous, children = earlier.size_of(old), compared(group.children, old.children, depth + 1)
        return replace(
            group, previous=previous, change=change(previous, model.size_of(group), depth), children=children
        )

    return replace(model, groups=compared(model.groups, earlier.groups, 0))


def _counted(groups: Sequence[Group], depth: int) -> Counter[int]:
    """The number of groups at each depth."""
    return sum((_counted(group.children, depth + 1) for group in groups), Counter({depth: len(groups)}))
