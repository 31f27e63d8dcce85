from dataclasses import dataclass

from subtopic.base.options.base import option
from subtopic.base.options.families import ToleranceBased


@dataclass(frozen=True, kw_only=True)
class Ahc(ToleranceBased):
    """Agglomerative clustering of enriched vectors, giving a labelled tree."""

    name = "ahc"
    max_documents = 5000

    similarity_threshold: float = option(
        0.01,
        "Groups merge while their mean cosine is this much above that of all documents, or of their parent topic.",
        within=(-1, 1),
    )
