"""Fits the label ranker to grades.jsonl, and writes its weights into the package.

    python scripts/labels/fit_ranker.py BENCH [--check] [--transformer]

The loss has two parts. A reader is taken to choose among a group's labels by the softmax of their scores, and should
choose a well-graded one. Each score should also be the log of the odds that its label is good, which puts all groups
and all kinds of label on one scale. Phrases are fitted first, then pairs and subjects beside them.
"""

import argparse
import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
from graded import BAD, BEST, GOOD, KINDS, PASSABLE, UNGRADED, GradedTask, Rows, graded_tasks, read_grades
from scipy.optimize import minimize, minimize_scalar
from scipy.special import expit

from subtopic.engine.labels.judge import JUDGED, Judge
from subtopic.engine.labels.ranker import BIAS, WEIGHTS, Ranker, Weights, fitted_ranker
from subtopic.engine.maths.arrays import Floats, Ints
from subtopic.engine.meaning.encoders import BEST_FOR_ENGLISH, load_encoder
from subtopic.engine.text.distinct import joined_text

FOLDS = 4
PENALTY = 4.0  # On the squares of the weights.
SMALL_PENALTY = 0.5  # For pairs and subjects, which have few weights.
GAIN = {UNGRADED: 0, BAD: 0, PASSABLE: 0.25, GOOD: 0.85, BEST: 1}
UNGRADED_WEIGHT = 0.3  # Most phrases that nobody graded are bad, but not all.
ODDS_WEIGHT = 0.15  # Of each label in the second part of the loss, beside each group in the first.
MOST_TEXTS_ENCODED = 250  # Larger tasks are left out when a transformer's weight is fitted, to save time.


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


def joined(by_task: list[Rows | None]) -> Rows:
    """Several tasks' rows as one, with their groups numbered apart. A feature that a task lacks is 0 there."""
    rows = {number: each for number, each in enumerate(by_task) if each}
    names = max((each.features for each in rows.values()), key=len)
    return Rows(
        [label for each in rows.values() for label in each.labels],
        np.concatenate([100 * number + each.group for number, each in rows.items()]),
        {name: np.concatenate([each.features.get(name, 0 * each.group) for each in rows.values()]) for name in names},
        np.concatenate([each.scores for each in rows.values()]),
        np.concatenate([each.grades for each in rows.values()]),
    )


def fit_weights(rows: Rows, rivals: Rows | None, penalty: float) -> Weights:
    """The rivals compete in the same groups, with the scores that they have. Beside them only graded rows count."""
    kept = rows.grades > UNGRADED if rivals else np.ones(len(rows.grades), bool)
    values = np.array(list(rows.features.values()), float).T[kept]  # (labels, features)
    mean, spread = values.mean(axis=0), values.std(axis=0) + 0.05
    values = (values - mean) / spread
    group, grades, fixed = rows.group[kept], rows.grades[kept], np.zeros(0)
    if rivals:
        group, grades, fixed = np.append(group, rivals.group), np.append(grades, rivals.grades), rivals.scores
    choices = choices_of(group, grades)

    def loss_and_gradient(parameters: Floats) -> tuple[float, Floats]:
        bias, weights = parameters[0], parameters[1:]
        loss, by_score = choices.loss(np.append(values @ weights + bias, fixed))
        by_score = by_score[: len(values)]
        return loss + penalty / 2 * weights @ weights, np.append(by_score.sum(), by_score @ values + penalty * weights)

    found = minimize(loss_and_gradient, np.zeros(1 + len(mean)), jac=True, method="L-BFGS-B", tol=1e-6).x
    weights = found[1:] / spread  # From standardised features back to plain ones.
    named = {BIAS: found[0] - mean @ weights} | dict(zip(rows.features, weights, strict=True))
    return {name: round(float(weight), 2) for name, weight in named.items()}


