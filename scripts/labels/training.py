"""Fitting one of the ranker's networks to graded labels.

The loss has two parts. A reader is taken to choose among a group's labels by the softmax of their scores, and should
choose a well-graded one. Each score should also be the log of the odds that its label is good, which puts all groups
and all kinds of label on one scale.
"""

from typing import NamedTuple

import numpy as np
from graded import BAD, BEST, GOOD, PASSABLE, UNGRADED, Rows
from scipy.optimize import minimize
from scipy.special import expit

from subtopic.engine.labels.ranker import BIAS, Network
from subtopic.engine.maths.arrays import Floats, Ints

GAIN = {UNGRADED: 0, BAD: 0, PASSABLE: 0.25, GOOD: 0.9, BEST: 1}
UNGRADED_WEIGHT = 0.3  # Most phrases that nobody graded are bad, but not all.
ODDS_WEIGHT = 0.3  # Of each label in the second part of the loss, beside each group in the first.
SHARE_OF_THE_SUM = 0.1  # Of the penalty.
LEAST_SPREAD = 0.2  # Added to a feature's own, so that a rare one can't get a great weight for little penalty.
FITS = 3
STEPS = {"maxiter": 200}
DIGITS = 3


class Choices(NamedTuple):
    """The labels of some groups. Each array has the shape (labels,)."""

    group: Ints
    gain: Floats
    weight: Floats

    def choice_loss(self, scores: Floats) -> tuple[float, Floats]:
        """The first part of the loss, and its gradient by the scores. A group with no good label counts for less."""
        group, importance = self.group, np.zeros(self.group.max() + 1)
        np.maximum.at(importance, group, self.gain)
        odds = np.exp(scores.clip(-30, 30), dtype=float) * self.weight
        chance = odds / np.bincount(group, odds)[group]
        expected_gain = np.bincount(group, chance * self.gain) + 1e-9
        gradient = importance[group] * chance * (1 - self.gain / expected_gain[group])
        return -float(importance @ np.log(expected_gain)), gradient

    def loss(self, scores: Floats) -> tuple[float, Floats]:
        (loss, gradient), weight = self.choice_loss(scores), ODDS_WEIGHT * self.weight
        loss += weight @ (np.logaddexp(0, scores) - self.gain * scores)
        return loss, gradient + weight * (expit(scores) - self.gain)


def choices_of(group: Ints, grades: Ints) -> Choices:
    gain = np.array([GAIN[grade] for grade in grades.tolist()])
    return Choices(group, gain, np.where(grades == UNGRADED, UNGRADED_WEIGHT, 1))


def fit_network(rows: Rows, rivals: Rows | None, *, units: int, penalty: float) -> Network:
    """The rivals compete in the same groups, with the scores that they have. Beside them only graded rows count.

    The penalty is on the squares of the weights.
    """
    kept = rows.grades > UNGRADED if rivals else np.ones(len(rows.grades), bool)
    values = np.array(list(rows.features.values()), np.float32).T[kept]  # (labels, features)
    mean, spread = values.mean(axis=0), values.std(axis=0) + LEAST_SPREAD
    inputs = np.insert((values - mean) / spread, 0, 1, axis=1)  # (labels, 1 + features)
    group, grades, fixed = rows.group[kept], rows.grades[kept], np.zeros(0)
    if rivals:
        group, grades, fixed = np.append(group, rivals.group), np.append(grades, rivals.grades), rivals.scores
    choices, shape = choices_of(group, grades), (inputs.shape[1], 1 + units)
    # The plain sum is held back less than the units, so that it carries the trends, which hold on unusual texts too.
    shares = np.ones(shape)
    shares[:, 0], shares[0] = SHARE_OF_THE_SUM, 0
    penalties = penalty * np.append(np.ones(units), shares)

    def loss_and_gradient(parameters: Floats) -> tuple[float, Floats]:
        of_units, weights = np.split(parameters.astype(np.float32), [units])
        sums = inputs @ weights.reshape(shape)
        hidden = np.tanh(sums[:, 1:])
        loss, by_score = choices.loss(np.append(sums[:, 0] + hidden @ of_units, fixed))
        by_score = by_score[: len(inputs)].astype(np.float32)
        by_sum = by_score[:, None] * np.insert(of_units * (1 - hidden**2), 0, 1, axis=1)
        gradient = np.append(by_score @ hidden, inputs.T @ by_sum)
        return loss + penalties @ parameters**2 / 2, gradient + penalties * parameters

    # One fit has quirks that depend on where it starts. The mean of several is a network too, with all their units.
    starts = np.random.default_rng(0).normal(0, 0.1, (FITS, len(penalties)))
    fits = [minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", options=STEPS).x for start in starts]
    matrices = [found[units:].reshape(shape) for found in fits]
    weights = np.column_stack([np.mean(matrices, axis=0)[:, 0], *(matrix[:, 1:] for matrix in matrices)])
    of_units = np.concatenate([found[:units] for found in fits]) / FITS
    # From standardised features back to plain ones.
    weights[1:] = (weights[1:] / spread[:, None]).round(DIGITS)
    weights[0] = (weights[0] - mean @ weights[1:]).round(DIGITS)
    return Network(dict(zip([BIAS, *rows.features], weights.tolist(), strict=True)), of_units.round(DIGITS).tolist())
