"""Each topic's share of the documents over time, in a panel of its own."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from subtopic.writers.figures.canvas import Canvas, canvas
from subtopic.writers.figures.lettering import FAINT, INK, Lettering
from subtopic.writers.palette import COLOURS, GREY
from subtopic.writers.summary.data import Row, Summary, Timeline
from subtopic.writers.summary.wording import notable

_MOST_TOPICS = 11
_COLUMNS = 3
_TRENDS = {"rising": ("▲ rising", COLOURS[5]), "falling": ("▼ falling", COLOURS[0]), None: ("", FAINT)}


def draw_trend(summary: Summary, timeline: Timeline, lettering: Lettering) -> Canvas:
    rows = [summary.topics[place] for place in notable(summary.topics, _MOST_TOPICS)]
    which = f" {len(rows)} of {len(summary.topics):,} topics: the largest and those that change."
    caption = (
        f"Each topic's share of the {timeline.every}'s documents. Trends and ringed peaks are beyond chance. "
        f"{summary.counting}{which * (len(rows) < len(summary.topics))}"
    )
    lines = math.ceil((len(rows) + 1) / _COLUMNS)
    figure = canvas(0.4 + 1.45 * lines, caption)
    everyone, *panels = [figure.add_subplot(lines, _COLUMNS, number + 1) for number in range(len(rows) + 1)]
    everyone.bar(range(len(timeline.periods)), timeline.totals, color=GREY)
    _frame(everyone, f"Documents per {timeline.every}", timeline, lettering)
    everyone.yaxis.set_major_locator(MaxNLocator(3, integer=True))
    for axes, row in zip(panels, rows, strict=True):
        axes.sharey(panels[0])
        _frame(axes, row.label, timeline, lettering)
        _shares(axes, row, timeline)
    if panels:
        panels[0].set_ylim(0, 1.2 * max(0.01, *(axes.dataLim.y1 for axes in panels)))
        panels[0].yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        panels[0].yaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
    return figure


def _shares(axes: Axes, row: Row, timeline: Timeline) -> None:
    dated = np.flatnonzero(timeline.totals)  # A period without documents has no share.
    shares = np.array(row.series) / np.maximum(timeline.totals, 1)
    mark, colour = _TRENDS[row.trend]
    axes.plot(dated, shares[dated], color=colour, linewidth=1.3, marker="." if len(dated) < 20 else "", markersize=4)
    axes.fill_between(dated, shares[dated], color=colour, alpha=0.12, linewidth=0)
    peaks = [timeline.periods.index(period) for period in row.peaks]
    axes.plot(peaks, shares[peaks], "o", color=INK, markerfacecolor="none", markersize=6)
    axes.text(1, 1, mark, transform=axes.transAxes, ha="right", va="top", fontsize=8, color=colour)


def _frame(axes: Axes, title: str, timeline: Timeline, lettering: Lettering) -> None:
    last = len(timeline.periods) - 1
    ticks = sorted({0, last // 2, last} if len(timeline.periods[0]) < 9 else {0, last})
    axes.set_title(lettering.line(title, 28), loc="left", fontsize=9, color=INK, pad=4, **lettering.style)
    axes.set_xticks(ticks, [timeline.periods[tick] for tick in ticks])
    axes.set_xlim(-0.6, last + 0.6)
    axes.tick_params(labelsize=7, labelcolor=FAINT, color=GREY, length=2)
    axes.grid(axis="y", color="#EEEEEE")
    axes.set_axisbelow(True)
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.spines["bottom"].set_color(GREY)
