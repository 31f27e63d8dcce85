"""`evaluate()`: clustering each task with each algorithm, and scoring what comes out."""

import json
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from typing import Any, TypeAlias

from subtopic.api.clustering import cluster
from subtopic.base.errors import LimitError, SubtopicError, whole_number
from subtopic.base.limits import MAX_NESTING
from subtopic.base.options import Algorithm, find_algorithm
from subtopic.base.progress import reporting_to, tracked
from subtopic.engine.model.tolerance import ToleranceModel
from subtopic.evaluation.density import MAX_DOCUMENTS, THETA, Density, densities
from subtopic.evaluation.measures import Score
from subtopic.evaluation.reading import Tasks, as_tasks
from subtopic.evaluation.report import Evaluation
from subtopic.evaluation.runs import Run, score_result, score_run
from subtopic.evaluation.tasks import TOPIC_FIELD, Task, located

Algorithms: TypeAlias = str | Algorithm | Iterable[str | Algorithm] | Mapping[str, str | Algorithm]
Runs: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | Mapping[str, Run]


def evaluate(
    tasks: Tasks,
    algorithms: Algorithms = (),
    *,
    runs: Runs = (),
    level: int = 0,
    density: bool = False,
    theta: int = THETA,
    language: str | None = None,
    fields: Sequence[str] | None = None,
    topic_field: str = TOPIC_FIELD,
) -> Evaluation:
    """Scores algorithms, or saved results, against the reference topics of some tasks.

    Args:
        tasks: A path that `read_tasks` takes, or tasks, as `Task` objects or as a task file's lines.
        algorithms: Names or options objects, or a mapping from what to call each. With nothing else to do, the default.
        runs: Paths of `batch` output, or a mapping from a name to a path or to the lines.
        level: How many steps down to score sub-clusters instead of their parents.
        density: Whether to measure similarity density, which depends on the documents alone.
        theta: The co-occurrence threshold for that enrichment.
        language: It overrides each task's own.
        fields: The keys to cluster. The topics are never among them.
        topic_field: The key or column that holds each document's topics.

    Raises:
        SubtopicError: For bad input, naming the cause.
    """
    level, theta = whole_number("level", level, 0, MAX_NESTING), whole_number("theta", theta, 1)
    saved = _named(runs, _path_name)
    chosen = {name: find_algorithm(each) for name, each in _named(algorithms, _algorithm_name).items()}
    if not (chosen or saved or density):
        chosen = {_algorithm_name(None): find_algorithm(None)}
    if both := sorted(chosen.keys() & saved.keys()):
        raise SubtopicError(f"{both[0]!r:.60} names both an algorithm and a saved run")
    if isinstance(fields, list | tuple) and topic_field in fields:
        raise SubtopicError(f"the field {topic_field!r:.60} holds the answers, so it can't be clustered")
    listed = as_tasks(tasks, topic_field)
    # What is quick or likely to be refused goes first, so that a mistake costs no wait.
    saved_scores = {name: score_run(name, run, listed, level) for name, run in saved.items()}
    pairs = _densities(listed, theta, language, fields) if density else {}
    scores: dict[str, dict[str, Score]] = {name: {} for name in chosen}
    steps = [(task, name) for task in listed for name in chosen]
    for task, name in tracked("Evaluating", steps):
        # One long task shows its own stages. Those of many short ones would only flicker.
        with located(f"task {task.id!r:.60}"), nullcontext() if len(steps) == 1 else reporting_to(lambda *_: None):
            result = cluster(task.documents, algorithm=chosen[name], language=language or task.language, fields=fields)
        scores[name][task.id] = score_result(task, result.to_dict(), level)
    return Evaluation(tuple(task.id for task in listed), scores | saved_scores, pairs, level, theta)


def _densities(
    tasks: Sequence[Task], theta: int, language: str | None, fields: Sequence[str] | None
) -> dict[str, tuple[Density, ...]]:
    if large := [task for task in tasks if len(task.documents) > MAX_DOCUMENTS]:
        raise LimitError(f"task {large[0].id!r:.60} is past the density limit of {MAX_DOCUMENTS:,} documents")
    found = {}
    for task in tracked("Measuring density", tasks):
        with located(f"task {task.id!r:.60}"):
            spoken = language or task.language
            model = ToleranceModel.from_documents(task.documents, theta=theta, language=spoken, fields=fields)
            found[task.id] = densities(model)
    return found


def _named(given: Any, name_of: Callable[[Any], str]) -> dict[str, Any]:
    if isinstance(given, Mapping):
        return {str(name): each for name, each in given.items()}
    if given is None:
        return {}
    listed = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    return {name_of(each): each for each in listed}


def _path_name(path: Any) -> str:
    if not isinstance(path, str | os.PathLike):
        raise SubtopicError("runs must be paths, or a mapping from a name to a path or to a list of results")
    return str(os.fspath(path))


def _algorithm_name(given: Any) -> str:
    """Its name and the settings that differ from the defaults, as the command line takes them."""
    algorithm = find_algorithm(given)
    words = [algorithm.name]
    for name, option in algorithm.options().items():
        if (value := getattr(algorithm, name)) != option.default:
            words.append(f"{name}={value if option.kind == 'string' else json.dumps(value, ensure_ascii=False)}")
    return " ".join(words)
