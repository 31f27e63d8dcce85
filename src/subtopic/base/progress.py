"""Telling whoever listens how far a long run has come. The library itself prints nothing."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Listener: TypeAlias = Callable[[str, int, int], None]  # The stage's name, the steps done, and its steps in all.

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def reporting_to(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def current_listener() -> Listener | None:
    """For work that reports from threads of its own, which don't inherit it."""
    return _listener.get()


def report(stage: str, done: int = 0, total: int = 1) -> None:
    if listener := _listener.get():
        listener(stage, done, total)


def tracked(stage: str, steps: Sequence[T]) -> Iterator[T]:
    for done, step in enumerate(steps):
        report(stage, done, len(steps))
        yield step
