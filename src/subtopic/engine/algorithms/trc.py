"""Tolerance rough set clustering (Nguyen and Ho, section 5): overlapping k-means on enriched vectors."""

from typing import NamedTuple

import numpy as np

from subtopic.base.options import Trc
from subtopic.engine.algorithms.groups import Group, Job
from subtopic.engine.algorithms.naming import Members, is_topic, named
from subtopic.engine.algorithms.term_vectors import (
    Rows,
    blocks,
    dense_rows,
    group_entries,
    nearest,
    quickest_rows,
    tolerance_vectors,
)
from subtopic.engine.maths.arrays import (
    Bools,
    Floats,
    Ints,
    Sparse,
    count_matrix,
    dense,
    gaps,
    least_of_each,
    members_of,
    unit_rows,
)
from subtopic.engine.maths.kmeans import seed_rows

_MOST_ITERATIONS = 2
_SAME_CLUSTER = 0.9  # The cosine above which the authors' implementation merges two representatives.
_COPIED, _COPYING = 0.5, 0.8  # The shares of a cluster and of a smaller one that, if shared, make them near-copies.
_MOST_OVERLAP = 15  # Clusters of one text. With many clusters and a low threshold, each would hold nearly all.
_MOST_NEIGHBOURS = 2000  # Leftovers are compared with no more assigned texts, which keeps the cost linear.


class Assigned(NamedTuple):
    """Pairs of a text and a cluster that holds it, text by text."""

    text: Ints
    cluster: Ints
    membership: Floats


def cluster(job: Job, options: Trc) -> list[Group]:
    plain, vectors = tolerance_vectors(job.phrases(), options)
    if not plain.data.any():
        return []
    enriched = quickest_rows(vectors, np.arange(len(job.corpus)))
    assigned = _overlapping_kmeans(plain, enriched, options)
    if not options.n_clusters:
        assigned = without_near_copies(_without_unions(assigned))
    # A cluster's lower approximation: the texts that are near its representative and no other.
    core = np.bincount(assigned.text)[assigned.text] == 1
    if options.leftovers == "nearest" and len(assigned.text):
        assigned = _joined([assigned, assign_leftovers(enriched, assigned)])
        core = np.concatenate([core, np.zeros(len(assigned.text) - len(core), dtype=bool)])
    found = [Members(assigned.text[at], assigned.membership[at], core[at]) for at in members_of(assigned.cluster)]
    return named(job, [each for each in found if is_topic(job, each.texts)], options.label_count)


def _overlapping_kmeans(plain: Sparse, enriched: Rows, options: Trc) -> Assigned:
    """Algorithm 3, from seeds that involve no chance."""
    wanted, threshold = options.n_clusters or options.max_clusters, options.similarity_threshold
    assigned = _assign(enriched, dense_rows(plain, seed_rows(enriched, wanted)), threshold)
    for _ in range(_MOST_ITERATIONS):
        if not len(assigned.text):
            break
        current = _without_repeats(representatives(plain, assigned, options))
        if options.n_clusters and len(current) < wanted and len(left := _unassigned(enriched, assigned)):
            seeds = left[seed_rows(enriched[left], wanted - len(current))]
            current = np.vstack([current, dense_rows(plain, seeds)])
        before, assigned = assigned, _assign(enriched, current, threshold)
        if np.array_equal(before.text, assigned.text) and np.array_equal(before.cluster, assigned.cluster):
            break
    return assigned


def _assign(enriched: Rows, representatives: Floats, threshold: float) -> Assigned:
    """Each text goes to every representative that is near enough."""
    columns, parts = np.ascontiguousarray(representatives.T), []
    for start, block in blocks(enriched, len(representatives)):
        similarity = block @ columns  # texts × clusters
        if len(representatives) > _MOST_OVERLAP:
            farther = np.argpartition(-similarity, _MOST_OVERLAP)[:, _MOST_OVERLAP:]
            np.put_along_axis(similarity, farther, 0, axis=1)
        text, cluster = (similarity > threshold).nonzero()
        parts.append(Assigned(start + text, cluster, similarity[text, cluster]))
    return _joined(parts)


def _joined(parts: list[Assigned]) -> Assigned:
    return Assigned(*map(np.concatenate, zip(*parts, strict=True)))


