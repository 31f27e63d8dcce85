"""A result as a tree for people to read."""

import codecs
import sys
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import BinaryIO

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from subtopic.base.clustering import Clustering
from subtopic.base.topics import Topic
from subtopic.writers import View
from subtopic.writers.counts import counts_by
from subtopic.writers.terminal import counted, one_line
from subtopic.writers.titles import title_of

_WIDTH = 110
_TITLES = 3
_DETAILED_TOPICS = 20  # Later ones get a line each,
_TOPICS = 100  # and after this many only their number.
_SUBTOPICS = 8
_COUNTED_VALUES = 30
_BAR_WIDTH = 20
_SEARCHED_FOR_TITLES = 50  # A topic of identical texts has no second title, however far one looks.


def write(result: Clustering, stream: BinaryIO, view: View) -> None:
    on_screen = stream.isatty()
    text = codecs.getwriter(sys.stdout.encoding if on_screen else "utf-8")(stream, "replace")
    console = Console(force_terminal=on_screen)
    width = min(console.width, _WIDTH) if on_screen else _WIDTH
    console.width = width
    with console.capture() as captured:
        for line in _Tree(result, view.by, width).lines():
            line.truncate(width, overflow="ellipsis")
            console.print(line, soft_wrap=True)
    text.write(captured.get())


class _Tree:
    def __init__(self, result: Clustering, by: str | None, width: int) -> None:
        self.result = result
        self.width = width
        self.counts = list(counts_by(result, by).values()) if by is not None else []
        self.topics = result.clusters[:_TOPICS]
        self.largest = max(1, len(result.unclustered), *(len(topic.documents) for topic in self.topics))
        self.label_width = min(48, max([len("Unclustered"), *(cell_len(topic.label) for topic in self.topics)]))

    def lines(self) -> Iterator[Text]:
        result = self.result
        summary = f"{counted(len(result.clusters), 'topic')} in {counted(len(result.documents), 'document')}"
        yield Text.assemble(
            (summary + (f" for “{one_line(result.query)}”" if result.query else ""), "bold"),
            (f"  ({result.algorithm.name}, {result.language})", "dim"),
        )
        for rank, topic in enumerate(self.topics):
            if rank <= _DETAILED_TOPICS:
                yield Text()
            yield from self._heading(topic.label, len(topic.documents), rank, "cyan")
            if rank < _DETAILED_TOPICS:
                yield from self._branches(topic, "  ")
        if hidden := len(result.clusters) - len(self.topics):
            yield Text(f"… and {hidden:,} more; --format json or csv lists them all", "dim")
        if result.unclustered:
            yield Text()
            yield from self._heading("Unclustered", len(result.unclustered), -1, "yellow")
            yield from self._leaves(result.unclustered, "  ")

    def _heading(self, label: str, size: int, row: int, colour: str) -> Iterator[Text]:
        padding = " " * (self.label_width - cell_len(label))
        bar = "■" * -(-_BAR_WIDTH * size // self.largest)
        number = f"{size:>{len(f'{self.largest:,}')},}"
        yield Text.assemble((one_line(label), f"bold {colour}"), f"{padding}  {number} ", (bar, colour))
        if self.counts and size:
            counts = {value: count for value, count in self.counts[row].items() if count}
            commonest = set(sorted(counts, key=lambda value: -counts[value])[:_COUNTED_VALUES])
            parts = [f"{one_line(value)[:30]}: {count:,}" for value, count in counts.items() if value in commonest]
            parts += [f"{len(counts) - len(commonest):,} more"] * (len(counts) > len(commonest))
            per_line = max(1, self.width // (max(map(cell_len, parts)) + 3))
            for start in range(0, len(parts), per_line):
                yield Text("  " + "   ".join(parts[start : start + per_line]), "green")

    def _branches(self, topic: Topic, indent: str) -> Iterator[Text]:
        if not topic.clusters:
            yield from self._leaves(topic.documents, indent)
        shown, hidden = topic.clusters[:_SUBTOPICS], topic.clusters[_SUBTOPICS:]
        for child in shown:
            last = child is shown[-1] and not hidden
            guide = indent + ("└─ " if last else "├─ ")
            line = Text.assemble((guide, "dim"), (one_line(child.label), "cyan"), f" ({len(child.documents):,})")
            if child.clusters:
                line.append("  " + ", ".join(one_line(inner.label) for inner in child.clusters), "dim cyan")
            else:
                line.append("  " + "".join(self._titles(child.documents, 1)), "dim")
            yield line
        if hidden:
            yield Text(f"{indent}└─ and {len(hidden):,} more", "dim")

    def _leaves(self, positions: Sequence[int], indent: str) -> Iterator[Text]:
        titles = self._titles(positions, _TITLES)
        for number, title in enumerate(titles, 1):
            yield Text.assemble((indent + ("└─ " if number == len(titles) else "├─ "), "dim"), title)

    def _titles(self, positions: Sequence[int], count: int) -> list[str]:
        records = (self.result.documents[position] for position in positions[:_SEARCHED_FOR_TITLES])
        titles = dict.fromkeys(title_of(record, self.result.layout) for record in records)
        return list(islice(filter(None, titles), count))
