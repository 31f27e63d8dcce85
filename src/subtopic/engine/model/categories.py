"""Topics that start from a user's categories."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from subtopic.base.categories import Category
from subtopic.base.progress import report
from subtopic.engine.algorithms import run
from subtopic.engine.algorithms.adapting import adapted
from subtopic.engine.algorithms.finishing import finish
from subtopic.engine.algorithms.groups import Group, Job, Seeds, ranked, renumbered, root_of, scored, seeded
from subtopic.engine.algorithms.membership import strays_among
from subtopic.engine.algorithms.semantic.hierarchy import find_topics
from subtopic.engine.algorithms.semantic.sizes import BROAD_TEXTS
from subtopic.engine.maths.arrays import Ints, spread
from subtopic.engine.maths.points import Points
from subtopic.engine.model.classifier import Classifier
from subtopic.engine.model.relabelling import named_apart, relabelled
from subtopic.engine.model.tree import NOTHING, reseeded, seeded_by_members
from subtopic.engine.text.cleaning import clean

_LEAST_REMAINDER = 0.3  # Less of a topic than this is only the fringe of the categories that took the rest.
_MOST_OWN_CENTRES = 1000  # With no more examples than this, each also has a centre, which draws what is very like it.
_EXAMPLE_WEIGHT = 3  # In that centre, beside some of the category's other anchors.


def categorised(
    job: Job, classifier: Classifier, categories: Sequence[Category]
) -> tuple[Classifier, list[Group], Seeds]:
    """The classifier with the categories' texts among its examples, the top-level groups, and the centres of none."""
    options = job.options
    found = [] if options.assign_all else _own_topics(job)
    report("Adapting the categories")
    described = list(_described(categories, ""))
    classifier, anchors = _with_anchors(replace(classifier, literal=True), described)
    points, count = classifier.placed.points, len(job.corpus)
    centres, left = adapted(points, count, anchors, None if options.assign_all else [each.members for each in found])
    has_few_examples = sum(map(len, anchors)) - len(anchors) <= _MOST_OWN_CENTRES
    claims = (
        (centre, *(_near_examples(given) if has_few_examples else ()))
        for centre, given in zip(centres, anchors, strict=True)
    )
    own = [_group(category, claims) for category in categories]
    further, strays = _further_topics(found, left, options.n_clusters and options.n_clusters - len(categories))

    def holding(groups: Sequence[Group]) -> tuple[Group, ...]:
        return classifier.classify(root_of(groups, strays), points[:count], assign_all=options.assign_all)

    report("Choosing labels")
    groups, names = _viable(job, holding([*own, *further])), [category.name for category in categories]
    groups = named_apart(relabelled(job, groups, groups, taken=names), names, job.corpus.lexicon)
    groups = _viable(job, holding([_with_parts(job, points, group) for group in groups]))
    # The categories come first, however small they are.
    first = (replace(group, score=(group.is_category + group.score) / 2) for group in scored(groups, job.corpus.copies))
    return classifier, list(ranked(first)), strays


def _has_centre(category: Category) -> bool:
    """One that is only a heading for others has theirs."""
    return bool(category.examples or not category.children)


def _described(categories: Sequence[Category], above: str) -> Iterator[list[str]]:
    """For each category that has a centre, parents first: its name, then its examples."""
    for category in categories:
        name = above + category.name.replace("_", " ")
        if _has_centre(category):
            yield [clean(name), *filter(None, map(clean, category.examples))]
        yield from _described(category.children, f"{name}: ")


def _with_anchors(classifier: Classifier, described: list[list[str]]) -> tuple[Classifier, Seeds]:
    texts = [text for each in described for text in each]
    vectors = classifier.vectors_of(texts)
    if vectors is None and classifier.vectors is not None:  # The caller has none for these, so their words place them.
        vectors = np.zeros((len(texts), classifier.vectors.shape[1]), classifier.vectors.dtype)
    classifier, places = classifier.with_examples(texts, vectors)
    return classifier, tuple(np.split(places, np.cumsum(list(map(len, described)))[:-1]))


def _near_examples(anchors: Ints) -> Iterator[Ints]:
    """The example alone would also draw texts that share only its wording. The first anchor is the name."""
    return (np.append(spread(anchors, 1 + _EXAMPLE_WEIGHT), [example] * _EXAMPLE_WEIGHT) for example in anchors[1:])


def _group(category: Category, claims: Iterator[Seeds]) -> Group:
    """The claims are in the order of `_described`. What is nearest to its own stays out of its sub-categories."""
    own = next(claims) if _has_centre(category) else ()
    children = tuple(_group(child, claims) for child in category.children)
    return replace(
        seeded(NOTHING, children, own if children else ()),
        labels=(category.name,),
        seeds=(),
        claims=(*own, *(centre for child in children for centre in child.claims)),
        is_category=True,
    )


def _own_topics(job: Job) -> list[Group]:
    """Those that the texts have without any categories."""
    if job.options.n_clusters:
        job = Job(job.corpus, replace(job.options, n_clusters=None), job.vectors)
    return seeded_by_members(finish(job, run(job)))


def _further_topics(found: Sequence[Group], left: Ints, most: int | None) -> tuple[list[Group], Seeds]:
    """What remains of some topics among the texts that fit no category, and the centres of no topic."""
    groups = _remains(found, left)
    unwanted = [] if most is None else groups[most:]
    strays = strays_among(left, [group.members for group in found])
    return groups[:most], (*strays, *(centre for group in unwanted for centre in group.centres))


def _remains(groups: Sequence[Group], left: Ints) -> list[Group]:
    remains = []
    for group in groups:
        texts = np.intersect1d(group.members, left)
        if len(texts) >= _LEAST_REMAINDER * len(group.members):
            children = tuple(_remains(group.children, left))
            remains.append(replace(seeded(texts, children * (len(children) > 1)), labels=group.labels, new=True))
    return sorted(remains, key=lambda group: -len(group.members))


def _with_parts(job: Job, points: Points, group: Group) -> Group:
    """A category that has no sub-categories gets a few sub-topics."""
    texts = group.members
    if not group.is_category or group.children or len(texts) < 2 * BROAD_TEXTS:
        return group
    parts = find_topics(points[texts], job.corpus.copies[texts], 2 + round(len(texts) ** 0.5 / 6))
    flat = reseeded(renumbered([replace(part, children=(), strays=()) for part in parts], texts), texts)
    named = relabelled(job, flat, flat, above=group.labels)
    return replace(group, children=tuple(named)) if len(named) > 1 else group


def _viable(job: Job, groups: Sequence[Group]) -> list[Group]:
    return [
        replace(group, children=tuple(_viable(job, group.children)))
        for group in groups
        if group.is_category or job.corpus.copies[group.members].sum() >= job.options.min_cluster_size
    ]
