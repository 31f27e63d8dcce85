"""Broad subjects, such as "Sport", for the groups whose members have a theme in common but no phrase.

Reports on football, tennis and skiing seldom say "sport", and any phrase of theirs would name only a few of them.
subjects.tsv has a line for each subject: its name in each language, and some English words that say what it covers.
"""

import csv
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from subtopic.base.topics import TOP
from subtopic.engine.labels.candidates import Candidates
from subtopic.engine.labels.meaning import Meanings
from subtopic.engine.labels.proposals import Proposals
from subtopic.engine.labels.ranker import Features
from subtopic.engine.maths.arrays import Floats, Ints, offsets, row_products, unit_rows
from subtopic.engine.meaning.static import StaticTable

_FEWEST_MEMBERS = 4
_MOST_COVERAGE = 0.7  # Where more of a group's members share a word, that word names it better.
_PROPOSED = 2  # For each group. The nearest may be too narrow or too broad.


class Subjects(NamedTuple):
    vectors: Floats  # (subjects, dimensions)
    nearness: Floats  # (groups, subjects)
    truth: Floats  # (groups, subjects) The cosine with all that the members say, less that of the group's nearest.


def subjects_of(meanings: Meanings) -> Subjects:
    """A group's subject must be true of it, and set it apart: "Health" does only the first among medical papers."""
    vectors = _vectors(meanings.space.table)
    apart, whole = meanings.centres @ vectors.T, meanings.whole_centres @ vectors.T
    return Subjects(vectors, (apart + whole) / 2, whole - whole.max(axis=1, keepdims=True))


def propose_subjects(
    candidates: Candidates, best: Ints, phrases: Features, meanings: Meanings, subjects: Subjects
) -> Proposals | None:
    """The subjects nearest to each top-level group, if subjects have names in the texts' language.

    `best` has each group's best phrase, and `phrases` the features of all phrases.
    """
    sample, names = candidates.sample, _subjects()
    language = sample.corpus.lexicon.languages.main
    coverage = phrases["share with its commonest word"][best]
    is_wanting = (sample.sizes >= _FEWEST_MEMBERS) & (best >= 0) & (coverage < _MOST_COVERAGE)
    wanting = (is_wanting & (sample.parents == TOP)).nonzero()[0]
    if language not in names[0] or not len(wanting):
        return None
    vectors, nearness = subjects.vectors, subjects.nearness[wanting]
    ranked = (-nearness).argsort(axis=1)[:, : _PROPOSED + 1]
    nearness = np.take_along_axis(nearness, ranked, axis=1)
    group, subject = wanting.repeat(_PROPOSED), ranked[:, :_PROPOSED].ravel()  # (proposals,)

    of_texts = meanings.texts @ vectors[subject].T  # (texts, proposals)
    own = group, np.arange(len(group))
    mean_cosine = (meanings.members @ of_texts)[own] / sample.sizes[group]
    is_near = (of_texts > mean_cosine / 2).astype(np.float32)
    members_near = (meanings.members @ is_near)[own]
    features = {
        "cosine": row_products(vectors[subject], meanings.centres[group]),
        "cosine with all that is said": subjects.truth[group, subject],
        "lead over the next": (nearness[:, :-1] - nearness[:, 1:]).ravel(),
        "lag behind the nearest": (nearness[:, :1] - nearness[:, :-1]).ravel(),
        "mean cosine of a member": mean_cosine,
        "share of members near it": members_near / sample.sizes[group],
        "share of those near it that are members": members_near / (is_near.sum(axis=0) + 1),
        "cosine of the best phrase": phrases["cosine"][best[group]],
        "the best phrase is a name": phrases["name"][best[group]],
        "log members": np.log(sample.seats[group]),
        "there is a query": np.full(len(group), bool(sample.corpus.lexicon.query)),
    }
    return Proposals([names[each][language] for each in subject.tolist()], group, features)


@cache
def _subjects() -> list[dict[str, str]]:
    with Path(__file__).with_name("subjects.tsv").open(encoding="utf-8", newline="") as lines:
        return list(csv.DictReader(lines, delimiter="\t"))


@lru_cache(maxsize=4)
def _vectors(table: StaticTable) -> Floats:
    """(subjects, dimensions): what sets each one's words apart from the others'."""
    words = [each["words"].split() for each in _subjects()]
    vectors = unit_rows(table.form_vectors(list(chain.from_iterable(words))))
    counts = np.array(list(map(len, words)))
    means = np.add.reduceat(vectors, offsets(counts)[:-1]) / counts[:, None].astype(np.float32)
    return unit_rows(means - means.mean(axis=0))
