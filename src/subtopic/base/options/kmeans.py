from dataclasses import dataclass

from subtopic.base.options.families import Capped, MatrixBased


@dataclass(frozen=True, kw_only=True)
class KMeans(Capped, MatrixBased):
    """Bisecting spherical k-means: splits the documents in two, again and again."""

    name = "kmeans"
