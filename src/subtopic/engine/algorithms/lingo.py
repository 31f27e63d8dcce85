"""Lingo (Osiński): find the labels first, then the documents that belong under each.

Phase one, preprocessing, has made the corpus. `lingo_space.py` holds phase two, and this module the other three.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from subtopic.base.options import Lingo
from subtopic.engine.algorithms.groups import Group, Job
from subtopic.engine.algorithms.lingo_space import TermSpace, term_space
from subtopic.engine.algorithms.naming import with_keywords
from subtopic.engine.algorithms.term_vectors import quickest_rows, typicalities
from subtopic.engine.labels.labeller import MOST_LABELS, Labeller
from subtopic.engine.labels.spelling import LabelKey
from subtopic.engine.maths.arrays import (
    Bools,
    Floats,
    Ints,
    Sparse,
    dense,
    gaps,
    offsets,
    row_entries,
    rows_matrix,
    slices,
    spread,
    unit_rows,
)
from subtopic.engine.maths.factorisations import FACTORISATIONS
from subtopic.engine.text.phrases import Phrases

# These two bound the factorisation, so that the cost stays linear. Every text is still assigned.
_MOST_FACTORISED = 10_000
_MOST_COUNTED = 2_500  # The number of labels sought stops growing here.

_LEAST_COSINE = 0.15
_SHORTLIST = 12  # Phrases tried for each base vector, as the nearest may be banned or taken.
_BASE_BLOCK = 32
_ATTEMPTS = 5
_CHANCE_SIZE = 25  # Among this many texts, two sharing one word is a coincidence.


@dataclass(frozen=True)
class _Label:
    text: str
    key: LabelKey
    candidate: int
    fit: float  # How well it describes its base vector.


class _Assigned(NamedTuple):
    """Pairs of a label and a text under it, label by label."""

    label: Ints
    text: Ints
    whole: Bools  # The text holds all of the label's words.


def cluster(job: Job, options: Lingo) -> list[Group]:
    phrases = job.phrases(options.max_phrase_words)
    space = term_space(phrases, job.labeller.roles, options)
    if not len(space.phrases):
        return []
    wanted = options.n_clusters
    k = wanted or max(1, int(options.desired_cluster_count / 10 * math.sqrt(min(len(job.corpus), _MOST_COUNTED))))
    best: list[Group] = []
    for _ in range(_ATTEMPTS):
        base = _base_vectors(space.texts, k, options)
        if not (labels := _induce_labels(space, base, phrases, job.labeller)):
            break
        groups = _topics(job, space, labels, _assign(space, labels, options.assignment), options)
        best = max(best, groups, key=len)
        if not wanted or len(best) >= wanted or len(base) < k:
            break
        k = min(k + max(wanted - len(groups), k // 4), 2 * wanted + _ATTEMPTS)  # Merging and pruning left too few.
    return with_keywords(job, best)


def _base_vectors(texts: Sparse, k: int, options: Lingo) -> Floats:
    """Phase three: up to k unit rows in the space of terms, each standing for one topic."""
    if (count := texts.shape[0]) > _MOST_FACTORISED:
        texts = texts[spread(np.arange(count), _MOST_FACTORISED)]
    return unit_rows(FACTORISATIONS[options.factorization](texts, k).base.T)


def _induce_labels(space: TermSpace, base: Floats, phrases: Phrases, labeller: Labeller) -> list[_Label]:
    """Still phase three: the nearest phrase to each base vector. The best matches choose first, and none repeats."""
    labels: dict[LabelKey, _Label] = {}
    for shortlist in sorted(_shortlists(space, base)):
        for negated_fit, candidate in shortlist:
            spans = phrases.spans(space.phrases[candidate])
            if not negated_fit or (key := labeller.speller.key(spans)) in labels:
                continue
            if (text := labeller.speller.spell(spans)) and not labeller.bans.refuse(text, key):
                labels[key] = _Label(text, key, candidate, -negated_fit)
                break
    return list(labels.values())


def _shortlists(space: TermSpace, base: Floats) -> Iterator[list[tuple[float, int]]]:
    """For each base vector, its best candidates in order. Each follows its fit, negated so that the best sort first."""
    for first in range(0, len(base), _BASE_BLOCK):
        # A singular vector's sign is arbitrary.
        cosines = np.abs(space.candidates @ base[first : first + _BASE_BLOCK].T)
        negated = np.multiply(cosines.T, -space.appeal, order="C")  # base vectors × candidates
        best = np.argpartition(negated, min(_SHORTLIST, negated.shape[1]) - 1)[:, :_SHORTLIST]
        for fits, candidates in zip(np.take_along_axis(negated, best, 1).tolist(), best.tolist(), strict=True):
            yield sorted(zip(fits, candidates, strict=True))


def _assign(space: TermSpace, labels: list[_Label], assignment: str) -> _Assigned:
    """Phase four: the texts under each label, out of those that share a word with it."""
    candidates = np.array([label.candidate for label in labels], np.intp)
    count, holders = space.texts.shape[0], space.texts.tocsc()
    # List the words of each label, and then each word's *uses*: the texts that hold it.
    word_label, words = row_entries(space.candidates.indptr, candidates)
    use_word, uses = row_entries(holders.indptr, space.candidates.indices[words])
    # Gather the uses into pairs of a label and a text.
    use_cells = word_label[use_word] * count + holders.indices[uses]
    cells, use_pair, shared_words = np.unique(use_cells, return_inverse=True, return_counts=True)
    label, text = np.divmod(cells, count)
    whole = shared_words == np.bincount(word_label)[label]
    if assignment == "words":
        kept = whole
    elif assignment == "phrase":
        quoted_label, quotes = row_entries(space.occurrences.indptr, space.phrases[candidates])
        kept = np.isin(cells, quoted_label * count + space.occurrences.indices[quotes])
    else:
        cosines = np.bincount(use_pair, space.candidates.data[words][use_word] * holders.data[uses])
        kept = cosines > _LEAST_COSINE
    return _Assigned(label[kept], text[kept], whole[kept])


def _topics(job: Job, space: TermSpace, labels: list[_Label], assigned: _Assigned, options: Lingo) -> list[Group]:
    """Phase five: prunes the labels with too few documents, and merges those with much the same ones."""
    copies = job.corpus.copies
    members = rows_matrix(assigned.label, assigned.text, shape=(len(labels), len(copies)))
    large_enough = members @ copies >= [_least_size(job, label, options) for label in labels]
    strength = gaps(members.indptr) * [label.fit for label in labels]
    order = np.argsort(-strength, kind="stable")
    families = _merge(members, order[large_enough[order]], options.merge_threshold)
    if not families:
        return []
    group, text, core = _united(families, assigned, copies)
    typicality = typicalities(space.texts, group, text)
    shares = (np.bincount(group, copies[text], len(families)) / copies.sum()).tolist()
    spans = slices(offsets(np.bincount(group, minlength=len(families))))
    return [
        Group(_names([labels[number] for number in family]), text[span], typicality[span], core[span], share)
        for family, span, share in zip(families, spans, shares, strict=True)
    ]


def _least_size(job: Job, label: _Label, options: Lingo) -> int:
    by_chance = len(label.key) == 1 and len(job.corpus) >= _CHANCE_SIZE and not options.n_clusters
    return max(options.min_cluster_size, 3) if by_chance else options.min_cluster_size


def _merge(members: Sparse, order: Ints, threshold: float) -> list[list[int]]:
    """Families of labels. Each joins the first whose leader it overlaps enough, so that merges can't form chains."""
    rows = quickest_rows(members, np.arange(members.shape[0]))
    shared = dense(rows @ rows.T)  # labels × labels: the texts under both.
    sizes = shared.diagonal()
    alike = ((shared >= threshold * np.maximum.outer(sizes, sizes) - 1e-3) & (shared > 0)).tolist()
    families: dict[int, list[int]] = {}
    for label in order.tolist():
        leader = next((leader for leader in families if alike[label][leader]), label)
        families.setdefault(leader, []).append(label)
    return list(families.values())


