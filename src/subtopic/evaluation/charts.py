"""An evaluation as charts like the papers' figures."""

from collections.abc import Mapping, Sequence
from typing import BinaryIO

from subtopic.base.errors import SubtopicError, unknown
from subtopic.evaluation.figures import Figures
from subtopic.evaluation.measures import MEASURES
from subtopic.writers.terminal import one_line

try:
    from matplotlib import colormaps, rc_context
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter
except ImportError as error:
    raise SubtopicError('charts need Matplotlib; in the project\'s folder, run: pip install ".[charts]"') from error


# Without the date, the same scores give the same file.
_METADATA = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
_COLOURS = [colormaps["tab20"](index) for index in (*range(0, 20, 2), *range(1, 20, 2))]


def draw(evaluation: Figures) -> Figure:
    has_outliers = any(evaluation.outliers(run) for run in evaluation.scores)
    wanted = ((_measures, evaluation.scores), (_outliers, has_outliers), (_density, evaluation.densities))
    panels = [panel for panel, present in wanted if present]
    height = max(3.2, 0.8 + 0.24 * len(evaluation.scores))
    figure = Figure(figsize=(11, height * len(panels)), layout="constrained")
    for row, panel in enumerate(panels, 1):
        axes = figure.add_subplot(len(panels), 1, row)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", color="0.9")
        axes.set_axisbelow(True)
        panel(axes, evaluation)
    return figure


def write(figure: Figure, stream: BinaryIO, format: str) -> None:
    if format not in _METADATA:
        raise unknown("chart format", format, _METADATA)
    with rc_context({"svg.hashsalt": "subtopic", "svg.fonttype": "none"}):
        figure.savefig(stream, format=format, metadata=_METADATA[format])


def _measures(axes: Axes, evaluation: Figures) -> None:
    means = evaluation.means
    shown = [name for name in MEASURES if name != "clusters" and any(name in each for each in means.values())]
    series = {
        f"{one_line(run)[-60:]} ({each['clusters']:.1f} clusters)": [each.get(name, 0) for name in shown]
        for run, each in means.items()
    }
    _bars(axes, [MEASURES[name].replace(" ", "\n") for name in shown], series)
    count = len(evaluation.tasks)
    heading = f"Means over {count:,} tasks" if count > 1 else "One task"
    axes.set_title(f"{heading}; higher is better, except for contamination", loc="left")


def _outliers(axes: Axes, evaluation: Figures) -> None:
    series, sizes = {}, []
    for run in evaluation.scores:
        tally = evaluation.outliers(run)
        sizes = list(dict.fromkeys(size for size, _ in tally))
        counts = [[counted for (size, _), counted in tally.items() if size == wanted] for wanted in sizes]
        series[run] = [sum(found for found, _ in each) / sum(total for _, total in each) for each in counts]
    _bars(axes, [f"{size:,}" for size in sizes], series)
    axes.set_title("Share of outlier topics detected", loc="left")
    axes.set_xlabel("Documents in the outlier topic")


def _bars(axes: Axes, groups: Sequence[str], series: Mapping[str, Sequence[float]]) -> None:
    width = 0.8 / len(series)
    bars = [
        axes.bar(
            [group - 0.4 + width * (number + 0.5) for group in range(len(groups))],
            values,
            width,
            color=_COLOURS[number % len(_COLOURS)],
        )
        for number, values in enumerate(series.values())
    ]
    axes.set_xticks(range(len(groups)), groups)
    axes.set_ylim(top=1.02)
    legend = axes.legend(bars, list(series), loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    for text in legend.get_texts():
        text.set_parse_math(False)  # Else a name with dollar signs is read as a formula.


def _density(axes: Axes, evaluation: Figures) -> None:
    totals = evaluation.density
    gains = [
        [task.improvement for task in tasks if task.improvement is not None]
        for tasks in zip(*evaluation.densities.values(), strict=True)
    ]
    axes.boxplot(gains, tick_labels=[f"{total.level:g}" for total in totals])
    axes.axhline(0, color="0.4", linewidth=0.8)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set_title(f"Gain in similarity density from enrichment, over the tasks (θ = {evaluation.theta})", loc="left")
    axes.set_xlabel("Cosine above")