def fit(tasks: list[GradedTask]) -> Ranker:
    ranker = fitted_ranker()
    # Half of the tasks count again, as the algorithms that have no word table see them.
    phrases = [task.rows(ranker)["phrase"] for task in tasks]
    phrases += [task.rows(ranker, with_meaning=False)["phrase"] for task in tasks[::2]]
    ranker = ranker._replace(phrase=fit_weights(joined([*phrases]), None, PENALTY))
    by_task = [task.rows(ranker) for task in tasks]
    phrase, pair, subject = (joined([rows.get(kind) for rows in by_task]) for kind in KINDS)
    return ranker._replace(
        pair=fit_weights(pair, phrase, SMALL_PENALTY), subject=fit_weights(subject, phrase, SMALL_PENALTY)
    )


def shortlists(task: GradedTask, ranker: Ranker, *, with_meaning: bool = True) -> list[list[tuple[float, str, int]]]:
    """For each group, its labels with their scores and grades, the best first."""
    found: list[list[tuple[float, str, int]]] = [[] for _ in task.groups]
    for rows in task.rows(ranker, with_meaning=with_meaning).values():
        for group, *entry in zip(rows.group, rows.scores, rows.labels, rows.grades, strict=True):
            found[group].append(tuple(entry))
    return [sorted(own, reverse=True) for own in found]


def transformer_weight(tasks: list[GradedTask], ranker: Ranker) -> float:
    """How far a transformer's cosine should move the scores of the few best labels."""
    encode, rows = load_encoder(BEST_FOR_ENGLISH), []
    for number, task in enumerate(tasks):
        corpus, best = task.job.corpus, [own[:JUDGED] for own in shortlists(task, ranker)]
        if corpus.lexicon.languages.main == "en" and len(corpus) <= MOST_TEXTS_ENCODED:
            judge = Judge(encode, np.asarray(encode(list(map(joined_text, corpus.texts)))))
            cosines = judge.cosines([[label for _, label, _ in own] for own in best], task.groups, task.parents)
            for group, own in enumerate(best):
                rows += [
                    (100 * number + group, grade, score, cosines[group][at]) for at, (score, _, grade) in enumerate(own)
                ]
    group, grades, scores, cosines = map(np.array, zip(*rows, strict=True))
    choices = choices_of(group, grades)
    return round(float(minimize_scalar(lambda weight: choices.choice_loss(scores + weight * cosines)[0]).x), 2)


def check(tasks: list[GradedTask]) -> None:
    """Prints how the first choice is graded, by rankers that were fitted without the group's task."""
    chosen: dict[bool, list[int]] = {True: [], False: []}
    for fold in range(FOLDS):
        ranker = fit([task for number, task in enumerate(tasks) if number % FOLDS != fold])
        for with_meaning, grades in chosen.items():
            for task in tasks[fold::FOLDS]:
                grades += [own[0][2] for own in shortlists(task, ranker, with_meaning=with_meaning) if own]
    for with_meaning, grades in chosen.items():
        ungraded, bad, passable, good, best = np.bincount(np.array(grades) - UNGRADED, minlength=5) / len(grades)
        print(  # noqa: T201
            f"{'With' if with_meaning else 'Without'} meaning, of {len(grades)} first choices: good {good + best:.3f}, "
            f"passable {passable:.3f}, bad {bad:.3f}, ungraded {ungraded:.3f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("bench", type=Path, help="the benchmarks' folder")
    parser.add_argument("--check", action="store_true", help="only cross-validate")
    parser.add_argument("--transformer", action="store_true", help="fit a transformer's weight anew, which is slow")
    given = parser.parse_args()
    tasks = graded_tasks(given.bench, read_grades())
    if given.check:
        check(tasks)
        return
    ranker = fit(tasks)
    if given.transformer:
        ranker = ranker._replace(transformer=transformer_weight(tasks, ranker))
    WEIGHTS.write_text(json.dumps(ranker._asdict(), indent=2, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
