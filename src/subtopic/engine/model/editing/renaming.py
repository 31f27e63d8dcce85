"""Giving a topic another label."""

from subtopic.engine.model.model import Model
from subtopic.engine.model.tree import Path, called, changed_at, check_unused, siblings_of


def renamed(model: Model, path: Path, label: str) -> Model:
    check_unused(label, siblings_of(model.root, path))
    return model.with_root(changed_at(model.root, path, lambda group: called(group, label, *group.labels[1:])))
