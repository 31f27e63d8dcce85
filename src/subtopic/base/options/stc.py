from dataclasses import dataclass

from subtopic.base.options.base import option
from subtopic.base.options.families import Capped, WordBased


@dataclass(frozen=True, kw_only=True)
class Stc(Capped, WordBased):
    """Suffix tree clustering: joins phrases that the same documents share."""

    name = "stc"

    max_base_clusters: int = option(300, "How many of the best phrases go on to be merged.", within=(2, 3000))
    min_base_cluster_size: int = option(2, "Fewest distinct documents that must hold a phrase.", within=(2, 100))
    merge_threshold: float = option(
        0.5, "Two phrases merge when each is in more than this share of the other's documents.", within=(0, 1)
    )
    max_phrase_words: int = option(4, "Most words in a phrase.", within=(1, 8))
