"""What was left out of the documents' text before it was clustered."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class SetAside:
    """What said nothing about a topic. The documents themselves are unchanged."""

    wrapping: Mapping[str, int] = field(default_factory=dict)
    """How many documents had each kind, such as `signatures`, or each passage, which is in quotes. Commonest first."""
    non_answers: tuple[int, ...] = ()
    """The positions of answers such as "n/a" and "don't know". They are also among the unclustered ones."""
    messages: Mapping[int, tuple[str, ...]] = field(default_factory=dict, repr=False, compare=False)
    """For the position of each document that had wrapping, what was left of each field."""

    def __bool__(self) -> bool:
        return bool(self.wrapping or self.non_answers)

    def to_dict(self) -> dict[str, Any]:
        return {"wrapping": dict(self.wrapping), "non_answers": list(self.non_answers)}
