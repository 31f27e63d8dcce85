"""The topics' sizes, as bars."""

from subtopic.writers.figures.canvas import Canvas, canvas
from subtopic.writers.figures.lettering import INK, Lettering
from subtopic.writers.palette import COLOURS, GREY
from subtopic.writers.summary.data import Summary
from subtopic.writers.summary.wording import percent
from subtopic.writers.terminal import counted

_MOST_TOPICS = 40


def draw_sizes(summary: Summary, lettering: Lettering) -> Canvas:
    topics = sorted(summary.topics, key=lambda row: -row.count)[:_MOST_TOPICS]
    rows = topics + [summary.unclustered] * bool(summary.unclustered.count or not topics)
    which = f"The {len(topics)} largest of " * (len(topics) < len(summary.topics))
    sizes = f"{counted(len(summary.topics), 'topic')} in {counted(summary.documents, 'document')}"
    figure = canvas(0.5 + 0.23 * len(rows), f"{which}{sizes}. {summary.counting}")
    axes = figure.add_subplot()
    colours = [GREY if row is summary.unclustered else COLOURS[0] for row in rows]
    bars = axes.barh(range(len(rows)), [row.count for row in rows], height=0.72, color=colours)
    axes.bar_label(bars, [f"{row.count:,}  ({percent(row.share)})" for row in rows], padding=4, fontsize=8, color=INK)
    labels = [lettering.line(row.label, 42) for row in rows]
    axes.set_yticks(range(len(rows)), labels, fontsize=9, color=INK, **lettering.style)
    axes.set(xticks=[], xlim=(0, 1.2 * max(1, *(row.count for row in rows))), ylim=(len(rows) - 0.5, -0.5))
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    return figure
