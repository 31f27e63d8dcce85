"""Making one topic of several."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, zip_longest

import numpy as np

from subtopic.engine.algorithms.groups import Group, ranked
from subtopic.engine.maths.arrays import all_of
from subtopic.engine.model.model import Model
from subtopic.engine.model.tree import (
    Path,
    called,
    check_unused,
    group_at,
    label_key,
    siblings_of,
    with_members,
    without,
)


def merged(model: Model, paths: Sequence[Path], label: str | None) -> Model:
    """The topic stands where the highest of its parts did, or the first of those. None may be inside another."""
    parts = {path: group_at(model.root, path) for path in paths}
    home = min(paths, key=len)
    siblings = [each for each in siblings_of(model.root, home) if each not in parts.values()]
    # The label is that of the largest part in that place, which no sibling has.
    chief_first = sorted(paths, key=lambda path: (path[:-1] != home[:-1], -model.size_of(parts[path])))
    # A sub-topic that comes to the top stands close to its former parent.
    whole = _joined(model, [parts[path] if len(path) == 1 else parts[path].exclusive() for path in chief_first])
    if label is not None:
        check_unused(label, siblings)
        whole = called(whole, label, *whole.labels)

    def rebuilt(group: Group, path: Path) -> Group:
        below = [part for each, part in parts.items() if each[: len(path)] == path]
        if not below:
            return group
        kept = [rebuilt(child, (*path, child.labels[0])) for child in group.children if child not in parts.values()]
        group = replace(group, children=ranked(kept + [whole] * (path == home[:-1])))
        if home[: len(path)] != path:
            return _deserted(group, below)
        coming = [part.exclusive() for part in parts.values() if part not in below]
        return _with_parts(group, coming) if coming else group

    return model.with_root(rebuilt(model.root, ()))


def _joined(model: Model, parts: Sequence[Group]) -> Group:
    """One group, named after the first. Sub-topics that have the same label are joined in turn."""
    first, *others = parts
    if not others:
        return first
    namesakes = defaultdict[tuple[str, ...], list[Group]](list)
    for child in chain.from_iterable(part.children for part in parts):
        namesakes[label_key(child.labels[0], model.lexicon)].append(child)
    children = ranked(_joined(model, same) for same in namesakes.values())
    # The texts of a part without sub-topics stay out of the other parts'.
    strays = chain.from_iterable(part.strays if part.children else part.centres for part in parts if children)
    keywords = dict.fromkeys(filter(None, chain(*zip_longest(*(part.keywords for part in parts)))))
    whole = replace(
        _with_parts(first, others),
        score=min(1, sum(part.score for part in parts)),
        children=children,
        strays=tuple(strays),
        keywords=tuple(keywords)[: max(len(part.keywords) for part in parts)],
        summary="",
        new=all(part.new for part in parts),
        previous=None,
        change="",
    )
    return called(whole, *(part.labels[0] for part in parts), *first.labels)


def _with_parts(group: Group, parts: Sequence[Group]) -> Group:
    seeds, claims = (
        chain(group.seeds, *(part.seeds for part in parts)),
        chain(group.claims, *(part.claims for part in parts)),
    )
    return replace(with_members(group, parts), seeds=tuple(seeds), claims=tuple(claims))


def _deserted(group: Group, parts: Sequence[Group]) -> Group:
    """A group that these have left. It keeps what its remaining children hold."""
    texts = np.setdiff1d(all_of(part.members for part in parts), all_of(child.members for child in group.children))
    return without(group, texts, all_of(centre for part in parts for centre in part.centres))
