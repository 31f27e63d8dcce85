"""A summary's figures, as they are put to people."""

import heapq
from collections.abc import Collection, Mapping, Sequence

from subtopic.writers.summary.data import Row

_BLOCKS = "▁▂▃▄▅▆▇█"


def percent(share: float) -> str:
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


def news(row: Row) -> str:
    """How a topic compares with the earlier documents or the given categories, if that is worth saying."""
    return "new" if row.new else f"share {row.change}, was {row.previous:,}" if row.change else ""


def decimal(number: float) -> str:
    return f"{number:,.0f}" if abs(number) >= 1000 else f"{number:.2f}" if abs(number) >= 0.1 else f"{number:.2g}"


def commonest(counts: Mapping[str, int], most: int, marked: Collection[str] = ()) -> list[str]:
    """The values that there is room for, in their own order. Marked ones have first claim."""
    kept = set(heapq.nlargest(most, counts, key=lambda value: (value in marked, counts[value])))
    return [value for value in counts if value in kept]


def sparkline(series: Sequence[int], width: int) -> str:
    """From zero, which alone is the lowest block, to the series' peak. A long series is averaged to fit the width."""
    step = -(-len(series) // width) or 1
    runs = [series[start : start + step] for start in range(0, len(series), step)]
    heights = [sum(run) / len(run) for run in runs]
    peak = max(heights, default=0)
    return "".join(_BLOCKS[max(1, round(7 * height / peak)) if height else 0] for height in heights)


def notable(rows: Sequence[Row], most: int) -> list[int]:
    """The places of the topics that a chart has room for, largest first. Those that change have first claim."""
    largest = sorted(range(len(rows)), key=lambda place: -rows[place].count)
    kept = set(sorted(largest, key=lambda place: not (rows[place].trend or rows[place].peaks))[:most])
    return [place for place in largest if place in kept]
