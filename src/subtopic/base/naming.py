"""What a namer is told about a topic, and what it answers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

LONGEST_NAME, LONGEST_SUMMARY = 80, 300  # In characters.


@dataclass(frozen=True)
class Brief:
    """All that a namer learns of a topic."""

    label: str
    """The label that the topic has without a namer."""
    keywords: tuple[str, ...]
    examples: tuple[str, ...]
    """Typical and varied texts, cut short."""
    parent: str | None
    siblings: tuple[str, ...]
    """The labels of the largest topics beside it."""
    query: str
    language: str
    """The code of the texts' main language."""


Answer: TypeAlias = str | tuple[str, str] | None  # A name, a name and a summary, or nothing to keep the label.
Namer: TypeAlias = Callable[[Brief], Answer]


class BulkNamer(ABC):
    """A namer that saves work by taking all of a result's topics at once."""

    @abstractmethod
    def name_all(self, briefs: Sequence[Brief]) -> list[Answer | Exception]:
        """For each topic an answer, or the reason why there is none."""

    def __call__(self, brief: Brief) -> Answer:
        (answer,) = self.name_all([brief])
        if isinstance(answer, Exception):
            raise answer
        return answer
