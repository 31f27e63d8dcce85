"""The algorithms' options. Nothing here imports NumPy, so that help and schemas load at once."""

from subtopic.base.errors import unknown
from subtopic.base.options.ahc import Ahc
from subtopic.base.options.base import Algorithm, Option
from subtopic.base.options.kmeans import KMeans
from subtopic.base.options.lingo import Lingo
from subtopic.base.options.semantic import Semantic
from subtopic.base.options.stc import Stc
from subtopic.base.options.trc import Trc

__all__ = [
    "ALGORITHMS",
    "DEFAULT_ALGORITHM",
    "Ahc",
    "Algorithm",
    "KMeans",
    "Lingo",
    "Option",
    "Semantic",
    "Stc",
    "Trc",
    "find_algorithm",
]

ALGORITHMS: dict[str, type[Algorithm]] = {
    algorithm.name: algorithm for algorithm in (Semantic, Lingo, Stc, Trc, Ahc, KMeans)
}
DEFAULT_ALGORITHM = Semantic.name


def find_algorithm(algorithm: str | Algorithm | None) -> Algorithm:
    """The options object for a name, at its defaults."""
    if isinstance(algorithm, Algorithm):
        return algorithm
    name = DEFAULT_ALGORITHM if algorithm is None else str(algorithm).lower()
    if name not in ALGORITHMS:
        raise unknown("algorithm", algorithm, ALGORITHMS)
    return ALGORITHMS[name]()
