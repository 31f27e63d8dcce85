"""Fits the label ranker to grades.jsonl, and writes its weights into the package.

    python scripts/labels/fit_ranker.py BENCH [--check] [--transformer]

Phrases are fitted first, then pairs and subjects beside them.
"""

import argparse
import json
import re
from dataclasses import asdict
from pathlib import Path

import numpy as np
from graded import KINDS, UNGRADED, GradedTask, Rows, graded_tasks, read_grades
from scipy.optimize import minimize_scalar
from training import choices_of, fit_network

from subtopic.engine.labels.judge import JUDGED, Judge
from subtopic.engine.labels.ranker import WEIGHTS, Network, Ranker, fitted_ranker
from subtopic.engine.meaning.encoders import BEST_FOR_ENGLISH, load_encoder
from subtopic.engine.text.distinct import joined_text

FOLDS = 4
MOST_TEXTS_ENCODED = 250  # Larger tasks are left out when a transformer's weight is fitted, to save time.
UNFITTED = Network({str(number): [0] for number in range(200)}, [])  # It scores any features, as they may be new.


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


def fit(tasks: list[GradedTask]) -> Ranker:
    ranker = Ranker(UNFITTED, UNFITTED, UNFITTED, fitted_ranker().transformer)
    # A third of the tasks count again, as the algorithms that have no word table see them.
    phrases = [task.rows(ranker)["phrase"] for task in tasks]
    phrases += [task.rows(ranker, with_meaning=False)["phrase"] for task in tasks[::3]]
    ranker = ranker._replace(phrase=fit_network(joined([*phrases]), None, units=10, penalty=45))
    by_task = [task.rows(ranker) for task in tasks]
    phrase, pair, subject = (joined([rows.get(kind) for rows in by_task]) for kind in KINDS)
    return ranker._replace(
        pair=fit_network(pair, phrase, units=0, penalty=10), subject=fit_network(subject, phrase, units=4, penalty=3)
    )


def write(ranker: Ranker) -> None:
    text = json.dumps(ranker._asdict(), indent=2, default=asdict)
    WEIGHTS.write_text(re.sub(r"\[[^]]*]", lambda row: json.dumps(json.loads(row[0])), text) + "\n")  # A row a line.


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
    write(ranker)


if __name__ == "__main__":
    main()
