"""A digest in Markdown, for a prompt or a ticket: labels, counts and a few quotes, within a budget of characters."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import BinaryIO

from subtopic.base.clustering import Clustering
from subtopic.base.errors import whole_number
from subtopic.writers import LEAST_BUDGET, View
from subtopic.writers.summary.data import Row, Summary
from subtopic.writers.summary.making import summarise
from subtopic.writers.summary.wording import news, percent
from subtopic.writers.terminal import counted, one_line, shortened

_KEYWORDS = 5
_SUBTOPICS = 5
_LONGEST_QUOTE = 160
_LONGEST_QUERY = 40
_QUOTE = "  - “"
# What could start markup in the middle of a line. No line starts with the user's text.
_MARKUP = re.compile(r"[\\`*\[\]<~$]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])")


def write(result: Clustering, stream: BinaryIO, view: View) -> None:
    stream.write(digest(result, view.budget).encode())


def digest(result: Clustering, budget: int) -> str:
    """The topics are named first. Then each gets a further line in turn, for as long as there is room."""
    budget = whole_number("the budget", budget, LEAST_BUDGET)
    summary = summarise(result, levels=2)
    query = f" for “{escaped(shortened(result.query, _LONGEST_QUERY))}”" if result.query else ""
    title = f"## {counted(len(summary.topics), 'topic')} in {counted(summary.documents, 'document')}{query}\n\n"
    room = budget - len(title) - len(_rest(summary, 0))
    names = [f"- **{escaped(row.label)}**: {_size(row)}\n" for row in summary.topics]
    # Naming every topic is worth more than any quote, but a list that is cut anyway leaves half the room for them.
    for_names = room if sum(map(len, names)) <= room else room // 2
    entries = [[name] for name, used in zip(names, accumulate(map(len, names)), strict=True) if used <= for_names]
    room -= sum(len(name) for (name,) in entries)

    growing = list(zip(entries, map(_details, summary.topics), strict=False))
    while growing:
        entry, details = growing.pop(0)
        if (line := next(details, None)) and len(line) <= room:
            entry.append(line)
            room -= len(line)
            growing.append((entry, details))
    lines = [line for entry in entries for line in sorted(entry, key=lambda line: line.startswith(_QUOTE))]
    return title + "".join(lines) + _rest(summary, len(entries))


def _details(row: Row) -> Iterator[str]:
    """The lines below a topic's name, the most telling first."""
    quotes = [f"{_QUOTE}{escaped(shortened(quote.text, _LONGEST_QUOTE))}”\n" for quote in row.quotes]
    if row.summary:
        yield f"  - Summary: {escaped(row.summary)}\n"
    yield from quotes[:1]
    if named := [f"{escaped(child.label)} ({child.count:,})" for child in row.topics[:_SUBTOPICS]]:
        more = [f"{len(row.topics) - len(named):,} more"] * (len(row.topics) > len(named))
        yield f"  - Sub-topics: {', '.join(named + more)}\n"
    if row.keywords:
        yield f"  - Keywords: {escaped(', '.join(row.keywords[:_KEYWORDS]))}\n"
    yield from quotes[1:]


def _rest(summary: Summary, shown: int) -> str:
    """The lines for what the first topics leave."""
    hidden, strays = len(summary.topics) - shown, summary.unclustered
    return f"- {counted(hidden, 'more topic')}\n" * (hidden > 0) + f"- In no topic: {_size(strays)}\n" * (
        strays.count > 0
    )


def _size(row: Row) -> str:
    return f"{counted(row.count, 'document')} ({percent(row.share)})" + f", {news(row)}" * bool(news(row))


def escaped(text: str) -> str:
    """One line that Markdown shows as it is."""
    return _MARKUP.sub(r"\\\g<0>", one_line(text))
