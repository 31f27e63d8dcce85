"""The listed subjects.

subjects.tsv has a line for each: its name in each language, the broader subject that it is part of, and some English
words that say what it covers.
"""

import csv
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path

import numpy as np

from subtopic.base.topics import TOP
from subtopic.engine.maths.arrays import Floats, offsets, unit_rows
from subtopic.engine.meaning.static import StaticTable


class SubjectTree:
    def __init__(self, columns: dict[str, list[str]]) -> None:
        self.words = [cell.split() for cell in columns.pop("words")]
        self.broader = np.array([columns["en"].index(name) if name else TOP for name in columns.pop("broader")])
        self.names = columns  # By language.
        # (subjects, subjects): 1 where the row's subject is the column's, or is part of it.
        self._within = np.eye(len(self.words), dtype=np.float32)
        for subject in (self.broader != TOP).nonzero()[0]:  # Each is listed after its broader one.
            self._within[subject] += self._within[self.broader[subject]]
        self.depth, self.breadth = self._within.sum(axis=1) - 1, self._within.sum(axis=0)

    def totals(self, votes: Floats) -> Floats:
        """(groups, subjects): each subject's votes, with those of all its parts."""
        return votes.astype(np.float32) @ self._within


@cache
def subject_tree() -> SubjectTree:
    with Path(__file__).with_name("subjects.tsv").open(encoding="utf-8", newline="") as lines:
        return SubjectTree({heading: cells for heading, *cells in zip(*csv.reader(lines, delimiter="\t"), strict=True)})


@lru_cache(maxsize=4)
def subject_vectors(table: StaticTable) -> Floats:
    """(subjects, dimensions): what sets each one's words apart from the others'."""
    words = subject_tree().words
    vectors = unit_rows(table.form_vectors(list(chain.from_iterable(words))))
    counts = np.array(list(map(len, words)))
    means = np.add.reduceat(vectors, offsets(counts)[:-1]) / counts[:, None].astype(np.float32)
    return unit_rows(means - means.mean(axis=0))
