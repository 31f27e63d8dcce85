"""Scoring clusterings against reference topics. No other part of the package reads those topics."""

from subtopic.evaluation.density import Density
from subtopic.evaluation.figures import Comparison
from subtopic.evaluation.measures import Outlier, Score, score
from subtopic.evaluation.mixtures import merge_topics
from subtopic.evaluation.pairs import adjusted_rand_index
from subtopic.evaluation.reading import read_tasks
from subtopic.evaluation.report import Evaluation
from subtopic.evaluation.running import evaluate
from subtopic.evaluation.tasks import Task

__all__ = [
    "Comparison",
    "Density",
    "Evaluation",
    "Outlier",
    "Score",
    "Task",
    "adjusted_rand_index",
    "evaluate",
    "merge_topics",
    "read_tasks",
    "score",
]
