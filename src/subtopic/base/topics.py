"""Topics, as callers get them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeAlias

FORMAT = 1
TOP = -1  # Where topics are numbered, the parent of a top-level one.
Change: TypeAlias = Literal["", "grew", "shrank"]


@dataclass(frozen=True, repr=False)
class Topic:
    labels: tuple[str, ...]
    """The label, then up to two alternatives."""
    documents: tuple[int, ...]
    """Input positions, the most typical first, including those of the sub-topics."""
    memberships: tuple[float, ...]
    """How well each of `documents` belongs, from 0 to 1."""
    core: tuple[int, ...]
    """The documents that surely belong. The rest are the boundary."""
    score: float
    """From 0 to 1. It ranks siblings, and means nothing across results."""
    clusters: tuple["Topic", ...] = ()
    """Sub-topics."""
    keywords: tuple[str, ...] = ()
    """Up to eight words that set the topic apart, the most telling first."""
    summary: str = ""
    """One sentence about the topic, if a namer wrote one."""
    passages: tuple[str, ...] = ()
    """Where passages were clustered: for each of `documents`, its passage that fits best."""
    new: bool = False
    """Whether it was discovered in these documents, or found beside the categories that were given."""
    previous: int | None = None
    """After discovering: how many documents an old topic had before."""
    change: Change = ""
    """After discovering: whether an old topic's share grew or shrank by more than chance."""

    @property
    def label(self) -> str:
        return self.labels[0]

    @property
    def boundary(self) -> tuple[int, ...]:
        core = set(self.core)
        return tuple(position for position in self.documents if position not in core)

    def passage(self, position: int) -> str:
        """The passage that puts a document in this topic. It is blank if whole documents were clustered."""
        return self._passage_at.get(position, "")

    @cached_property
    def _passage_at(self) -> dict[int, str]:
        return dict(zip(self.documents, self.passages, strict=False))

    def to_dict(self) -> dict[str, Any]:
        return {
            "labels": list(self.labels),
            "keywords": list(self.keywords),
            **({"summary": self.summary} if self.summary else {}),
            **({"new": True} if self.new else {}),
            **({} if self.previous is None else {"previous": self.previous}),
            **({"change": self.change} if self.change else {}),
            "documents": list(self.documents),
            "memberships": list(self.memberships),
            **({"passages": list(self.passages)} if self.passages else {}),
            "core": list(self.core),
            "score": self.score,
            "clusters": [child.to_dict() for child in self.clusters],
        }

    def __repr__(self) -> str:
        return f"<Topic {self.label!r}: {len(self.documents):,} documents>"


def walk(topics: Iterable[Topic], above: tuple[Topic, ...] = ()) -> Iterator[tuple[Topic, ...]]:
    """The path from the top to each topic, parents before their children."""
    for topic in topics:
        yield (*above, topic)
        yield from walk(topic.clusters, (*above, topic))
