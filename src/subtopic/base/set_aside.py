"""What was left out of the documents' text before it was clustered."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class SetAside:
    """What said nothing about a topic. The documents themselves are unchanged."""

    wrapping: Mapping[str, int] = field(default_factory=dict)
    """How many documents had each kind, such as `signatures`, or each passage, which is in quotes. Commonest first."""
    non_answers: tuple[int, ...] = ()
    """The positions of answers such as "n/a" and "don't know". They are also among the unclustered ones."""
