"""Jobs that answer each line of a file with one line: a result, or an error record."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Protocol

from subtopic.base.errors import SubtopicError
from subtopic.batch.parts import Line, Part, in_order, size_of
from subtopic.workers.jobs import Job, WorkerDiedError, Workers
from subtopic.writers.json_file import json_line

_ID = re.compile(rb'"id"\s*:\s*("(?:[^"\\]|\\.){0,1000}"|-?\d{1,100}(?=\s*[,}]))')
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"')
_EDGE = 10_000


@dataclass(frozen=True)
class Answers:
    """The output for some lines."""

    output: bytes
    failures: int = 0
    first_failure: str = ""


class LineJob(Job, Protocol):
    def run(self, part: Part, /) -> Answers: ...

    def identity(self) -> str:
        """Everything but the input and the program that the output depends on."""


def joined(answers: Iterable[Answers]) -> Answers:
    listed = list(answers)
    return Answers(
        b"".join(each.output for each in listed),
        sum(each.failures for each in listed),
        next((each.first_failure for each in listed if each.failures), ""),
    )


def answered(workers: Workers, parts: Iterable[Part]) -> Iterator[tuple[Part, Answers]]:
    for part, result in in_order(workers, parts, size_of):
        yield part, _despite_deaths(workers, part, result)


def _despite_deaths(workers: Workers, part: Part, result: Callable[[], Answers]) -> Answers:
    """A part that kills its workers is halved until the line to blame is alone."""
    try:
        return result()
    except WorkerDiedError as error:
        if len(part) == 1:
            return failure(part[0], error)
    halves = part[: len(part) // 2], part[len(part) // 2 :]
    return joined(_despite_deaths(workers, half, workers.submit(half)) for half in halves)


def id_of(value: Any, number: int) -> Any:
    """A parsed line's `id`, or else its number. NaN and Infinity are read, but to write them would break the JSON."""
    given = value.get("id") if isinstance(value, dict) else None
    try:
        json.dumps(given, allow_nan=False)
    except ValueError:
        return number
    return number if given is None else given


def failure(line: Line, error: Exception, value: Any = None) -> Answers:
    """The error record for a line. `value` is what it holds, if it could be parsed."""
    number, content = line
    cause = str(error) if isinstance(error, SubtopicError) else f"unexpected {error!r:.200}"
    cause = cause.removeprefix(f"line {number}: ")
    record = {"id": _salvaged_id(content) if value is None else id_of(value, number), "line": number, "error": cause}
    return Answers(json_line(record), 1, f"line {number}: {cause}")


def _salvaged_id(content: bytes) -> Any:
    """The id of a line that can't be parsed, if it stands near an end and outside the line's documents."""
    head, tail = content[:_EDGE], content[-_EDGE:]
    before = [(found, head[1 : found.start()]) for found in _ID.finditer(head)]
    after = [(found, tail[found.end() : -1]) for found in _ID.finditer(tail) if tail.endswith(b"}")]
    for found, between in before + after:
        if not re.search(rb"[][{}]", _STRING.sub(b"", between)):
            with suppress(ValueError):
                return json.loads(found[1])
    return None
