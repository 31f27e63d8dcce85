"""Saved results, and the clusters at one level of a result."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from subtopic.base.errors import SubtopicError
from subtopic.evaluation.measures import Score, checked_positions, score
from subtopic.evaluation.tasks import Task, line_id, located
from subtopic.readers import numbered_lines, parse_json

Run: TypeAlias = str | os.PathLike[str] | Iterable[Mapping[str, Any]]


def score_run(name: str, run: Run, tasks: Sequence[Task], level: int) -> dict[str, Score]:
    """Scores the lines that `batch` wrote. Results for other tasks are passed over, so that a subset can be scored."""
    lines: Iterable[tuple[int, Any]]
    if isinstance(run, str | os.PathLike):
        place = f"{os.fspath(run)}, line"
        lines = ((number, parse_json(line, f"{place} {number}")) for number, line in numbered_lines(run))
    elif isinstance(run, Iterable):
        place, lines = f"{name}, result", enumerate(run, 1)
    else:
        raise SubtopicError(f"the run {name!r:.60} must be a path or a list of results, not {type(run).__name__}")
    by_id = {task.id: task for task in tasks}
    scores: dict[str, Score] = {}
    for number, line in lines:
        with located(f"{place} {number}"):
            if (task := by_id.get(line_id(line, number))) is None:
                continue
            if task.id in scores:
                raise SubtopicError(f"an earlier result has the id {task.id!r:.60} too")
            scores[task.id] = score_result(task, line, level)
    if missing := [task for task in by_id if task not in scores]:
        raise SubtopicError(
            f"{name} has no result for {len(missing):,} of {len(tasks):,} task ids, the first being {missing[0]!r:.60}"
        )
    return {task: scores[task] for task in by_id}


def score_result(task: Task, result: Mapping[str, Any], level: int) -> Score:
    """Scores `Result.to_dict()`. Each level down, a cluster gives way to its children, if it has any."""
    if "clusters" not in result:
        cause = f": {result['error']!s:.200}" if "error" in result else ""
        raise SubtopicError(f'the result for {task.id!r:.60} has no "clusters"{cause}')
    count, clusters = len(task.documents), _children(result)
    if "unclustered" in result:
        seen = checked_positions(result["unclustered"], count).union(*(_members(each, count) for each in clusters))
        if len(seen) < count:
            raise SubtopicError(f"the result is for {len(seen):,} documents, but the task has {count:,}")
    for _ in range(level):
        clusters = [child for cluster in clusters for child in _children(cluster) or [cluster]]
    return score(task, [_members(cluster, count) for cluster in clusters])


def _children(parent: Mapping[str, Any]) -> list[Mapping[str, Any]]:
    children = parent.get("clusters") or []
    if not isinstance(children, list | tuple) or not all(isinstance(child, Mapping) for child in children):
        raise SubtopicError('"clusters" must be a list of objects, each with its "documents"')
    return list(children)


def _members(cluster: Mapping[str, Any], count: int) -> set[int]:
    # Carrot2 lists a sub-cluster's documents only there, not in its parent too.
    own = checked_positions(cluster.get("documents"), count)
    return own.union(*(_members(child, count) for child in _children(cluster)))