def representatives(plain: Sparse, assigned: Assigned, options: Trc) -> Floats:
    """Algorithm 1: a unit row for each cluster, of its frequent terms and one term of each member that has none."""
    sizes = np.bincount(assigned.cluster)
    shape = (len(sizes), plain.shape[1])
    pair, cells, weights = group_entries(plain, assigned.cluster, assigned.text)
    holders = np.bincount(cells, minlength=shape[0] * shape[1])  # clusters × terms, flattened.
    # Choose among the members' weights: those of frequent terms, and then the heaviest of a member with none.
    chosen = holders[cells] / sizes[assigned.cluster][pair] > options.sigma
    unrepresented = (np.bincount(pair, chosen)[pair] == 0).nonzero()[0]
    heaviest = unrepresented[least_of_each(pair[unrepresented], -weights[unrepresented])]
    chosen[heaviest] = True
    kept, rows = cells[chosen], np.zeros(len(holders), np.float32)
    # Dividing a whole row by the number of members would change no cosine.
    rows[kept] = np.bincount(cells, weights)[kept] / (holders[kept] if options.average_over == "holders" else 1)
    return unit_rows(rows.reshape(shape)[sizes > 0])


def _without_repeats(rows: Floats) -> Floats:
    """Each row that is nearly the same as an earlier one is merged into it."""
    first = (rows @ rows.T > _SAME_CLUSTER).argmax(axis=1)  # The earliest that each is like, which may be itself.
    repeats = first < np.arange(len(rows))
    if not repeats.any():
        return rows
    for row in repeats.nonzero()[0][::-1].tolist():
        rows[first[row]] += rows[row]
    return unit_rows(rows[~repeats])


def _without_unions(assigned: Assigned) -> Assigned:
    """A seed on two subjects gathers the texts of both. A cluster goes if each of its texts is in a smaller one."""
    sizes = np.bincount(assigned.cluster)
    needed = assigned.cluster[least_of_each(assigned.text, sizes[assigned.cluster])]  # Each text's smallest.
    return _only(assigned, np.bincount(needed, minlength=len(sizes)) > 0)


def without_near_copies(assigned: Assigned) -> Assigned:
    """Representatives that differ may gather much the same texts, which would leave neither cluster a core."""
    if not len(assigned.text):
        return assigned
    held = count_matrix(assigned.cluster, assigned.text, (assigned.cluster.max() + 1, assigned.text[-1] + 1))
    sizes = gaps(held.indptr)
    largest_first = np.argsort(-sizes, kind="stable")
    rows, sizes = quickest_rows(held, largest_first), sizes[largest_first]
    shared = dense(rows @ rows.T)  # clusters × clusters: the texts in both.
    alike = (shared > _COPYING * sizes[:, None]) & (shared > _COPIED * sizes)
    kept = np.empty(len(sizes), dtype=bool)
    kept[largest_first] = alike.argmax(axis=1) == np.arange(len(sizes))  # It is like no larger one.
    return _only(assigned, kept)


def _only(assigned: Assigned, clusters: Bools) -> Assigned:
    kept = clusters[assigned.cluster]
    return Assigned(assigned.text[kept], assigned.cluster[kept], assigned.membership[kept])


def _unassigned(enriched: Rows, assigned: Assigned) -> Ints:
    """The texts in no cluster, but for those without terms, which are near nothing."""
    left = enriched @ np.ones(enriched.shape[1], np.float32) > 0
    left[assigned.text] = False
    texts: Ints = left.nonzero()[0]
    return texts


def assign_leftovers(enriched: Rows, assigned: Assigned) -> Assigned:
    """Algorithm 4: a text in no cluster joins the one to which its nearest assigned neighbour belongs most."""
    pairs = least_of_each(assigned.text, -assigned.membership)  # Each text with its strongest cluster.
    pairs = pairs[:: 1 + (len(pairs) - 1) // _MOST_NEIGHBOURS]
    left = _unassigned(enriched, assigned)
    neighbour, cosine = nearest(enriched[left], dense(enriched[assigned.text[pairs]]))
    near = cosine > 0
    through = pairs[neighbour[near]]
    return Assigned(left[near], assigned.cluster[through], assigned.membership[through] * cosine[near])
