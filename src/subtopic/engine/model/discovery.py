"""Adding topics for the subjects that a model's examples lack."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from subtopic.base.layout import Layout
from subtopic.base.options import Semantic
from subtopic.base.progress import report
from subtopic.engine.algorithms.groups import Group, Seeds, scored, seeded
from subtopic.engine.algorithms.novelty import new_subjects
from subtopic.engine.algorithms.semantic.sizes import MOST_TOPICS
from subtopic.engine.maths.arrays import Floats, Ints, all_of, spread
from subtopic.engine.maths.threads import one_thread
from subtopic.engine.model.changes import with_changes
from subtopic.engine.model.further import labelled_among_all
from subtopic.engine.model.model import Model
from subtopic.engine.model.relabelling import named_apart
from subtopic.engine.model.tree import NOTHING, stripped
from subtopic.engine.text.distinct import Distinct, joined_text
from subtopic.engine.text.lexicon import Lexicon

_MOST_OWN_CENTRES = 100  # A new subject's texts that are centres themselves, since their mean misses its edges.
_MOST_GUARDS = 2000


@one_thread()
def discovered(earlier: Model, distinct: Distinct, layout: Layout, given: Floats | None) -> Model:
    """The texts are assigned as usual. The old topics then lose what the new ones take, and nothing else."""
    vectors = earlier.classifier.vectors_of(list(map(joined_text, distinct.texts))) if given is None else given
    model = earlier.assign(distinct, layout, vectors)
    report("Looking for new subjects")
    model, subjects = _with_subjects(model)
    if subjects:
        model = _with_topics(model, subjects)
    return with_changes(replace(model, vectors=given), earlier)


def _with_subjects(model: Model) -> tuple[Model, list[Group]]:
    """Groups for the new subjects, and the model with what it needs for them among its examples and centres."""
    distinct, old = model.distinct, len(model.classifier.examples)
    sample = distinct.sample(Semantic.sample_texts, Semantic.sample_characters)
    texts = np.arange(len(distinct.texts)) if sample is None else sample
    # The subjects are sought in a space that has the words of old and new texts alike, and reads them all.
    joint, places = model.with_examples(texts)
    joint = replace(joint, classifier=replace(joint.classifier, literal=True))
    copies = np.bincount(places, distinct.copies[texts] * (places >= old), len(joint.classifier.examples)).astype(int)
    subjects = new_subjects(joint.classifier.placed.points, copies)[:MOST_TOPICS] if copies.any() else []
    if not subjects:
        return model, []
    drawn = _drawn(joint, [(subject,) for subject in subjects])
    subjects = [np.union1d(subject, more[more >= old]) for subject, more in zip(subjects, drawn, strict=True)]
    # New, narrow centres would also draw other texts from their broad topics. Those become centres where they are.
    guards = spread(np.setdiff1d(all_of(_drawn(joint, list(map(_centres, subjects)))), all_of(subjects)), _MOST_GUARDS)
    kept = np.unique(all_of([np.arange(old), guards, *subjects]))
    model = replace(model, classifier=replace(joint.classifier.only(kept), literal=model.classifier.literal))
    new = [_claiming(_centres(kept.searchsorted(subject))) for subject in subjects]
    return _guarded(model, kept.searchsorted(guards)), new


def _centres(subject: Ints) -> Seeds:
    return (subject, *spread(subject, _MOST_OWN_CENTRES)[:, None])


def _claiming(centres: Seeds) -> Group:
    return replace(seeded(NOTHING), seeds=(), claims=centres, new=True)


def _drawn(model: Model, centres: Sequence[Seeds]) -> list[Ints]:
    """The examples that further groups with these centres would hold."""
    root = replace(model.root, children=(*map(_bare, model.groups), *map(_claiming, centres)))
    groups = model.classifier.classify(root, model.classifier.placed.points, assign_all=False)
    return [group.members for group in groups[len(model.groups) :]]


def _guarded(model: Model, examples: Ints) -> Model:
    """Each of these examples becomes a centre of the topic that it fits best, or of none."""
    root = replace(model.root, children=tuple(map(_bare, model.groups)))
    holding = model.classifier.classify(
        root, model.classifier.placed.points[examples], assign_all=model.options.assign_all
    )
    fits = np.full((len(examples), 1 + len(holding)), -np.inf)  # The first column is for no topic.
    for column, group in enumerate(holding, 1):
        fits[group.members, column] = group.memberships
    strays, *claims = (tuple(examples[fits.argmax(axis=1) == column, None]) for column in range(fits.shape[1]))
    groups = [replace(group, claims=group.claims + more) for group, more in zip(model.groups, claims, strict=True)]
    return replace(model, groups=groups, strays=model.strays + strays)


def _with_topics(model: Model, subjects: Sequence[Group]) -> Model:
    old, labels = model.groups, [group.labels[0] for group in model.groups]
    trial = replace(model, groups=[*map(_bare, old), *subjects]).extended(np.arange(len(model.distinct.texts)))
    new = [group for group in trial.groups[len(old) :] if model.size_of(group) >= model.options.min_cluster_size]
    new = named_apart(labelled_among_all(model, scored(new, model.distinct.copies), labels), labels, model.lexicon)
    new = [group for group in new if not any(_is_part_of(topic, group, model.lexicon) for topic in old)]
    # They come last, so that each month's table starts with the same rows.
    lowest = min((group.score for group in old), default=1)
    new = [replace(group, score=min(group.score, lowest)) for group in new]
    lost = all_of(group.members for group in new)
    return replace(model, groups=[*(stripped(group, lost) for group in old), *new])


def _is_part_of(topic: Group, subject: Group, lexicon: Lexicon) -> bool:
    """Whether an old topic holds most of a subject's texts, and its label already says all that the subject's does."""
    is_held = np.isin(subject.members, topic.members).mean() > 0.5
    return bool(is_held) and set(lexicon.keys(subject.labels[0])) <= set(lexicon.keys(topic.labels[0]))


def _bare(group: Group) -> Group:
    """Without members or children."""
    return replace(seeded(NOTHING), seeds=group.seeds, claims=group.claims)
