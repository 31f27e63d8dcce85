"""A clustering as plain data, which is all that a writer gets."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from subtopic.base.documents import Documents
from subtopic.base.layout import Layout
from subtopic.base.options import Algorithm
from subtopic.base.set_aside import SetAside
from subtopic.base.topics import FORMAT, Topic

# Gives the words that tie the document at a position to a topic.
Explain: TypeAlias = Callable[[Topic, int], tuple[str, ...]]


@dataclass(frozen=True, repr=False)
class Clustering:
    """Some documents, and their topics."""

    clusters: tuple[Topic, ...]
    """The top-level topics, best first."""
    unclustered: tuple[int, ...]
    """The positions that are in no topic."""
    documents: Documents = field(compare=False)
    """The input, as records."""
    query: str = field(compare=False)
    language: str = field(compare=False)
    """The ISO 639-1 code of the language given, or of the main one detected."""
    algorithm: Algorithm = field(compare=False)
    layout: Layout = field(compare=False)
    """The fields that were clustered."""
    set_aside: SetAside = field(default_factory=SetAside, compare=False, kw_only=True)
    """The wrapping that wasn't clustered, and the answers that say nothing."""
    warnings: tuple[str, ...] = field(default=(), compare=False, kw_only=True)
    """How many topics a namer failed to name, and why."""

    def to_dict(self) -> dict[str, Any]:
        """The topics as plain data, ready for JSON."""
        return {
            "format": FORMAT,
            "algorithm": self.algorithm.name,
            "query": self.query,
            "language": self.language,
            "clusters": [topic.to_dict() for topic in self.clusters],
            "unclustered": list(self.unclustered),
            **({"set_aside": self.set_aside.to_dict()} if self.set_aside else {}),
            **({"warnings": list(self.warnings)} if self.warnings else {}),
        }
