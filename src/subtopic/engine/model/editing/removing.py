"""Taking a topic away."""

from dataclasses import replace

import numpy as np

from subtopic.base.errors import SubtopicError
from subtopic.engine.maths.arrays import all_of
from subtopic.engine.model.model import Model
from subtopic.engine.model.tree import Path, changed_at, group_at, replaced_at


def removed(model: Model, path: Path) -> Model:
    """Its centres stay, as centres of no topic, so that texts like its own don't fill its neighbours instead."""
    group, root = group_at(model.root, path), replaced_at(model.root, path, [])
    root = changed_at(root, path[:-1], lambda parent: replace(parent, strays=parent.strays + group.centres))
    model = model.with_root(root)
    if not model.options.assign_all:
        return model
    if not model.groups:
        raise SubtopicError("these topics were made with assign_all, so the last one can't be removed")
    return model.extended(np.setdiff1d(group.members, all_of(each.members for each in model.groups)))
