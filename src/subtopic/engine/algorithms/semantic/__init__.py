"""The default algorithm: topics by words and meaning, each with a core, a boundary, sub-topics and phrase labels."""

from dataclasses import replace

import numpy as np

from subtopic.base.options import Semantic
from subtopic.base.progress import report
from subtopic.base.topics import TOP
from subtopic.engine.algorithms.groups import Group, Job, flattened
from subtopic.engine.algorithms.semantic.hierarchy import find_topics
from subtopic.engine.labels.labeller import Affinity
from subtopic.engine.maths.arrays import Floats, Ints, inverse, membership_matrix, offsets, ranges, unit_rows

_PARENT_SHARE = 0.5  # Of a parent's meaning, taken from its children's: their labels should say what sets them apart.
_LEAST_AFFINITY = 0.05
_AFFINITY_POWER = 1.2


def cluster(job: Job, options: Semantic) -> list[Group]:
    report("Comparing texts")
    tree = find_topics(job.placed.points, job.corpus.copies, options.n_clusters)
    report("Choosing labels")
    groups, parents = flattened(tree)
    cores = [group.members[group.core] for group in groups]
    labels = iter(
        job.labeller().name_tree([group.members for group in groups], parents, affinity=_affinity(job, cores, parents))
    )

    def named(siblings: tuple[Group, ...]) -> tuple[Group, ...]:
        return tuple(replace(group, labels=next(labels), children=named(group.children)) for group in siblings)

    return list(named(tree))


def _affinity(job: Job, groups: list[Ints], parents: list[int]) -> Affinity | None:
    """Scores a phrase by the cosine between its meaning and its group's."""
    corpus, phrases = job.corpus, job.labeller().phrases
    if (text_meanings := job.placed.text_meanings) is None:
        return None
    centres = unit_rows(membership_matrix(groups, len(corpus)) @ text_meanings)
    above = np.array(parents, dtype=np.intp)
    centres = unit_rows(centres - _PARENT_SHARE * centres[above] * (above != TOP)[:, None].astype(np.float32))

    def affinity(group: Ints, phrase: Ints) -> Floats:
        lengths = phrases.length[phrase]
        meanings = job.placed.space.meanings(corpus, ranges(phrases.first[phrase], lengths), offsets(lengths))
        cosines = np.einsum("ij,ij->i", meanings, centres[group]) * inverse(
            np.sqrt(np.einsum("ij,ij->i", meanings, meanings))
        )
        result: Floats = (np.maximum(cosines, 0) + _LEAST_AFFINITY) ** _AFFINITY_POWER
        return result

    return affinity
