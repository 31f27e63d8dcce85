from dataclasses import dataclass

from subtopic.base.options.base import option
from subtopic.base.options.families import Capped, ToleranceBased


@dataclass(frozen=True, kw_only=True)
class Trc(Capped, ToleranceBased):
    """Tolerance rough set clustering: overlapping k-means on enriched vectors."""

    name = "trc"

    label_count: int = option(1, "Most labels for a topic. The paper gives one.", within=(1, 3))
    similarity_threshold: float = option(
        0.2, "A document joins every topic with which its cosine is above this (δ).", within=(0, 1)
    )
    sigma: float = option(
        0.2, "A word represents a topic when more than this share of its documents hold it (σ).", within=(0, 1)
    )
    average_over: str = option(
        "members",
        "A representative word weighs its mean over all the topic's members, or over its holders, as in the paper.",
        choices=("members", "holders"),
    )
    leftovers: str = option(
        "nearest",
        "Where a document near no topic goes: to its nearest neighbour's topic, or among the unclustered (other).",
        choices=("nearest", "other"),
    )
