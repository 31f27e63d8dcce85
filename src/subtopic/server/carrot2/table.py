"""Every parameter that Carrot2 documents: its range there, and the option of ours that it sets."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from subtopic.base.options import ALGORITHMS

# Besides our options, a parameter may set one of these, which the translation applies itself.
QUERY, SORT_WEIGHT, NOTHING_TO_SET = "<query>", "<sort weight>", "<the only choice>"


@dataclass(frozen=True)
class Parameter:
    kind: Literal["int", "float", "bool", "string", "strings", "dictionaries", "own"]
    sets: str | None = None  # Without it, the parameter is checked and then ignored.
    minimum: float = -math.inf
    maximum: float = math.inf
    choices: Mapping[Any, Any] | None = None  # Carrot2's values, and ours for them.


def _one_of(*choices: str) -> Parameter:
    return Parameter("string", choices=dict.fromkeys(choices))


def _only(name: str) -> Parameter:
    return Parameter("string", NOTHING_TO_SET, choices={name: None})


def _under(path: str, parameters: Mapping[str, Parameter]) -> dict[str, Parameter]:
    return {f"{path}.{key}": parameter for key, parameter in parameters.items()}


SVD = "PartialSingularValueDecompositionFactory"
FACTORIZATION = "matrixReducer.factorizationFactory.@type"
QUALITY = "matrixReducer.factorizationFactory.factorizationQuality"
_FACTORIZATIONS = {
    "NonnegativeMatrixFactorizationEDFactory": "nmf-ed",
    "NonnegativeMatrixFactorizationKLFactory": "nmf-kl",
    "LocalNonnegativeMatrixFactorizationFactory": "lnmf",
    "KMeansMatrixFactorizationFactory": "kmeans",
    SVD: "svd",
}
_LABEL_FILTERS = (
    "completeLabel",
    "genitiveLabel",
    "minLengthLabel",
    "numericLabel",
    "queryLabel",
    "stopLabel",
    "stopWordLabel",
)

_COMMON = {
    "queryHint": Parameter("string", QUERY),
    "dictionaries.@type": _only("EphemeralDictionaries"),
    "dictionaries.wordFilters": Parameter("dictionaries", "stop_words"),
    "dictionaries.labelFilters": Parameter("dictionaries", "banned_labels"),
}
_SORTING = {"scoreWeight": Parameter("float", SORT_WEIGHT, 0, 1)}
_PREPROCESSING = {
    "preprocessing.@type": _only("BasicPreprocessingPipeline"),
    "preprocessing.wordDfThreshold": Parameter("int", "min_word_df", 1, 100),
}
_MATRIX = {
    "matrixBuilder.@type": _only("TermDocumentMatrixBuilder"),
    "matrixBuilder.boostFields": Parameter("strings", "boosted_fields"),
    "matrixBuilder.boostedFieldWeight": Parameter("float", "field_boost", 0, 10),
    "matrixBuilder.maximumMatrixSize": Parameter("int", None, 5000),
    "matrixBuilder.maxWordDf": Parameter("float", "max_word_df", 0, 1),
    "matrixBuilder.termWeighting.@type": _one_of(
        "LogTfIdfTermWeighting", "LinearTfIdfTermWeighting", "TfTermWeighting"
    ),
    "matrixReducer.@type": _only("TermDocumentMatrixReducer"),
    FACTORIZATION: _one_of(*_FACTORIZATIONS),
    QUALITY: _one_of("LOW", "MEDIUM", "HIGH"),
}
_LINGO = {
    FACTORIZATION: Parameter("string", "factorization", choices=_FACTORIZATIONS),
    "desiredClusterCount": Parameter("int", "desired_cluster_count", 2, 100),
    **_under(
        "clusterBuilder",
        {
            "@type": _only("ClusterBuilder"),
            "clusterMergingThreshold": Parameter("float", "merge_threshold", 0, 1),
            "phraseLabelBoost": Parameter("float", "phrase_boost", 0, 10),
            "phraseLengthPenaltyStart": Parameter("int", None, 2, 8),
            "phraseLengthPenaltyStop": Parameter("int", "max_phrase_words", 2, 8),
            "labelAssigner.@type": _one_of("UniqueLabelAssigner", "SimpleLabelAssigner"),
        },
    ),
    "preprocessing.@type": _only("CompletePreprocessingPipeline"),
    "preprocessing.phraseDfThreshold": Parameter("int", "min_phrase_df", 1, 100),
    **_under(
        "preprocessing.documentAssigner",
        {
            "@type": _only("DocumentAssigner"),
            "exactPhraseAssignment": Parameter("bool", "assignment", choices={True: "phrase", False: "words"}),
            "minClusterSize": Parameter("int", "min_cluster_size", 1, 100),
        },
    ),
    **_under(
        "preprocessing.labelFilters",
        {
            "@type": _only("LabelFilterProcessor"),
            **{f"{name}Filter.@type": _only(f"{name[0].upper()}{name[1:]}Filter") for name in _LABEL_FILTERS},
            **{f"{name}Filter.enabled": Parameter("bool") for name in _LABEL_FILTERS},
            "completeLabelFilter.labelOverrideThreshold": Parameter("float", None, 0, 1),
            "minLengthLabelFilter.minLength": Parameter("int"),
        },
    ),
}
_STC = {
    "maxClusters": Parameter("int", "max_clusters", 1),
    "maxBaseClusters": Parameter("int", "max_base_clusters", 2),
    "minBaseClusterScore": Parameter("float", None, 0, 10),
    "minBaseClusterSize": Parameter("int", "min_base_cluster_size", 2, 20),
    "mergeThreshold": Parameter("float", "merge_threshold", 0, 1),
    "mergeStemEquivalentBaseClusters": Parameter("bool"),
    "ignoreWordIfInHigherDocsPercent": Parameter("float", "max_word_df", 0, 1),
    "maxPhraseOverlap": Parameter("float", None, 0, 1),
    "mostGeneralPhraseCoverage": Parameter("float", None, 0, 1),
    "maxWordsPerLabel": Parameter("int", "max_phrase_words", 1),
    "maxPhrasesPerLabel": Parameter("int", "label_count", 1),
    "singleTermBoost": Parameter("float", None, 0),
    "optimalPhraseLength": Parameter("int", None, 1),
    "optimalPhraseLengthDev": Parameter("float", None, 0.5),
    "documentCountBoost": Parameter("float", None, 0),
}
_KMEANS = {
    "clusterCount": Parameter("int", "n_clusters", 2),  # Under max_clusters, splitting mostly stops far sooner.
    "maxIterations": Parameter("int", None, 1),
    "partitionCount": Parameter("int", None, 2, 10),
    "labelCount": Parameter("int", "label_count", 1, 10),
    "useDimensionalityReduction": Parameter("bool"),
}

# By our name for the algorithm. Those that Carrot2 lacks take our options, under our names.
PARAMETERS: dict[str, dict[str, Parameter]] = {
    name: _COMMON | _SORTING | {option: Parameter("own", option) for option in algorithm.options()}
    for name, algorithm in ALGORITHMS.items()
} | {
    "lingo": _COMMON | _SORTING | _PREPROCESSING | _MATRIX | _LINGO,
    "stc": _COMMON | _SORTING | _PREPROCESSING | _STC,
    "kmeans": _COMMON | _PREPROCESSING | _MATRIX | _KMEANS,
}
DICTIONARY = {"@type": _only("DefaultDictionaryImpl")} | dict.fromkeys(
    ("exact", "glob", "regexp"), Parameter("strings")
)
