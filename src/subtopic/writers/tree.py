"""A result as a tree for people to read."""

import codecs
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import BinaryIO

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from subtopic.base.clustering import Clustering
from subtopic.base.topics import Topic
from subtopic.writers import View
from subtopic.writers.summary.columns import READABLE_VALUES
from subtopic.writers.summary.data import Mean, Row
from subtopic.writers.summary.making import summarise
from subtopic.writers.summary.wording import commonest, decimal, news, percent, sparkline
from subtopic.writers.terminal import counted, one_line
from subtopic.writers.titles import title_of

_WIDTH = 110
_DETAILED_TOPICS = 20  # Later ones get a line each,
_TOPICS = 100  # and after this many only their number.
_SUBTOPICS = 8
_PEAKS = 3
_BAR_WIDTH = 20
_SPARKLINE_WIDTH = 40
_MARKS = {"higher": " ▲", "rising": " ▲", "lower": " ▼", "falling": " ▼", None: ""}


def write(result: Clustering, stream: BinaryIO, view: View) -> None:
    write_questions({"": result}, stream, view)


def write_questions(results: Mapping[str, Clustering], stream: BinaryIO, view: View) -> None:
    on_screen = stream.isatty()
    text = codecs.getwriter(sys.stdout.encoding if on_screen else "utf-8")(stream, "replace")
    console = Console(force_terminal=on_screen)
    width = min(console.width, _WIDTH) if on_screen else _WIDTH
    console.width = width
    with console.capture() as captured:
        for number, (question, result) in enumerate(results.items()):
            if question:
                console.print(Text("\n\n" * bool(number) + one_line(question), "bold underline"))
            for line in _Tree(result, view, console).lines():
                line.truncate(width, overflow="ellipsis")
                console.print(line, soft_wrap=True)
    text.write(captured.get())


