"""Merge-then-cluster sets: known topics mixed, for an algorithm to separate again (Osiński, section 4.1)."""

import random
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from subtopic.base.errors import LimitError, SubtopicError, whole_number
from subtopic.base.limits import MAX_DOCUMENTS
from subtopic.evaluation.reading import Tasks, as_tasks
from subtopic.evaluation.tasks import Task

OUTLIER_SIZES = (100, 50, 40, 30, 20, 15, 10)


class _Design(NamedTuple):
    topics: int
    per_topic: int
    outliers: int
    percent: int

    @property
    def per_outlier(self) -> int:
        return max(1, round(self.per_topic * self.percent / 100))

    @property
    def name(self) -> str:
        return f"{self.topics}" + f"+{self.outliers}-{self.percent}pct" * bool(self.outliers)


def merge_topics(
    tasks: Tasks,
    topics: int | Iterable[int] = range(2, 9),
    *,
    per_topic: int = 28,
    outliers: int | Iterable[int] = 0,
    outlier_sizes: int | Iterable[int] = OUTLIER_SIZES,
    repeats: int = 3,
    seed: int = 0,
) -> list[Task]:
    """New tasks, each a random draw from the topics of one given task. Only documents with a single topic are drawn.

    Args:
        tasks: What `evaluate` takes.
        topics: The numbers of main topics in a set.
        per_topic: The documents of each main topic.
        outliers: The numbers of outlier topics added. Where ids are paths, as `sports/Golf` is, the main topics then
            share a parent and the outliers come from elsewhere.
        outlier_sizes: An outlier topic's documents, in per cent of `per_topic`.
        repeats: The sets drawn for each combination, from each task that has enough topics.
        seed: The same seed gives the same sets.
    """
    per_topic, repeats = whole_number("per_topic", per_topic, least=1), whole_number("repeats", repeats, least=1)
    percents = _numbers("an outlier size", outlier_sizes, 1, 100)
    designs = [
        _Design(count, per_topic, extra, percent)
        for count, extra in product(
            _numbers("a number of topics", topics, 1, 1000), _numbers("outliers", outliers, 0, 20)
        )
        for percent in (percents if extra else [0])
    ]
    sources = [(task, _single_topic_positions(task)) for task in as_tasks(tasks)]
    sets: list[Task] = []
    room = MAX_DOCUMENTS
    for design in designs:
        able = [(task, held, pools) for task, held in sources if (pools := _pools(held, design))]
        if not able:
            most = max(len(_at_least(held, per_topic)) for _, held in sources)
            raise SubtopicError(
                f"too few topics for a set of {design.topics}{f' and {design.outliers} more' * bool(design.outliers)}: "
                f"at most {most} in a task have {per_topic:,} documents of their own"
            )
        room -= len(able) * repeats * (design.topics * per_topic + design.outliers * design.per_outlier)
        if room < 0:
            raise LimitError(f"the sets would hold more than the limit of {MAX_DOCUMENTS:,} documents")
        for (task, held, pools), repeat in product(able, range(1, repeats + 1)):
            name = f"{task.id}-{design.name}-{repeat}"
            # A generator for each set, so that asking for more sets leaves the others as they were.
            sets.append(_draw(name, task, held, pools, design, random.Random(f"{seed} {design.name} {repeat}")))
    return sets


def _numbers(name: str, given: Any, least: int, most: int) -> list[int]:
    listed = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    numbers = list(dict.fromkeys(whole_number(name, each, least=least, most=most) for each in listed))
    if not numbers:
        raise SubtopicError(f"expected {name}, not an empty list")
    return numbers


def _single_topic_positions(task: Task) -> dict[str, list[int]]:
    held = defaultdict(list)
    for position, answer in enumerate(task.answers):
        if len(answer) == 1:
            held[min(answer)].append(position)
    return dict(sorted(held.items()))


def _at_least(held: Mapping[str, Sequence[int]], size: int) -> list[str]:
    return [topic for topic, positions in held.items() if len(positions) >= size]


def _pools(held: Mapping[str, Sequence[int]], design: _Design) -> list[tuple[list[str], list[str]]]:
    """The ways to draw a set: the topics to take the main ones from, and those to take the outliers from."""
    large, small = _at_least(held, design.per_topic), _at_least(held, design.per_outlier)
    if len(large) < design.topics or len(small) < design.topics + design.outliers:
        return []
    families = defaultdict(list)
    for topic in large if design.outliers else []:
        families[_parent(topic)].append(topic)
    related = [
        (family, strangers)
        for parent, family in families.items()
        if parent and len(family) >= design.topics
        if len(strangers := [topic for topic in small if _parent(topic) != parent]) >= design.outliers
    ]
    return related or [(large, small)]


def _parent(topic: str) -> str:
    return topic.rpartition("/")[0]


def _draw(
    name: str,
    task: Task,
    held: Mapping[str, Sequence[int]],
    pools: Sequence[tuple[list[str], list[str]]],
    design: _Design,
    chance: random.Random,
) -> Task:
    large, small = chance.choice(pools)
    sizes = dict.fromkeys(chance.sample(large, design.topics), design.per_topic)
    outliers = chance.sample([topic for topic in small if topic not in sizes], design.outliers)
    sizes |= dict.fromkeys(outliers, design.per_outlier)
    positions = [position for topic, size in sizes.items() for position in chance.sample(held[topic], size)]
    chance.shuffle(positions)
    return Task(
        name,
        replace(task.documents, records=[task.documents[position] for position in positions]),
        tuple(task.answers[position] for position in positions),
        {topic: task.topics[topic] for topic in sizes},
        tuple(outliers),
        task.language,
    )
