"""The sheets that count topics by a column's values or by period, and the chart of the trend."""

from collections.abc import Collection, Mapping, Sequence

from subtopic.writers.palette import COLOURS
from subtopic.writers.summary.data import Summary, Timeline
from subtopic.writers.summary.wording import commonest, notable
from subtopic.writers.workbook.sheets import Book, Cell, Sheet, width_of
from subtopic.writers.workbook.topics import ALL, COUNT, RIGHT, SHARE, TOTAL, marked

_MOST_VALUES = 100
_CHARTED_TOPICS = 6
_DASHES = ("solid", "dash", "round_dot")
_FIRST_ROW = 4  # Below the title, the note, a gap and the header.
_FIRST_COLUMN = 2
_MARKS = " ▲ marks what is over-represented beyond chance."


def add_breakdown(book: Book, summary: Summary, column: str, name: str, title: str) -> None:
    rows, totals = [*summary.topics, summary.unclustered], summary.by[column]
    values = commonest(totals, _MOST_VALUES, {value for row in rows for value in row.over[column]})
    hidden = f" These are {len(values)} of {len(totals):,} values; CSV has all." * (len(values) < len(totals))
    table = _Table(book, summary, name, values)
    table.start(title, summary.counting + _MARKS + hidden)
    table.add_counts([row.by[column] for row in rows], [row.over[column] for row in rows], totals)
    table.add_shares("Share of the topic's documents", across=True)


def add_trend(book: Book, summary: Summary, timeline: Timeline, name: str, title: str) -> None:
    rows, periods = [*summary.topics, summary.unclustered], timeline.periods
    table = _Table(book, summary, name, periods)
    undated = f" Documents without a date: {timeline.undated:,}." * bool(timeline.undated)
    table.start(title, summary.counting + _MARKS + undated)
    series = [dict(zip(periods, row.series, strict=True)) for row in rows]
    table.add_counts(series, [row.peaks for row in rows], dict(zip(periods, timeline.totals, strict=True)))
    table.add_shares(f"Share of the {timeline.every}'s documents", across=False)
    if summary.topics:
        _add_chart(book, summary, timeline, table.sheet.worksheet.name)


class _Table:
    """Topics down and values across: first the counts, and below them the same as shares."""

    def __init__(self, book: Book, summary: Summary, name: str, values: Sequence[str]) -> None:
        rows = [*summary.topics, summary.unclustered]
        self.values = values
        self.labels = [*(row.label for row in rows), ALL]
        self.sizes = [*(row.count for row in rows), summary.documents]
        widths = [width_of(self.labels, 32, 44), 12, *(width_of([value], 10, 20) for value in values)]
        self.sheet = Sheet(book, name, widths)

    def start(self, title: str, note: str) -> None:
        self.sheet.introduce(title, note)
        self.sheet.head([Cell("Topic"), *(Cell(each, RIGHT) for each in ("Documents", *self.values))], frozen_columns=1)

    def add_counts(
        self, counts: Sequence[Mapping[str, int]], over: Sequence[Collection[str]], totals: Mapping[str, int]
    ) -> None:
        self.counts, self.over = [*counts, totals], [*over, ()]
        for number, row in enumerate(self.counts):
            self._add(number, self.sizes[number], [row.get(value, 0) for value in self.values], COUNT)

    def add_shares(self, heading: str, *, across: bool) -> None:
        self.sheet.row += 1
        self.sheet.add([Cell(heading, {"bold": True})])
        for number, row in enumerate(self.counts):
            wholes = [self.sizes[number] if across else self.counts[-1][value] for value in self.values]
            shares = [row.get(value, 0) / n if n else None for value, n in zip(self.values, wholes, strict=True)]
            self._add(number, None, shares, SHARE)

    def _add(self, number: int, size: int | None, figures: Sequence[float | None], style: Mapping[str, str]) -> None:
        marks = ("higher" if value in self.over[number] else None for value in self.values)
        cells = [Cell(self.labels[number]), Cell(size, COUNT)]
        cells += [Cell(figure, marked(style, mark)) for figure, mark in zip(figures, marks, strict=True)]
        is_total = number == len(self.labels) - 1
        self.sheet.add([Cell(cell.value, {**cell.style, **TOTAL}) for cell in cells] if is_total else cells)


def _add_chart(book: Book, summary: Summary, timeline: Timeline, source: str) -> None:
    chart, last = book.workbook.add_chart({"type": "line"}), _FIRST_COLUMN + len(timeline.periods) - 1
    for line, number in enumerate(notable(summary.topics, _CHARTED_TOPICS)):
        row = _FIRST_ROW + number
        chart.add_series(
            {
                "name": [source, row, 0],
                "categories": [source, _FIRST_ROW - 1, _FIRST_COLUMN, _FIRST_ROW - 1, last],
                "values": [source, row, _FIRST_COLUMN, row, last],
                "line": {"color": COLOURS[line], "width": 2.25, "dash_type": _DASHES[line % len(_DASHES)]},
            }
        )
    which = "the largest topics and those that change" if summary.topics[_CHARTED_TOPICS:] else "each topic"
    chart.set_title({"name": f"Documents per {timeline.every} in {which}", "name_font": {"size": 14}})
    chart.set_x_axis({"name": summary.counting, "name_font": {"bold": False}})
    chart.set_y_axis({"min": 0, "major_gridlines": {"visible": True, "line": {"color": "#E5E5E5"}}})
    chart.set_legend({"position": "bottom"})
    book.workbook.add_chartsheet(book.free_name(f"{source} chart")).set_chart(chart)
