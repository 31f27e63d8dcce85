from dataclasses import dataclass

from subtopic.base.options.base import option
from subtopic.base.options.families import MatrixBased


@dataclass(frozen=True, kw_only=True)
class Lingo(MatrixBased):
    """Finds labels first, by matrix factorisation, then the documents that match each."""

    name = "lingo"

    factorization: str = option(
        "nmf-ed",
        "How the term-document matrix is reduced to base vectors, each of which gives one label.",
        choices=("nmf-ed", "nmf-kl", "lnmf", "svd", "kmeans", "concept-factorization"),
    )
    desired_cluster_count: int = option(
        20,
        "Labels to seek for 100 documents; it scales with the square root of their number. n_clusters overrides it.",
        within=(2, 100),
    )
    assignment: str = option(
        "cosine",
        "What puts a document under a label: holding its words, holding the exact phrase, or a high cosine with it.",
        choices=("words", "phrase", "cosine"),
    )
    merge_threshold: float = option(
        0.5, "Two topics merge when they share this much of the larger one's documents.", within=(0, 1)
    )
    phrase_boost: float = option(1.5, "How much a label of several words is preferred to one word.", within=(0, 10))
    max_phrase_words: int = option(5, "Most words in a label.", within=(1, 8))
    min_phrase_df: int = option(2, "Fewest documents that must hold a label of several words.", within=(1, 100))
