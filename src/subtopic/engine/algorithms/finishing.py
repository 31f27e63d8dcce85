"""What follows every algorithm, so that the shared options and guarantees mean the same for all."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from subtopic.engine.algorithms.groups import Group, Job, root_of
from subtopic.engine.algorithms.membership import Centres, settled
from subtopic.engine.algorithms.opposites import with_opposites_apart
from subtopic.engine.labels.labeller import MOST_LABELS
from subtopic.engine.maths.arrays import Floats, Ints, membership_matrix

_FEWEST_COPIES = 3  # Two copies of a page are an accident of crawling; more are people saying the same thing.
_PREFERRED_FIT = 0.3  # The least F1 between a topic and the texts that hold a preferred label's words.
_MOST_LONE_TOPICS = 15


def finish(job: Job, groups: list[Group]) -> list[Group]:
    groups = _pruned(job, with_opposites_apart(job, groups))
    groups = _ranked(_with_repeated_texts(job, groups))[: job.options.n_clusters]
    if job.options.assign_all and not groups:
        groups = _one_text_each(job)
    if job.options.preferred_labels:
        groups = _with_preferred_labels(
            job, groups, {" ".join(label.split()) for label in job.options.preferred_labels}
        )
    return _with_every_text(job, groups) if job.options.assign_all and groups else groups


def _ranked(groups: Iterable[Group]) -> list[Group]:
    return sorted(groups, key=lambda group: (-round(group.score, 4), group.labels))


def _size(job: Job, group: Group) -> int:
    return int(job.corpus.copies[group.members].sum())


def _pruned(job: Job, groups: Sequence[Group]) -> list[Group]:
    least = job.options.min_cluster_size
    kept = (each for each in groups if each.labels and (len(each.members) >= least or _size(job, each) >= least))
    return _ranked(
        replace(group, children=tuple(_pruned(job, group.children))) if group.children else group for group in kept
    )


def _leftovers(job: Job, groups: Sequence[Group]) -> Ints:
    left = np.ones(len(job.corpus), dtype=bool)
    for group in groups:
        left[group.members] = False
    return np.flatnonzero(left)


def _extended(group: Group, texts: Ints, memberships: Floats, *, core: bool) -> Group:
    return replace(
        group,
        members=np.concatenate([group.members, texts]),
        memberships=np.concatenate([group.memberships, memberships]),
        core=np.concatenate([group.core, np.full(len(texts), core)]),
    )


def _with_repeated_texts(job: Job, groups: list[Group]) -> list[Group]:
    """A text with many copies is a topic, though it counted only once while similar texts were sought."""
    copies = job.corpus.copies
    if copies.max(initial=0) < _FEWEST_COPIES:
        return groups
    sizes = [_size(job, group) for group in groups]
    least = max(job.options.min_cluster_size, _FEWEST_COPIES, min(np.median(sizes or [0]), copies.sum() / 20))
    left = _leftovers(job, groups)
    repeated = left[copies[left] >= least]
    if not len(repeated):
        return groups
    speller, scores = job.labeller.speller, [group.score for group in groups]
    groups, named = list(groups), {speller.key_of(group.labels[0]): at for at, group in enumerate(groups)}
    for text in repeated[np.argsort(-copies[repeated], kind="stable")][:100]:
        member, whole = np.array([text]), np.ones(1)
        labels, keywords = job.labeller.name([member], most=1)[0]
        if not labels:
            continue
        if (at := named.setdefault(speller.key_of(labels[0]), len(groups))) < len(groups):
            groups[at] = _extended(groups[at], member, whole, core=True)
        else:
            smaller = [score + 0.001 for score, size in zip(scores, sizes, strict=True) if size < copies[text]]
            score = min(1.0, max([copies[text] / copies.sum(), *smaller]))
            groups.append(Group(labels, member, whole, whole > 0, score, keywords=keywords))
    return groups


def _with_preferred_labels(job: Job, groups: Sequence[Group], unused: set[str]) -> list[Group]:
    """Gives each preferred label to the topic that its words fit best, at the highest level where one does."""
    corpus, speller, groups = job.corpus, job.labeller.speller, list(groups)
    numbers = {key: number for number, key in enumerate(corpus.terms)}
    members = membership_matrix([group.members for group in groups], len(corpus))
    holders, fits = corpus.counts.tocsc(), []
    for label in sorted(unused):
        terms = [numbers.get(key, -1) for key in corpus.lexicon.keys(label) if key[0] != " "]
        terms = [term for term in terms if term < 0 or corpus.indexed[term]]
        if terms and min(terms) >= 0:
            holds = ((holders[:, terms] > 0).sum(axis=1) == len(terms)) * corpus.copies
            f1 = 2 * (members @ holds) / (members @ corpus.copies + holds.sum())
            fits += [(-f1[number], label, number) for number in np.flatnonzero(f1 >= _PREFERRED_FIT)]
    renamed = set()
    for _, label, number in sorted(fits):
        key = speller.key_of(label)
        siblings = (group.labels[0] for other, group in enumerate(groups) if other != number)
        if label in unused and number not in renamed and key not in map(speller.key_of, siblings):
            others = [other for other in groups[number].labels if speller.key_of(other) != key]
            groups[number] = replace(groups[number], labels=(label, *others)[:MOST_LABELS])
            renamed.add(number)
            unused.remove(label)
    return [
        replace(group, children=tuple(_with_preferred_labels(job, group.children, unused))) if group.children else group
        for group in groups
    ]


def _one_text_each(job: Job) -> list[Group]:
    """Where no two texts are alike, assigning them all takes topics of one."""
    copies = job.corpus.copies
    texts = np.argsort(-copies, kind="stable")[: job.options.n_clusters or _MOST_LONE_TOPICS, None]
    names, whole = job.labeller.name(list(texts), most=1), np.ones(1)
    return _ranked(
        Group(name.labels, text, whole, whole > 0, float(copies[text[0]] / copies.sum()), keywords=name.keywords)
        for text, name in zip(texts, names, strict=True)
        if name.labels
    )


def _with_every_text(job: Job, groups: list[Group]) -> list[Group]:
    """Each text that is left over joins the boundary of the nearest group."""
    left, points = _leftovers(job, groups), job.placed.points
    flat = [replace(group, seeds=group.seeds or (group.members,), children=()) for group in groups]
    drawn = settled(root_of(flat), left, Centres(points).fits(points), assign_all=True)
    return [
        _extended(group, more.members, more.memberships.clip(0) * group.memberships.min(), core=False)
        for group, more in zip(groups, drawn, strict=True)
    ]