def _united(families: list[list[int]], assigned: _Assigned, copies: Ints) -> _Assigned:
    """The texts of each family, as if under its leader's label."""
    family_of = np.full(assigned.label[-1] + 1, -1)  # A pruned label is in none.
    leads = np.zeros(len(family_of), dtype=bool)
    for number, family in enumerate(families):
        family_of[family], leads[family[0]] = number, True
    cells, pair = np.unique(family_of[assigned.label] * len(copies) + assigned.text, return_inverse=True)
    group, text = np.divmod(cells, len(copies))
    whole = np.bincount(pair, assigned.whole & leads[assigned.label]) > 0
    weight = copies[text]
    family_weight = np.bincount(group + 1, weight)[group + 1]
    # A text with so many copies that it would be most of the topic must be about the whole label.
    dominant = (weight > 2) & (2 * weight > family_weight)
    kept = (group >= 0) & (whole | ~dominant)
    return _Assigned(group[kept], text[kept], whole[kept])


def _names(family: list[_Label]) -> tuple[str, ...]:
    """The leader's label, and those merged with it that say something else."""
    shown: list[_Label] = []
    for label in family:
        if not any(label.key <= other.key or other.key <= label.key for other in shown):
            shown.append(label)
    return tuple(label.text for label in shown[:MOST_LABELS])
