"""Options that several algorithms share."""

from dataclasses import dataclass

from subtopic.base.options.base import Algorithm, option


@dataclass(frozen=True, kw_only=True)
class WordBased(Algorithm):
    """Compares documents by their words alone."""

    min_word_df: int = option(2, "Words in fewer documents than this are ignored.", within=(1, 100))
    max_word_df: float = option(0.9, "Words in a larger share of the documents are ignored.", within=(0, 1))


@dataclass(frozen=True, kw_only=True)
class MatrixBased(WordBased):
    """Works on a weighted term-document matrix."""

    boosted_fields: tuple[str, ...] = option((), "Fields whose words weigh more. Unset, it is the title.")
    field_boost: float = option(2.0, "How many times a word in a boosted field counts.", within=(0, 10))


@dataclass(frozen=True, kw_only=True)
class ToleranceBased(MatrixBased):
    """Enriches that matrix through tolerance classes."""

    enrich: bool = option(True, "Add to each document the words that often go with its own (its upper approximation).")
    theta: int | None = option(
        None,
        "Documents that two words must share to go together. Unset, it is 1 in 20 documents, and at least 5.",
        within=(1, 1_000_000),
    )


@dataclass(frozen=True, kw_only=True)
class Capped(Algorithm):
    """Returns a flat list of a bounded length."""

    max_clusters: int = option(15, "Most topics to seek. n_clusters overrides it.", within=(1, 1000))
    label_count: int = option(3, "Most labels for a topic.", within=(1, 3))
