"""Moving texts to a topic, so that their likes follow them."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from subtopic.base.errors import SubtopicError
from subtopic.engine.algorithms.groups import Group, Seeds
from subtopic.engine.maths.arrays import Floats, Ints, spread
from subtopic.engine.maths.threads import one_thread
from subtopic.engine.model.model import Model
from subtopic.engine.model.tree import Path, changed_at, group_at, seeds_without, with_members, without

_MOST_SEEDS = 200  # Of the texts in one move. More would hardly shift their mean.


class _Lesson(NamedTuple):
    texts: Ints
    examples: Ints  # Those of the texts that are among the examples.
    centres: Seeds


def moved(model: Model, positions: Ints, path: Path, source: Path | None) -> Model:
    """The texts leave every topic but this one and those above and below it. An empty path is for no topic."""
    if not path and model.options.assign_all:
        raise SubtopicError("these topics were made with assign_all, so a document can't be moved out of them all")
    texts = _texts_of(model, positions, path, source)
    if not len(texts):
        return model
    model, seeds = model.with_examples(spread(texts, _MOST_SEEDS))
    places = model.classifier.places
    examples = np.array([places[text] for text in model.strings(texts) if text in places], np.intp)
    # Their mean draws what they have in common, and each one draws what is very like it, however they differ.
    lesson = _Lesson(texts, examples, (seeds, *seeds[:, None]) if len(seeds) > 1 else (seeds,))
    root = _towards(model.root, path, lesson) if path else model.root
    if not path or (source and source != path and source[: len(path)] == path):
        root = changed_at(root, path, lambda parent: _kept_from_children(parent, lesson))
    return model.with_root(root)


def _kept_from_children(parent: Group, lesson: _Lesson) -> Group:
    children = tuple(_giving_up(child, lesson) for child in parent.children)
    return replace(parent, children=children, strays=seeds_without(parent.strays, lesson.examples) + lesson.centres)


def _towards(parent: Group, path: Path, lesson: _Lesson) -> Group:
    children = (
        _taking(child, path[1:], lesson) if child.labels[0] == path[0] else _giving_up(child, lesson)
        for child in parent.children
    )
    return replace(parent, children=tuple(children), strays=seeds_without(parent.strays, lesson.examples))


def _taking(group: Group, path: Path, lesson: _Lesson) -> Group:
    is_newcomer = ~np.isin(lesson.texts, group.members)
    if path:
        group = _towards(group, path, lesson)
    elif group.children and is_newcomer.all():
        group = _kept_from_children(group, lesson)
    if is_newcomer.any() or not path:
        group = replace(group, claims=group.claims + lesson.centres)
    # They surely belong, but are no more typical for that.
    typical = np.full(is_newcomer.sum(), np.median(group.memberships) if len(group.members) else 1)
    group = with_members(group, [Group((), lesson.texts[is_newcomer], typical, typical >= 0, 0)])
    return replace(group, core=group.core | np.isin(group.members, lesson.texts))


def _giving_up(group: Group, lesson: _Lesson) -> Group:
    children = tuple(_giving_up(child, lesson) for child in group.children)
    return without(replace(group, children=children), lesson.texts, lesson.examples)


def _texts_of(model: Model, positions: Ints, path: Path, source: Path | None) -> Ints:
    """The documents' texts. Of their passages, it is those in the source, or else the one that fits the topic best."""
    documents, texts = model.distinct.holdings
    chosen = np.isin(documents, positions)
    if source is not None:
        chosen &= np.isin(texts, group_at(model.root, source).members)
    documents, texts = documents[chosen], texts[chosen]
    if source is None and path and len(np.unique(documents)) < len(documents):
        best_first = np.argsort(-_fits(model, texts, group_at(model.root, path)), kind="stable")
        texts = texts[best_first[np.unique(documents[best_first], return_index=True)[1]]]
    return np.unique(texts)


@one_thread()
def _fits(model: Model, texts: Ints, group: Group) -> Floats:
    fits: Floats = model.points(texts).products(model.classifier.centres.of(group.centres)).max(axis=1)
    return fits
