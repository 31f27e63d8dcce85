"""Carrot2's names for algorithms and languages. They are case-sensitive."""

from subtopic.engine.text.languages import LANGUAGES

ALGORITHM_NAMES = {
    "Bisecting K-Means": "kmeans",
    "Lingo": "lingo",
    "STC": "stc",
    "Semantic": "semantic",
    "TRC": "trc",
    "AHC": "ahc",
}
LANGUAGE_NAMES = sorted(
    {language.name for language in LANGUAGES.values()} - {"Chinese"}
    | {"Brazilian", "Chinese-Simplified", "Chinese-Traditional"}
)
