"""The ranker: from a proposed label's features to its score. `scripts/labels/fit_ranker.py` makes its weights."""

import json
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np

from subtopic.engine.maths.arrays import Bools, Floats, Ints

Features: TypeAlias = dict[str, Floats | Bools | Ints]  # Each has one number for each proposal.

WEIGHTS = Path(__file__).with_name("ranker.json")
BIAS = "bias"


@dataclass(frozen=True)
class Network:
    """A weighted sum of the features, and a few hidden units for what features say only together."""

    weights: dict[str, list[float]]  # For the bias and then each feature: its weight in the sum, then in each unit.
    units: list[float]  # Each one's weight in the score.

    @cached_property
    def _matrix(self) -> Floats:
        """(1 + units, 1 + features)"""
        return np.array(list(self.weights.values()), np.float32).T

    def scores(self, features: Features) -> Floats:
        """(proposals,). The features are in the order of the weights. The last ones may be left out, as meaning is."""
        values = np.array(list(features.values()), np.float32)  # (features, proposals)
        sums = self._matrix[:, :1] + self._matrix[:, 1 : 1 + len(values)] @ values
        scores: Floats = sums[0] + np.array(self.units, np.float32) @ np.tanh(sums[1:])
        return scores


class Ranker(NamedTuple):
    """A network for each kind of label. All scores are on one scale: the log of the odds that a label is good."""

    phrase: Network
    pair: Network
    subject: Network
    transformer: float  # The weight of a transformer's cosine, where there is one.


@cache
def fitted_ranker() -> Ranker:
    fitted = json.loads(WEIGHTS.read_bytes())
    phrase, pair, subject = (Network(**fitted[kind]) for kind in ("phrase", "pair", "subject"))
    return Ranker(phrase, pair, subject, fitted["transformer"])
