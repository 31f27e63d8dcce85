"""The ranker: from a proposed label's features to its score. `scripts/labels/fit_ranker.py` makes its weights."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np

from subtopic.engine.maths.arrays import Bools, Floats, Ints

Features: TypeAlias = dict[str, Floats | Bools | Ints]  # Each has one number for each proposal.
Weights: TypeAlias = dict[str, float]  # One for each feature, and the bias.

WEIGHTS = Path(__file__).with_name("ranker.json")
BIAS = "bias"


class Ranker(NamedTuple):
    """The weights for each kind of label. All scores are on one scale: the log of the odds that a label is good."""

    phrase: Weights
    pair: Weights
    subject: Weights
    transformer: float  # The weight of a transformer's cosine, where there is one.


def weighted_sum(features: Features, weights: Weights) -> Floats:
    """(proposals,). A feature counts for nothing if it is left out, as meaning may be, or isn't yet fitted."""
    in_order = np.array([weights.get(name, 0) for name in features], np.float32)
    scores: Floats = in_order @ np.array(list(features.values()), np.float32) + weights[BIAS]
    return scores


@cache
def fitted_ranker() -> Ranker:
    return Ranker(**json.loads(WEIGHTS.read_bytes()))
