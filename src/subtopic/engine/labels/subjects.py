"""Broad subjects, such as "Sport", for the groups whose members have a theme in common but no phrase.

Reports on football, tennis and skiing seldom say "sport", and any phrase of theirs would name only a few of them.
subjects.tsv has a line for each subject: its name in each language, and some English words that say what it covers.
"""

import csv
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from subtopic.base.topics import TOP
from subtopic.engine.labels.candidates import Candidates
from subtopic.engine.labels.meaning import Meanings
from subtopic.engine.labels.proposals import Proposals
from subtopic.engine.labels.ranker import Features
from subtopic.engine.maths.arrays import Floats, Ints, unit_rows
from subtopic.engine.meaning.static import StaticTable

_FEWEST_MEMBERS = 4
_MOST_COVERAGE = 0.7  # Where more of a group's members share a word, that word names it better.


def propose_subjects(candidates: Candidates, best: Ints, phrases: Features, meanings: Meanings) -> Proposals | None:
    """The subject nearest to each top-level group, if subjects have names in the texts' language.

    `best` has each group's best phrase, and `phrases` the features of all phrases.
    """
    sample, subjects = candidates.sample, _subjects()
    language = sample.corpus.lexicon.languages.main
    coverage = phrases["share with its commonest word"][best]
    is_wanting = (sample.sizes >= _FEWEST_MEMBERS) & (best >= 0) & (coverage < _MOST_COVERAGE)
    group = (is_wanting & (sample.parents == TOP)).nonzero()[0]
    if language not in subjects[0]:
        return None
    vectors = _vectors(meanings.space.table)
    cosines = meanings.centres[group] @ vectors.T  # (groups, subjects)
    subject, (second, nearest) = cosines.argmax(axis=1), np.sort(cosines)[:, -2:].T
    of_texts = meanings.texts @ vectors.T  # (texts, subjects)
    is_nearest = (of_texts == of_texts.max(axis=1, keepdims=True)).astype(np.float32)
    members_nearest = (meanings.members @ is_nearest)[group, subject]
    features = {
        "cosine": nearest,
        "lead over the next": nearest - second,
        "mean cosine of a member": (meanings.members @ of_texts)[group, subject] / sample.sizes[group],
        "share of members nearest to it": members_nearest / sample.sizes[group],
        "share of those nearest that are members": members_nearest / (is_nearest.sum(axis=0)[subject] + 1),
        "cosine of the best phrase": phrases["cosine"][best[group]],
        "coverage of the best phrase": coverage[group],
        "log members": np.log(sample.seats[group]),
        "there is a query": np.full(len(group), bool(sample.corpus.lexicon.query)),
    }
    return Proposals([subjects[each][language] for each in subject.tolist()], group, features)


@cache
def _subjects() -> list[dict[str, str]]:
    with Path(__file__).with_name("subjects.tsv").open(encoding="utf-8", newline="") as lines:
        return list(csv.DictReader(lines, delimiter="\t"))


@lru_cache(maxsize=4)
def _vectors(table: StaticTable) -> Floats:
    """(subjects, dimensions): what sets each one's words apart from the others'."""
    means = np.array([unit_rows(table.form_vectors(each["words"].split())).mean(axis=0) for each in _subjects()])
    return unit_rows(means - means.mean(axis=0))
