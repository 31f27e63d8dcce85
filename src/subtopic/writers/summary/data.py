"""What a summary is asked for, and what it holds."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal, TypeAlias, get_args

from subtopic.base.errors import SubtopicError, unknown
from subtopic.base.topics import Change

Every: TypeAlias = Literal["day", "week", "month", "quarter", "year"]
Count: TypeAlias = Literal["each", "first"]
DateOrder: TypeAlias = Literal["dmy", "mdy"]

UNCLUSTERED = "(unclustered)"
BLANK = "(blank)"
COUNTING: dict[Count, str] = {
    "each": "A document counts in each of its topics.",
    "first": "A document counts only in its first topic, the one that it fits best.",
}
_MOST_COLUMNS = 100


@dataclass(frozen=True)
class Asked:
    """The columns to summarise the topics by."""

    by: Sequence[str] = ()
    """Columns to break each topic down by."""
    date: str | None = None
    """The column that dates each document."""
    every: Every | None = None
    """The length of a period. Unset, it is chosen from the dates."""
    mean: Sequence[str] = ()
    """Numeric columns to average."""
    count: Count = "each"
    """Whether a document counts in each of its topics, or only in its first."""
    date_order: DateOrder | None = None
    """How to read a date such as 03/04/2024. Unset, the column's other dates settle it."""

    def __post_init__(self) -> None:
        for name in ("by", "mean"):
            given = getattr(self, name)
            columns = (given,) if isinstance(given, str) else given
            if not isinstance(columns, Sequence) or not all(isinstance(column, str) for column in columns):
                raise SubtopicError(f"{name} must be a list of column names")
            if len(columns) > _MOST_COLUMNS:
                raise SubtopicError(f"{name} takes at most {_MOST_COLUMNS} columns")
            object.__setattr__(self, name, tuple(dict.fromkeys(columns)))
        if not isinstance(self.date, str | None):
            raise SubtopicError("date must be the name of a column")
        if self.every not in (None, *get_args(Every)):
            raise unknown("period", self.every, get_args(Every))
        if self.count not in get_args(Count):
            raise unknown("way to count", self.count, get_args(Count))
        if self.date_order not in (None, *get_args(DateOrder)):
            raise unknown("date order", self.date_order, get_args(DateOrder))


@dataclass(frozen=True)
class Quote:
    position: int
    text: str


@dataclass(frozen=True)
class Mean:
    mean: float | None
    count: int
    """The documents that have a number."""
    mark: Literal["higher", "lower"] | None = None
    """Set where the topic's numbers differ from the other documents' beyond chance."""


@dataclass(frozen=True)
class Timeline:
    column: str
    every: Every
    periods: list[str]
    """Every period from the earliest date to the latest."""
    totals: list[int]
    undated: int


@dataclass(frozen=True)
class Row:
    """One topic's figures."""

    label: str
    summary: str
    """A namer's sentence, or nothing."""
    count: int
    share: float
    first: int
    """The documents whose first topic it is."""
    also: int
    """Its documents that fit another topic better."""
    keywords: list[str]
    quotes: list[Quote]
    by: dict[str, dict[str, int]]
    """For each column, the count of each value that occurs."""
    over: dict[str, list[str]]
    """For each column, the values that are over-represented beyond chance."""
    means: dict[str, Mean]
    series: list[int]
    """The count in each of the timeline's periods."""
    trend: Literal["rising", "falling"] | None
    """Set where its share of the documents changes beyond chance."""
    peaks: list[str]
    """The periods in which it is over-represented beyond chance."""
    topics: list["Row"]
    """Sub-topics."""
    new: bool = False
    """Whether it was discovered, or found beside the categories."""
    previous: int | None = None
    """After discovering: how many documents it had before, each counted in each of its topics."""
    change: Change = ""
    """After discovering: whether its share grew or shrank by more than chance."""


@dataclass(frozen=True, repr=False)
class Summary:
    documents: int
    """Those that have text. Shares are shares of these."""
    blank: int
    """Documents without text, which count nowhere else."""
    count: Count
    counting: str
    """The way of counting, as a sentence."""
    by: dict[str, dict[str, int]]
    """For each column, the total of each value."""
    means: dict[str, Mean]
    timeline: Timeline | None
    topics: list[Row]
    unclustered: Row
    notes: list[str]
    """What was assumed or left out in reading the columns."""

    def to_dict(self) -> dict[str, Any]:
        """The summary as plain data, ready for JSON."""
        return asdict(self)

    def to_rows(self) -> list[dict[str, Any]]:
        """One flat record for each topic and sub-topic, ready for a data frame."""
        named = any(path[-1].summary for path in self.paths())
        return [self._flat(path, named) | self._news(path[-1]) for path in self.paths()]

    @property
    def has_news(self) -> bool:
        """Whether any topic is new, or is compared with earlier documents."""
        return any(row.new or row.previous is not None for row in self.topics)

    def _news(self, row: Row) -> dict[str, Any]:
        return {"previous count": row.previous, "change": "new" if row.new else row.change} if self.has_news else {}

    def paths(self) -> Iterator[tuple[Row, ...]]:
        """The path from the top to each row, parents before their children, and the unclustered last."""
        return _paths([*self.topics, self.unclustered], ())

    def _flat(self, path: tuple[Row, ...], named: bool) -> dict[str, Any]:
        row = path[-1]
        flat: dict[str, Any] = {
            "topic": path[0].label,
            "subtopic": " > ".join(each.label for each in path[1:]),
            **({"summary": row.summary} if named else {}),
            "count": row.count,
            "share": row.share,
            "first": row.first,
            "also": row.also,
            "counted in": "each topic" if self.count == "each" else "first topic",
            "keywords": ", ".join(row.keywords),
            "quote": row.quotes[0].text if row.quotes else "",
        }
        for column, mean in row.means.items():
            flat |= {f"mean {column}": mean.mean, f"mark on mean {column}": mean.mark}
        for column, values in self.by.items():
            flat |= {f"{column}: {value}": row.by[column].get(value, 0) for value in values}
            flat[f"over-represented {column}"] = "; ".join(row.over[column])
        if self.timeline:
            flat |= {"trend": row.trend, "peaks": "; ".join(row.peaks)}
            flat |= dict(zip(self.timeline.periods, row.series, strict=True))
        return flat

    def __repr__(self) -> str:
        return f"<Summary of {len(self.topics):,} topics in {self.documents:,} documents>"


def _paths(rows: Sequence[Row], above: tuple[Row, ...]) -> Iterator[tuple[Row, ...]]:
    for row in rows:
        yield (*above, row)
        yield from _paths(row.topics, (*above, row))
