"""A summary's figures as lines for an agent to read."""

from collections.abc import Iterator, Mapping, Sequence

from subtopic.writers.summary.data import Mean, Row, Summary
from subtopic.writers.summary.wording import commonest, decimal, percent
from subtopic.writers.terminal import one_line, shortened

_VALUES = 12
_LONGEST_VALUE = 40
_PERIODS = 36


def totals(summary: Summary) -> Iterator[str]:
    yield f"{summary.counting} A remark in brackets marks what is beyond chance."
    yield from map(one_line, summary.notes)
    yield f"All {summary.documents:,} documents:"
    yield from _columns(summary.by, {}, summary.means)
    if timeline := summary.timeline:
        shown = timeline.periods[-_PERIODS:]
        cut = f" (the last {len(shown)} of {len(timeline.periods):,})" * (len(timeline.periods) > len(shown))
        yield f"  each {timeline.every} from {shown[0]} to {shown[-1]}{cut}: {_series(timeline.totals)}"


def figures(number: str, row: Row, summary: Summary) -> Iterator[str]:
    yield f"{number}. {one_line(row.label)}: {row.count:,} ({percent(row.share)})"
    yield from _columns(row.by, row.over, row.means)
    if summary.timeline:
        remarks = [f" (share {row.trend})"] * bool(row.trend) + [f" (peak in {each})" for each in row.peaks[-_VALUES:]]
        yield f"  each {summary.timeline.every}: {_series(row.series)}{''.join(remarks)}"


def _columns(
    by: Mapping[str, Mapping[str, int]], over: Mapping[str, Sequence[str]], means: Mapping[str, Mean]
) -> Iterator[str]:
    for column, counts in by.items():
        marked = over.get(column, ())
        parts = [
            f"{shortened(one_line(value), _LONGEST_VALUE)}: {counts[value]}{' (over-represented)' * (value in marked)}"
            for value in commonest(counts, _VALUES, marked)
        ]
        parts += [f"{len(counts) - len(parts):,} more values"] * (len(counts) > len(parts))
        yield f"  by {one_line(column)}: {'; '.join(parts)}"
    for column, mean in means.items():
        if mean.mean is not None:
            yield f"  mean {one_line(column)}: {decimal(mean.mean)}{f' ({mean.mark})' if mean.mark else ''}"


def _series(counts: Sequence[int]) -> str:
    return " ".join(map(str, counts[-_PERIODS:]))
