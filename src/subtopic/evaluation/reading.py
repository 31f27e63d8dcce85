"""Labelled files as tasks."""

import os
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any, TypeAlias

from subtopic.base.errors import SubtopicError
from subtopic.base.limits import MAX_INPUT_BYTES
from subtopic.evaluation.four_files import read_four_files
from subtopic.evaluation.tasks import TOPIC_FIELD, Task, located
from subtopic.readers import parse_json
from subtopic.readers.decoding import Content, Hints
from subtopic.readers.formats import read_content
from subtopic.readers.streams import all_bytes, file_bytes

Tasks: TypeAlias = str | os.PathLike[str] | Task | Iterable[Task | Mapping[str, Any]]


def read_tasks(
    path: str | os.PathLike[str],
    *,
    topic_field: str = TOPIC_FIELD,
    sheet: str | None = None,
    header: bool | int | None = None,
    encoding: str | None = None,
) -> list[Task]:
    """The tasks in a task file or in a folder of four files. Any other labelled file that `read` takes is one task."""
    if not isinstance(path, str | os.PathLike) or not os.fspath(path) or "\0" in os.fspath(path):
        raise SubtopicError(f"expected the path of a labelled file or folder, not {path!r:.60}")
    hints = Hints(sheet, header, encoding)
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long.)
        return read_four_files(Path(path), hints)
    name = "standard input" if path == "-" else os.fspath(path)
    data = all_bytes(sys.stdin.buffer, name, MAX_INPUT_BYTES) if path == "-" else file_bytes(Path(path))
    content = Content(data, name, hints)
    if (tasks := _json_tasks(content, topic_field)) is not None:
        return tasks
    documents = read_content(content, MAX_INPUT_BYTES)
    with located(content.name):
        return [Task.from_documents(documents, topic_field)]


def as_tasks(tasks: Tasks, topic_field: str = TOPIC_FIELD) -> list[Task]:
    if isinstance(tasks, str | os.PathLike):
        return read_tasks(tasks, topic_field=topic_field)
    listed = [tasks] if isinstance(tasks, Task | Mapping) else tasks
    if not isinstance(listed, Iterable) or hasattr(type(listed), "columns"):
        raise SubtopicError(
            f"expected a path or a list of tasks, not {type(tasks).__name__}; Task.from_documents makes one of records"
        )
    return _distinct(enumerate(listed, 1), "task", topic_field)


def _json_tasks(content: Content, topic_field: str) -> list[Task] | None:
    """Tasks one to a line, or in a single JSON value. What is wrong with any other file is for its reader to say."""
    first = whole = None
    with suppress(SubtopicError):
        lines = content.numbered_lines()
        number, line = next(lines, (1, ""))
        first = parse_json(line, content.name)
    if _is_task(first):
        rest = ((number, parse_json(line, f"{content.name}, line {number}")) for number, line in lines)
        return _distinct(chain([(number, first)], rest), f"{content.name}, line", topic_field)
    with suppress(SubtopicError):
        whole = parse_json(content.text(), content.name) if content.head.startswith(("{", "[")) else None
    values = whole if isinstance(whole, list) and whole else [whole]
    return _distinct(enumerate(values, 1), f"{content.name}, task", topic_field) if _is_task(values[0]) else None


def _is_task(value: Any) -> bool:
    return isinstance(value, dict) and isinstance(value.get("documents"), list)


def _distinct(numbered: Iterable[tuple[int, Any]], place: str, topic_field: str) -> list[Task]:
    tasks: dict[str, Task] = {}
    for number, value in numbered:
        with located(f"{place} {number}"):
            task = value if isinstance(value, Task) else Task.from_dict(value, topic_field, number=number)
            if task.id in tasks:
                raise SubtopicError(f"an earlier task has the id {task.id!r:.60} too")
        tasks[task.id] = task
    if not tasks:
        raise SubtopicError("there are no tasks to score")
    return list(tasks.values())
