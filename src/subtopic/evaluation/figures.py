"""Each task's scores, and the figures drawn from them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from itertools import combinations
from statistics import fmean
from typing import Any

from subtopic.base.errors import SubtopicError, unknown
from subtopic.evaluation.density import Density
from subtopic.evaluation.measures import MEASURES, Score

FORMAT = 1


@dataclass(frozen=True)
class Comparison:
    """A two-sided Mann-Whitney test between two runs' values of a measure, one value for each task."""

    first: str
    second: str
    measure: str
    difference: float
    """The first's mean, less the second's."""
    u: float
    p: float


@dataclass(frozen=True, repr=False)
class Figures:
    tasks: tuple[str, ...]
    """The tasks' ids."""
    scores: Mapping[str, Mapping[str, Score]]
    """By the name of the algorithm or saved run, then by task id."""
    densities: Mapping[str, tuple[Density, ...]]
    """By task id, one for each similarity level; empty unless asked for."""
    level: int
    theta: int

    @property
    def means(self) -> dict[str, dict[str, float]]:
        """By run, then by measure: the mean over the tasks where it is defined."""
        return {
            run: {measure: fmean(values) for measure in MEASURES if (values := self.values(run, measure))}
            for run in self.scores
        }

    @property
    def density(self) -> tuple[Density, ...]:
        """For each similarity level, the pairs of all tasks together."""
        return tuple(
            Density(tasks[0].level, sum(each.plain for each in tasks), sum(each.enriched for each in tasks))
            for tasks in zip(*self.densities.values(), strict=True)
        )

    def values(self, run: str, measure: str) -> list[float]:
        """A measure's value for each task where it is defined."""
        if measure not in MEASURES:
            raise unknown("measure", measure, MEASURES)
        return [score.measures[measure] for score in self._of(run).values() if measure in score.measures]

    def outliers(self, run: str) -> dict[tuple[int, int], tuple[int, int]]:
        """Outlier topics detected, and in all, by their size (largest first) and their number in the task."""
        detected, present = Counter[tuple[int, int]](), Counter[tuple[int, int]]()
        for score in self._of(run).values():
            for outlier in score.outliers:
                present[outlier.size, len(score.outliers)] += 1
                detected[outlier.size, len(score.outliers)] += outlier.detected
        return {kind: (detected[kind], present[kind]) for kind in sorted(present, key=lambda kind: (-kind[0], kind[1]))}

    def compare(self, first: str, second: str, measure: str) -> Comparison:
        from scipy.stats import mannwhitneyu

        ours, theirs = self.values(first, measure), self.values(second, measure)
        if min(len(ours), len(theirs)) < 2:
            raise SubtopicError(f"a test needs {measure} for two tasks or more in each run")
        test = mannwhitneyu(ours, theirs, alternative="two-sided")
        return Comparison(
            first, second, measure, fmean(ours) - fmean(theirs), float(test.statistic), float(test.pvalue)
        )

    def comparisons(self) -> list[Comparison]:
        """Every pair of runs, on every measure that both have for two tasks or more."""
        return [
            self.compare(first, second, measure)
            for first, second in combinations(self.scores, 2)
            for measure in MEASURES
            if all(len(self.values(run, measure)) >= 2 for run in (first, second))
        ]

    def to_dict(self) -> dict[str, Any]:
        """All figures as plain data, ready for JSON."""
        runs = [
            {"name": run, "means": means, "tasks": [_scored(*each) for each in self.scores[run].items()]}
            for run, means in self.means.items()
        ]
        tests = [asdict(each) for each in self.comparisons()]
        data = {"format": FORMAT, "level": self.level, "runs": runs, "mann_whitney": tests}
        if self.densities:
            tasks = [{"id": task, "levels": _levels(levels)} for task, levels in self.densities.items()]
            data["density"] = {"theta": self.theta, "levels": _levels(self.density), "tasks": tasks}
        return data

    def _of(self, run: str) -> Mapping[str, Score]:
        if run not in self.scores:
            raise unknown("run", run, self.scores)
        return self.scores[run]


def _scored(task: str, score: Score) -> dict[str, Any]:
    return {"id": task, **score.measures, "outliers": [asdict(outlier) for outlier in score.outliers]}


def _levels(densities: tuple[Density, ...]) -> list[dict[str, Any]]:
    return [{**asdict(each), "improvement": each.improvement} for each in densities]
