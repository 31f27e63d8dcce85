"""The graded groups that the ranker is fitted on, and the labels that the product proposes for them today.

grades.jsonl holds no text. Each line names a task, the positions of one group's members, and the grades that a
language model gave to some labels, by a hash of each. It is "merged" if the number of topics was fixed.
So the grades outlast changes to features and to topics.
"""

import json
import zlib
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from tasks import FIELDS, read_task

from subtopic.base.layout import Layout
from subtopic.base.options import Semantic
from subtopic.base.topics import TOP
from subtopic.engine.algorithms.groups import Job
from subtopic.engine.labels.candidates import MOST_TOKENS, find_candidates
from subtopic.engine.labels.meaning import Meanings
from subtopic.engine.labels.ranker import Features, Ranker
from subtopic.engine.labels.sample import read_sample
from subtopic.engine.labels.shortlists import scored
from subtopic.engine.labels.wording import Wording
from subtopic.engine.maths.arrays import Floats, Ints
from subtopic.engine.text.corpus import build_corpus
from subtopic.engine.text.distinct import BLANK, distinct_texts

GRADES = Path(__file__).with_name("grades.jsonl")
UNGRADED, BAD, PASSABLE, GOOD, BEST = range(-1, 4)
KINDS = ("phrase", "pair", "subject")
_LAYOUT = Layout(FIELDS, "title")


class Rows(NamedTuple):
    """The labels of one kind that are proposed for a task's groups. Each array has the shape (labels,)."""

    labels: list[str]
    group: Ints
    features: Features
    scores: Floats
    grades: Ints


class GradedTask:
    """A task's graded groups, which are given as the lines of grades.jsonl are."""

    def __init__(self, bench: Path, lines: list[dict[str, Any]]) -> None:
        self.name, self.lines = lines[0]["task"], lines
        documents, query = read_task(bench, self.name)
        distinct = distinct_texts(documents, _LAYOUT)
        self.job = Job(build_corpus(distinct.texts, distinct.copies, _LAYOUT, query=query), Semantic())
        self.groups = [np.setdiff1d(distinct.text_of[line["members"]], BLANK) for line in lines]
        self.parents, labeller = [TOP] * len(lines), self.job.labeller
        sample = read_sample(self.job.corpus, labeller.roles, self.groups, self.parents)
        self._candidates = find_candidates(sample, sample.seeds, MOST_TOKENS)
        self._meanings = Meanings(self.job.placed, self.groups, self.parents)
        self._text = cache(Wording(self._candidates, labeller.speller, labeller.bans).text)

    def rows(self, ranker: Ranker, *, with_meaning: bool = True) -> dict[str, Rows]:
        """By their kind."""
        meanings, rows = self._meanings if with_meaning else None, {}
        for kind, proposals, scores in scored(self._candidates, meanings, ranker, merged="merged" in self.lines[0]):
            allowed = np.array([bool(self._text(proposal)) for proposal in proposals.each], bool)
            labels, group = list(filter(None, map(self._text, proposals.each))), proposals.group[allowed]
            grades = [
                self.lines[number]["grades"].get(label_hash(label), UNGRADED)
                for number, label in zip(group.tolist(), labels, strict=True)
            ]
            features = {name: values[allowed] for name, values in proposals.features.items()}
            rows[kind] = Rows(labels, group, features, scores[allowed], np.array(grades, int))
        return rows


def graded_tasks(bench: Path, lines: list[dict[str, Any]]) -> list[GradedTask]:
    by_task = defaultdict(list)
    for line in lines:
        by_task[line["task"], "merged" in line].append(line)
    return [GradedTask(bench, own) for own in by_task.values()]


def read_grades() -> list[dict[str, Any]]:
    return [json.loads(line) for line in GRADES.read_text().splitlines()]


def label_hash(label: str) -> str:
    return f"{zlib.crc32(label.lower().replace('-', ' ').encode()):08x}"[:5]
