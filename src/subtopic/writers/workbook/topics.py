"""The sheets that list topics and sub-topics, each with its figures and quotes."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from subtopic.writers.summary.data import Mean, Row, Summary
from subtopic.writers.summary.making import QUOTES
from subtopic.writers.summary.wording import news
from subtopic.writers.workbook.sheets import WRAPPED, Book, Cell, Sheet, Style, width_of

COUNT: Style = {"num_format": "#,##0"}
SHARE: Style = {"num_format": "0.0%"}
RIGHT: Style = {"align": "right"}
TOTAL: Style = {"bold": True, "top": 1}
ALL = "All documents"
_RULED: Style = {"bottom": 1, "bottom_color": "#DDDDDD"}
_TEXT: Style = {**WRAPPED, "align": "left", "indent": 1}
_SHARE_COLUMN = "Share"


class _Column(NamedTuple):
    heading: str
    width: int
    cell: Callable[[Row], Cell]
    total: Cell = Cell(None)  # For all documents. Only columns of numbers have one.


def marked(number: Style, mark: str | None) -> Style:
    """A number's style, with an arrow as well as a colour, so that the mark survives printing in grey."""
    if mark is None:
        return number
    arrow, colour = ("▲", "#FBE3C4") if mark == "higher" else ("▼", "#D3E5F5")
    return {"num_format": f'"{arrow} "{number["num_format"]}', "bg_color": colour, "bold": True}


def add_topics(book: Book, summary: Summary, name: str, title: str) -> None:
    rows = [*summary.topics, summary.unclustered]
    sheet, columns = _listed(book, summary, name, title, [(row,) for row in rows], ["Topic"])
    sheet.add([Cell(ALL, TOTAL), *(Cell(each.total.value, {**each.total.style, **TOTAL}) for each in columns)])


def add_subtopics(book: Book, summary: Summary, name: str, title: str) -> None:
    if paths := [path for path in summary.paths() if len(path) > 1]:
        _listed(book, summary, name, title, paths, ["Topic", "Sub-topic"])


def _listed(
    book: Book, summary: Summary, name: str, title: str, paths: Sequence[tuple[Row, ...]], headings: list[str]
) -> tuple[Sheet, list[_Column]]:
    names = [[path[0].label, " > ".join(row.label for row in path[1:])][: len(headings)] for path in paths]
    columns = [*_figures(summary), *_marks(summary), *_words([path[-1] for path in paths])]
    widths = [width_of(labels, 16, 36) for labels in zip(*names, strict=True)]
    sheet = Sheet(book, name, [*widths, *(column.width for column in columns)])
    sheet.introduce(title, summary.counting + " The sheet Notes explains the columns and the marks.")
    aligned = (Cell(each.heading, RIGHT if each.total.style else _TEXT) for each in columns)
    sheet.head([*map(Cell, headings), *aligned], frozen_columns=len(headings))
    top = sheet.row
    for labels, path in zip(names, paths, strict=True):
        cells = [*(Cell(label, WRAPPED) for label in labels), *(column.cell(path[-1]) for column in columns)]
        sheet.add([Cell(cell.value, {**cell.style, **_RULED}) for cell in cells])
    shares = len(headings) + [column.heading for column in columns].index(_SHARE_COLUMN)
    bars = {"type": "data_bar", "bar_color": "#A9CBE8", "bar_solid": True, "min_type": "num", "min_value": 0}
    sheet.worksheet.conditional_format(top, shares, sheet.row - 1, shares, bars)
    return sheet, columns


def _figures(summary: Summary) -> Iterator[_Column]:
    everyone = Cell(summary.documents, COUNT)
    yield _Column("Documents", 12, lambda row: Cell(row.count, COUNT), everyone)
    yield _Column(_SHARE_COLUMN, 12, lambda row: Cell(row.share, SHARE), Cell(min(summary.documents, 1), SHARE))
    yield _Column("As first topic", 9, lambda row: Cell(row.first, COUNT), everyone)
    yield _Column("As other topic", 9, lambda row: Cell(row.also, COUNT), Cell(None, COUNT))
    for column, overall in summary.means.items():
        yield _mean_column(column, overall)


def _mean_column(column: str, overall: Mean) -> _Column:
    style = {"num_format": "#,##0.00" if abs(overall.mean or 1) >= 0.1 else "0.00E+00"}
    return _Column(
        f"Mean {column}",
        14,
        lambda row: Cell(row.means[column].mean, marked(style, row.means[column].mark)),
        Cell(overall.mean, style),
    )


def _marks(summary: Summary) -> Iterator[_Column]:
    if summary.has_news:
        yield _Column("Change", 22, lambda row: Cell(news(row), _TEXT))
    if summary.timeline:
        yield _Column("Trend in share", 11, lambda row: Cell(row.trend, _TEXT))
    if summary.timeline or summary.by:
        yield _Column("Over-represented", 26, lambda row: Cell(_over(row, summary), _TEXT))


def _over(row: Row, summary: Summary) -> str:
    over = row.over | ({summary.timeline.column: row.peaks} if summary.timeline else {})
    return "; ".join(f"{column}: {', '.join(values)}" for column, values in over.items() if values)


def _words(rows: Sequence[Row]) -> Iterator[_Column]:
    if any(row.summary for row in rows):
        yield _Column("Summary", 50, lambda row: Cell(row.summary, _TEXT))
    if any(row.keywords for row in rows):
        yield _Column("Keywords", 36, lambda row: Cell(", ".join(row.keywords), _TEXT))
    yield from map(_quote_column, range(QUOTES))


def _quote_column(number: int) -> _Column:
    return _Column(
        f"Quote {number + 1}", 50, lambda row: Cell(row.quotes[number].text if row.quotes[number:] else None, _TEXT)
    )
