"""An evaluation as tables for people to read."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.cells import cell_len

from subtopic.evaluation.figures import Figures
from subtopic.evaluation.measures import MEASURES
from subtopic.writers.terminal import one_line

_UNDEFINED = "-"


def as_text(evaluation: Figures) -> str:
    sections = [*_scores(evaluation), *_outliers(evaluation), *_density(evaluation)]
    return "\n\n".join(f"{heading}\n{_aligned(rows)}" for heading, rows in sections)


def figure(measure: str, value: float | None) -> str:
    return _UNDEFINED if value is None else f"{value:.1f}" if measure == "clusters" else f"{value:z.3f}"


def probability(p: float | None) -> str:
    return _UNDEFINED if p is None else "<0.001" if p < 0.001 else f"{p:.4f}" if p < 0.01 else f"{p:.3f}"


def gain(improvement: float | None) -> str:
    return _UNDEFINED if improvement is None else f"{improvement:+.1%}"


def _scores(evaluation: Figures) -> Iterator[tuple[str, list[list[str]]]]:
    means, names = evaluation.means, _numbered(evaluation)
    if not means:
        return
    shown = [measure for measure in MEASURES if any(measure in each for each in means.values())]
    words = [MEASURES[measure].rpartition(" ") for measure in shown]
    header = [["", *(upper for upper, _, _ in words)], ["", *(lower for _, _, lower in words)]]
    rows = [[names[run], *(figure(measure, each.get(measure)) for measure in shown)] for run, each in means.items()]
    count = len(evaluation.tasks)
    heading = f"Means over {count:,} tasks" if count > 1 else "One task"
    yield heading + f", clusters at level {evaluation.level}" * bool(evaluation.level), header + rows
    number = {run: each for each, run in enumerate(means, 1)}
    rows = []
    for (first, second), tests in groupby(evaluation.comparisons(), lambda test: (test.first, test.second)):
        p = {test.measure: test.p for test in tests}
        rows.append([f"{number[first]} against {number[second]}", *(probability(p.get(each)) for each in shown)])
    if rows:
        yield "Mann-Whitney test, two-sided p", header + rows


def _outliers(evaluation: Figures) -> Iterator[tuple[str, list[list[str]]]]:
    tallies = {run: evaluation.outliers(run) for run in evaluation.scores}
    kinds = next(iter(tallies.values()), {})
    if not kinds:
        return
    names, rows = _numbered(evaluation), []
    sizes = list(dict.fromkeys(size for size, _ in kinds))
    for count in sorted({count for _, count in kinds}):
        for run, tally in tallies.items():
            cells = ["{}/{}".format(*tally[size, count]) if (size, count) in tally else _UNDEFINED for size in sizes]
            rows.append([names[run], str(count), *cells])
    yield "Outlier topics detected, by their number of documents", [["", "Per task", *map(str, sizes)], *rows]


def _density(evaluation: Figures) -> Iterator[tuple[str, list[list[str]]]]:
    if not evaluation.densities:
        return
    rows = [["Cosine above", "Plain", "Enriched", "Improvement", "Tasks improved"]]
    for total, tasks in zip(evaluation.density, zip(*evaluation.densities.values(), strict=True), strict=True):
        improved = f"{sum(task.enriched > task.plain for task in tasks):,}/{len(tasks):,}"
        rows.append([f"{total.level:g}", f"{total.plain:,}", f"{total.enriched:,}", gain(total.improvement), improved])
    yield f"Similarity density in pairs of documents, theta {evaluation.theta}", rows


def _numbered(evaluation: Figures) -> dict[str, str]:
    several = len(evaluation.scores) > 1
    return {run: f"{number}. " * several + one_line(run) for number, run in enumerate(evaluation.scores, 1)}


def _aligned(rows: Sequence[Sequence[str]]) -> str:
    first, *widths = (max(map(cell_len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "  ".join([name + " " * (first - cell_len(name)), *map(str.rjust, cells, widths)]).rstrip()
        for name, *cells in rows
    )
