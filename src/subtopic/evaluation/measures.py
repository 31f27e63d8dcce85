"""How well one task's clusters match its topics: Osiński's measures (section 4.2), the ARI and F1."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from statistics import fmean

from subtopic.base.errors import SubtopicError
from subtopic.evaluation.pairs import adjusted_rand_index
from subtopic.evaluation.tasks import Task

MEASURES = {
    "ari": "ARI",
    "topic_f1": "Topic F1",
    "contamination": "Cluster contamination",
    "topic_coverage": "Topic coverage",
    "ranked_coverage": "Ranked coverage",
    "snippet_coverage": "Snippet coverage",
    "outlier_detection": "Outlier detection",
    "clusters": "Clusters",
}
_LEAST_TOPIC_SIZE = 3  # The F1 of a smaller topic is mostly luck.
_DETECTED_F1 = 0.5


@dataclass(frozen=True)
class Outlier:
    topic: str
    size: int
    detected: bool


@dataclass(frozen=True)
class Score:
    """One clustering of one task."""

    measures: Mapping[str, float]
    """By name, without those that the task or its clusters leave undefined."""
    outliers: tuple[Outlier, ...]


def score(task: Task, clusters: Iterable[Iterable[int]]) -> Score:
    """Scores clusters, given best first as the positions of their documents."""
    members = [held for each in clusters if (held := checked_positions(each, len(task.answers)))]
    sizes = Counter(chain.from_iterable(task.answers))
    mixes = [Counter(chain.from_iterable(task.answers[position] for position in each)) for each in members]
    f1 = dict.fromkeys(sizes, 0.0)
    for cluster, mix in zip(members, mixes, strict=True):
        for topic, shared in mix.items():
            f1[topic] = max(f1[topic], 2 * shared / (sizes[topic] + len(cluster)))
    outliers = tuple(Outlier(topic, sizes[topic], f1[topic] >= _DETECTED_F1) for topic in task.outliers)
    simple, ranked = _topic_coverages(mixes, len(sizes))
    measures = {
        "ari": _ari(task.answers, members),
        "topic_f1": _mean([f1[topic] for topic, size in sizes.items() if size >= _LEAST_TOPIC_SIZE]),
        "contamination": _contamination(mixes, len(sizes)),
        "topic_coverage": simple,
        "ranked_coverage": ranked,
        "snippet_coverage": len(set[int]().union(*members)) / len(task.answers),
        "outlier_detection": _mean([outlier.detected for outlier in outliers]),
        "clusters": len(members),
    }
    return Score({name: value for name, value in measures.items() if value is not None}, outliers)


def checked_positions(positions: object, count: int) -> set[int]:
    if isinstance(positions, str | Mapping) or not isinstance(positions, Iterable):
        raise SubtopicError(f"a cluster's documents must be a list of positions, not {positions!r:.60}")
    listed = list(positions)
    for position in listed:
        if isinstance(position, bool) or not hasattr(position, "__index__") or not 0 <= position < count:
            raise SubtopicError(f"there is no position {position!r:.20} among the task's {count:,} documents")
    return set(listed)


def _ari(answers: Sequence[frozenset[str]], members: Sequence[Collection[int]]) -> float:
    """Among the judged documents: nobody has said which of the others belong together."""
    clusters_of: list[list[int]] = [[] for _ in answers]
    for cluster, positions in enumerate(members):
        for position in positions:
            clusters_of[position].append(cluster)
    judged = [position for position, answer in enumerate(answers) if answer]
    return adjusted_rand_index([answers[each] for each in judged], [clusters_of[each] for each in judged])


def _contamination(mixes: Sequence[Counter[str]], topics: int) -> float | None:
    """Each cluster's pairs from different topics, over the most that it could have, averaged by its size."""
    weighted, total = 0.0, 0
    for mix in mixes:
        size = mix.total()
        share, spare = divmod(size, topics)
        most = size**2 - spare * (share + 1) ** 2 - (topics - spare) * share**2
        weighted += size * (size**2 - sum(count**2 for count in mix.values())) / most if most else 0
        total += size
    return weighted / total if total else None


def _topic_coverages(mixes: Sequence[Counter[str]], topics: int) -> tuple[float, float]:
    """The share of topics that are the sole largest in some cluster, and the form that also rewards early ranks."""
    first_rank: dict[str, int] = {}
    for rank, mix in enumerate(mixes, 1):
        largest = mix.most_common(2)
        if largest and (len(largest) == 1 or largest[0][1] > largest[1][1]):
            first_rank.setdefault(largest[0][0], rank)
    if not first_rank:
        return 0.0, 0.0
    last = max(first_rank.values()) if len(first_rank) == topics else len(mixes)
    return len(first_rank) / topics, len(first_rank) / math.sqrt(last * topics)


def _mean(values: Sequence[float]) -> float | None:
    return fmean(values) if values else None
