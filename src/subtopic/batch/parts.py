"""Cutting a file's lines into parts, and getting the parts' results in order with few of them in memory."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias, TypeVar

from subtopic.workers.jobs import Workers

T = TypeVar("T")
Line: TypeAlias = tuple[int, bytes]  # Its number from 1, and its content.
Part: TypeAlias = list[Line]

_BYTES_AHEAD = 256_000_000


def cut(lines: Iterable[Line], most_lines: int, enough_bytes: int) -> Iterator[Part]:
    """The cuts depend on the lines alone, so that every run of one file has the same parts."""
    part, size = Part(), 0
    for line in lines:
        part.append(line)
        size += len(line[1])
        if len(part) == most_lines or size >= enough_bytes:
            yield part
            part, size = [], 0
    if part:
        yield part


def size_of(part: Part) -> int:
    return sum(len(content) for _, content in part)


def in_order(workers: Workers, parts: Iterable[T], size: Callable[[T], int]) -> Iterator[tuple[T, Callable[[], Any]]]:
    """Each part, and the function that waits for its result. Later parts are under way meanwhile."""
    started: deque[tuple[T, Callable[[], Any]]] = deque()
    held = 0
    for part in parts:
        started.append((part, workers.submit(part)))
        held += size(part)
        while started and (len(started) >= workers.ahead or held > _BYTES_AHEAD):
            held -= size(started[0][0])
            yield started.popleft()
    while started:
        yield started.popleft()
