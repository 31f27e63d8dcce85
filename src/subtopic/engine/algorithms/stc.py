"""Suffix tree clustering (Zamir and Etzioni): phrases are base clusters, and those with much the same texts merge."""

import numpy as np

from subtopic.base.options import Stc
from subtopic.engine.algorithms.groups import Group, Job
from subtopic.engine.algorithms.naming import CORE_SHARE, Members, is_topic, named
from subtopic.engine.algorithms.term_vectors import index_terms, quickest_rows
from subtopic.engine.maths.arrays import Floats, Ints, Sparse, count_matrix, dense, gaps, new_numbers, ranges, slices
from subtopic.engine.text.phrases import Phrases

# By the number of index terms in a phrase: one word is penalised, and more than six add nothing.
_LENGTH_FACTOR = np.array([0, 0.5, 2, 3, 4, 5, 6, 6, 6])
_MOST_REPEATED = 0.8  # The share of a cluster's texts that larger clusters may already show.


def cluster(job: Job, options: Stc) -> list[Group]:
    phrases = job.phrases(options.max_phrase_words)
    base, scores = _base_clusters(phrases, options)
    if not len(base):
        return []
    merged = _merge(phrases.texts, base, scores, options.merge_threshold)
    return named(job, _select(job, merged, options), options.label_count, longest=options.max_phrase_words)


def _base_clusters(phrases: Phrases, options: Stc) -> tuple[Ints, Floats]:
    """The best phrases, and their scores: the number of texts times a factor for length."""
    corpus = phrases.corpus
    words, sizes = phrases.words_among(index_terms(phrases, options)), gaps(phrases.texts.indptr)
    candidates = ((words > 0) & (sizes >= options.min_base_cluster_size)).nonzero()[0]
    scores = sizes[candidates] * _LENGTH_FACTOR[words[candidates]]
    # Phrases with the same texts are one base cluster, or near-copies of one page would take every place.
    # The sum of the sines of its texts' numbers is a set's fingerprint: no other set of whole numbers has the same.
    fingerprints = (phrases.texts @ np.sin(np.arange(1, len(corpus) + 1)))[candidates]
    ranked = np.argsort(-scores, kind="stable")
    firsts = np.unique(fingerprints[ranked], return_index=True)[1]
    best = ranked[np.sort(firsts)[: options.max_base_clusters]]
    return candidates[best], scores[best]


def _merge(holders: Sparse, base: Ints, scores: Floats, threshold: float) -> Sparse:
    """clusters × texts: the connected components of base clusters, with the total score of those that hold a text."""
    rows, sizes = quickest_rows(holders, base), gaps(holders.indptr)[base]
    # Two texts at least: under a low threshold, single ones would chain all the small base clusters together.
    too_few = np.maximum(np.floor(threshold * sizes), 1).astype(np.float32)
    covers = dense(rows @ rows.T) > too_few  # base × base: the row's cluster holds enough of the column's.
    first, second = np.divmod(covers.ravel().nonzero()[0], len(base))
    mutual = covers[second, first]
    component = components(first[mutual], second[mutual], len(base))
    texts = holders.indices[ranges(holders.indptr[base], sizes)]
    return count_matrix(component.repeat(sizes), texts, (component.max() + 1, holders.shape[1]), scores.repeat(sizes))


def components(first: Ints, second: Ints, count: int) -> Ints:
    """Numbers each node's component, given links in both directions. SciPy takes longer to check so small a graph."""
    nodes = lowest = np.arange(count)  # The lowest node that each is known to be connected with.
    while (lowest[first] != lowest[second]).any():
        lowest = lowest[lowest]
        np.minimum.at(lowest, first, lowest[second])
    return new_numbers(lowest == nodes)[lowest]


def _select(job: Job, merged: Sparse, options: Stc) -> list[Members]:
    """The largest clusters, but for those that mostly repeat larger ones, which serve only to make up `n_clusters`."""
    wanted, starts, spans = options.n_clusters or options.max_clusters, merged.indptr[:-1], slices(merged.indptr)
    sizes = np.add.reduceat(job.corpus.copies[merged.indices], starts)
    strength = np.add.reduceat(merged.data, starts)
    shown: set[int] = set()
    chosen: list[slice] = []
    spare: list[slice] = []
    for number in np.lexsort((-strength, -sizes)).tolist():  # By size, and then by strength.
        span = spans[number]
        texts = merged.indices[span].tolist()
        if len(chosen) == wanted or not is_topic(job, merged.indices[span]):
            break
        if len(shown.intersection(texts)) <= _MOST_REPEATED * len(texts):
            chosen.append(span)
            shown.update(texts)
        elif options.n_clusters:
            spare.append(span)
    memberships = merged.data / np.maximum.reduceat(merged.data, starts).repeat(gaps(merged.indptr))
    core = memberships >= CORE_SHARE
    return [Members(merged.indices[span], memberships[span], core[span]) for span in (chosen + spare)[:wanted]]