class _Tree:
    def __init__(self, result: Clustering, view: View, console: Console) -> None:
        self.result = result
        self.console, self.width = console, console.width
        self.summary = summarise(result, view.asked, levels=2)
        self.rows = self.summary.topics[:_TOPICS]
        self.is_compared = any(row.previous is not None for row in self.rows)
        self.largest = max(1, *(row.count for row in (*self.rows, self.summary.unclustered)))
        self.label_width = min(48, max([len("Unclustered"), *(cell_len(row.label) for row in self.rows)]))

    def lines(self) -> Iterator[Text]:
        yield from self._overview()
        for rank, (row, topic) in enumerate(zip(self.rows, self.result.clusters, strict=False)):
            is_news = self.is_compared and bool(news(row))
            if rank <= _DETAILED_TOPICS or is_news:
                yield Text()
            yield from self._heading(row.label, row, "cyan")
            if rank < _DETAILED_TOPICS or is_news:
                yield from self._branches(row, topic) if row.topics else self._leaves(row)
        if hidden := len(self.summary.topics) - len(self.rows):
            yield Text(f"… and {hidden:,} more; --format json or csv lists them all", "dim")
        if self.summary.unclustered.count:
            yield Text()
            yield from self._heading("Unclustered", self.summary.unclustered, "yellow")
            yield from self._leaves(self.summary.unclustered)

    def _overview(self) -> Iterator[Text]:
        result, summary = self.result, self.summary
        sizes = f"{counted(len(summary.topics), 'topic')} in {counted(summary.documents, 'document')}"
        yield Text.assemble(
            (sizes + (f" for “{one_line(result.query)}”" if result.query else ""), "bold"),
            f", besides {summary.blank:,} blank" if summary.blank else "",
            (f"  ({result.algorithm.name}, {result.language})", "dim"),
        )
        has_marks = summary.by or summary.means or summary.timeline
        yield Text(summary.counting + " ▲ and ▼ mark what is beyond chance." * bool(has_marks), "dim")
        if self.is_compared:
            new, changed = sum(row.new for row in summary.topics), sum(bool(row.change) for row in summary.topics)
            yield Text(
                f"{counted(new, 'new topic')}; {counted(changed, 'old topic')} grew or shrank by more than chance."
            )
        yield from self._columns(summary.by, {}, summary.means)
        if timeline := summary.timeline:
            span = f"by {timeline.every}, {timeline.periods[0]} to {timeline.periods[-1]}"
            yield from self._wrapped(timeline.column, [sparkline(timeline.totals, _SPARKLINE_WIDTH), span])

    def _heading(self, label: str, row: Row, colour: str) -> Iterator[Text]:
        padding = " " * (self.label_width - cell_len(label))
        bar = "■" * -(-_BAR_WIDTH * row.count // self.largest)
        size = f"{row.count:>{len(f'{self.largest:,}')},} {percent(row.share):>4}"
        yield Text.assemble(
            (one_line(label), f"bold {colour}"),
            f"{padding}  {size} ",
            (bar, colour),
            (f"  {news(row)}" if news(row) else "", "bold"),
        )
        for line in Text(one_line(row.summary)).wrap(self.console, self.width - 2) if row.summary else ():
            yield Text(f"  {line.plain.rstrip()}", "italic")
        if not row.count:
            return
        yield from self._columns(row.by, row.over, row.means)
        if timeline := self.summary.timeline:
            parts = [sparkline(row.series, _SPARKLINE_WIDTH)]
            parts += [f"share {row.trend}{_MARKS[row.trend]}"] * bool(row.trend)
            parts += [f"{period} ▲" for period in row.peaks[-_PEAKS:]]
            yield from self._wrapped(timeline.column, parts)

    def _columns(
        self, by: Mapping[str, Mapping[str, int]], over: Mapping[str, Sequence[str]], means: Mapping[str, Mean]
    ) -> Iterator[Text]:
        for column, counts in by.items():
            marked = over.get(column, ())
            shown = commonest(counts, READABLE_VALUES, marked)
            parts = [f"{one_line(value)[:30]}: {counts[value]:,}{' ▲' * (value in marked)}" for value in shown]
            yield from self._wrapped(
                column, parts + [f"{len(counts) - len(shown):,} more"] * (len(counts) > len(shown))
            )
        for column, mean in means.items():
            if mean.mean is not None:
                yield from self._wrapped(column, [f"mean {decimal(mean.mean)}{_MARKS[mean.mark]}"])

    def _wrapped(self, column: str, parts: Iterable[str]) -> Iterator[Text]:
        """A column's figures after its name, on as many lines as they need."""
        name = f"  {one_line(column)[:24]}"
        line = Text(name, "dim")
        for number, part in enumerate(parts):
            if number and line.cell_len + 3 + cell_len(part) > self.width:
                yield line
                line = Text(" " * cell_len(name))
            line.append(f"   {part}", "not dim green")
        yield line

    def _branches(self, row: Row, topic: Topic) -> Iterator[Text]:
        hidden = len(row.topics[_SUBTOPICS:])
        for child, subtopic in zip(row.topics[:_SUBTOPICS], topic.clusters, strict=False):
            guide = "  └─ " if child is row.topics[-1] else "  ├─ "
            trend = f", share {child.trend}{_MARKS[child.trend]}" if child.trend else ""
            trend += f", {news(child)}" if child.change else ""
            line = Text.assemble((guide, "dim"), (one_line(child.label), "cyan"), f" ({child.count:,}{trend})")
            if subtopic.clusters:
                line.append("  " + ", ".join(one_line(inner.label) for inner in subtopic.clusters), "dim cyan")
            else:
                line.append("  " + "".join(self._titles(child)[:1]), "dim")
            yield line
        if hidden:
            yield Text(f"  └─ and {hidden:,} more", "dim")

    def _leaves(self, row: Row) -> Iterator[Text]:
        titles = self._titles(row)
        for number, title in enumerate(titles, 1):
            yield Text.assemble(("  └─ " if number == len(titles) else "  ├─ ", "dim"), title)

    def _titles(self, row: Row) -> list[str]:
        """Its quotes, cut to their titles where they have them."""
        records, layout = self.result.documents, self.result.layout
        are_titled = layout.title and not self.result.algorithm.passages
        # A mail's subject may be wrapping, and its quote is without that.
        titles = (
            title_of(records[each.position], layout)
            if are_titled and each.position not in self.result.set_aside.messages
            else each.text
            for each in row.quotes
        )
        return list(dict.fromkeys(titles))
