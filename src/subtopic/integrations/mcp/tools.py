"""What an agent can do. It reads each tool's docstring and the descriptions of its parameters."""

import json
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Annotated, Any

from pydantic import Field

from subtopic.api.clustering import cluster
from subtopic.api.result import Result
from subtopic.base.errors import SubtopicError
from subtopic.base.records import text_at
from subtopic.base.topics import Topic
from subtopic.integrations.mcp.figures import figures, totals
from subtopic.integrations.mcp.folders import Folders
from subtopic.integrations.mcp.pages import page
from subtopic.readers import read
from subtopic.sources import DEFAULT_LIMIT, MAX_LIMIT, Source, open_source, search
from subtopic.writers.quotes import quoted_text, quotes
from subtopic.writers.rows import original_columns
from subtopic.writers.summary.data import Every
from subtopic.writers.terminal import counted, one_line, shortened

KEPT_RESULTS = 10
_STRAYS = "0"  # The number of the documents that are in no topic.
_VARIED = 5
_KEYWORDS = 6
_SHORT_QUOTE = 150
_PIECE = 500

Id = Annotated[str, Field(description="A result's id, such as r1.")]
Number = Annotated[str | int, Field(description='A topic\'s number, such as "3", or "3.2" for a sub-topic.')]
Start = Annotated[int, Field(ge=0, description="Where to go on from, as the last reply said.")]
Query = Annotated[str | None, Field(description="What all the texts are about. Its words alone make no label.")]
Topics = Annotated[int | None, Field(ge=1, description="How many topics to make. Unset, the texts decide.")]
Fields = Annotated[list[str] | None, Field(description="A file's columns that hold the text. Unset, they are found.")]


class Tools:
    def __init__(self, folders: Folders, sources: Mapping[str, Source]) -> None:
        self._folders, self._sources = folders, sources
        self._results: dict[str, Result] = {}  # The one used last comes last.
        self._numbers = count(1)

    def list_sources(self, start: Start = 0) -> str:
        """List the services and indexes that you can search, and the files that you can cluster or search."""
        heading = [
            f"Services and indexes: {', '.join(self._sources) or 'none'}",
            f"Folders: {', '.join(map(str, self._folders.roots)) or 'none'}",
        ]
        files = self._folders.files()
        return page(heading, files, lambda path: f"{path} ({path.stat().st_size:,} bytes)", start, "list_sources")

    def cluster_file(
        self,
        path: Annotated[str, Field(description="A file or a folder, in the user's folders.")],
        fields: Fields = None,
        query: Query = None,
        n_topics: Topics = None,
        sheet: Annotated[str | None, Field(description="A workbook's sheet. Unset, the one with most text.")] = None,
    ) -> str:
        """Group the documents in a file (CSV, Excel, JSON, RIS and more) or a folder into labelled topics."""
        documents = read(self._folders.find(path), sheet=sheet)
        return self._kept(cluster(documents, fields=fields, query=query, n_clusters=n_topics))

    def cluster_texts(self, texts: list[str], query: Query = None, n_topics: Topics = None) -> str:
        """Group the texts that you give into labelled topics."""
        return self._kept(cluster(texts, query=query, n_clusters=n_topics))

    def search(
        self,
        source: Annotated[str, Field(description="A service, an index, a file or a folder that list_sources names.")],
        query: Annotated[str, Field(description='Words that a hit should have, and "phrases in quotes".')],
        limit: Annotated[int, Field(ge=1, le=MAX_LIMIT, description="The most hits to fetch.")] = DEFAULT_LIMIT,
        n_topics: Topics = None,
    ) -> str:
        """Search, and group the hits into labelled topics."""
        opened = self._sources.get(source) or open_source(self._folders.find(source))
        return self._kept(cluster(search(opened, query, limit=limit), n_clusters=n_topics))

    def list_topics(self, result: Id, below: Number | None = None, start: Start = 0) -> str:
        """List a result's topics, or the sub-topics below one, each with its size, keywords and a quote."""
        found = self._result(result)

        def entry(numbered: tuple[str, Topic]) -> str:
            number, topic = numbered
            quoted = [shortened(quoted_text(found, topic, each), _SHORT_QUOTE) for each in quotes(found, topic, 1)]
            return "\n   ".join([_described(number, topic), *map(_quoted, quoted)])

        heading = _overview(result, found) if below is None else [_described(str(below), _topic(found, below))]
        return page(heading, _numbered(found, below), entry, start, "list_topics")

    def open_topic(self, result: Id, topic: Number, start: Start = 0) -> str:
        """Read the start of each document in a topic: a few varied ones first, then the most typical."""
        found = self._result(result)
        opened = _topic(found, topic)
        positions = list(dict.fromkeys([*quotes(found, opened, _VARIED), *opened.documents]))
        below = [
            f"{number} {one_line(child.label)} ({len(child.documents):,})" for number, child in _numbered(found, topic)
        ]
        heading = [_described(str(topic), opened), f"Sub-topics: {'; '.join(below)}" if below else ""]
        return page(
            heading,
            positions,
            lambda each: f"[{each}] {_quoted(quoted_text(found, opened, each))}",
            start,
            "open_topic",
        )

    def read_document(
        self, result: Id, position: Annotated[int, Field(ge=0, description="As open_topic shows it.")], start: Start = 0
    ) -> str:
        """Read one whole document, with all its fields."""
        found = self._result(result)
        if position >= len(found.documents):
            raise SubtopicError(f"there is no position {position} among {len(found.documents):,} documents")
        record = found.documents[position]
        texts = {name: text_at(record, name) for name in (*found.layout.fields, *record)}
        pieces = [
            f"{one_line(name)}{' (continued)' * bool(cut)}: {_quoted(text[cut : cut + _PIECE])}"
            for name, text in texts.items()
            for cut in range(0, len(text), _PIECE)
        ]
        return page([f"Document {position}"], pieces, str, start, "read_document")

    def summary(
        self,
        result: Id,
        by: Annotated[Sequence[str], Field(max_length=3, description="Columns to break each topic down by.")] = (),
        date: Annotated[str | None, Field(description="A column of dates, for each topic's trend.")] = None,
        every: Every | None = None,
        mean: Annotated[Sequence[str], Field(max_length=5, description="Numeric columns to average.")] = (),
        below: Number | None = None,
        start: Start = 0,
    ) -> str:
        """Get each topic's count and share, with any breakdowns, trend and means, or the sub-topics' below one."""
        found = self._result(result)
        numbers = [number for number, _ in _numbered(found, below)]
        summary = found.summary(by=by, date=date, every=every, mean=mean)

        def entry(number: str) -> str:
            row = summary.unclustered if number == _STRAYS else _at(summary.topics, number, "topics")
            return "\n".join(figures(number, row, summary))

        return page(totals(summary), numbers, entry, start, "summary")

    def _kept(self, result: Result) -> str:
        name = f"r{next(self._numbers)}"
        self._results[name] = result
        for old in list(self._results)[:-KEPT_RESULTS]:
            del self._results[old]
        return self.list_topics(name)

    def _result(self, name: str) -> Result:
        if name not in self._results:
            kept = ", ".join(self._results) or "none"
            raise SubtopicError(f"there is no result {name!r:.40}; only the last {KEPT_RESULTS} used are kept: {kept}")
        result = self._results[name] = self._results.pop(name)
        return result


def _overview(name: str, result: Result) -> list[str]:
    return [
        f"Result {name}: {counted(len(result.clusters), 'topic')} in {counted(len(result.documents), 'document')}.",
        *(f"Warning: {one_line(warning)}" for warning in result.documents.warnings),
        one_line(f"Clustered: {', '.join(result.layout.fields)}"),
        one_line(f"Columns: {', '.join(map(str, original_columns(result)))}"),
    ]


def _numbered(result: Result, below: str | int | None) -> list[tuple[str, Topic]]:
    if below is not None:
        return [(f"{below}.{place}", topic) for place, topic in enumerate(_topic(result, below).clusters, 1)]
    numbers = [*map(str, range(1, len(result.clusters) + 1)), *[_STRAYS] * bool(result.unclustered)]
    return [(number, _topic(result, number)) for number in numbers]


def _topic(result: Result, number: str | int) -> Topic:
    if str(number) == _STRAYS:
        return Topic(("(in no topic)",), result.unclustered, (0.0,) * len(result.unclustered), (), 0)
    topic: Topic = _at(result.clusters, str(number), "clusters")
    return topic


def _at(tree: Sequence[Any], number: str, children: str) -> Any:
    """What a number such as 3.2 leads to, among topics or among a summary's rows."""
    for part in number.split("."):
        if (found := {str(place): each for place, each in enumerate(tree, 1)}.get(part)) is None:
            raise SubtopicError(f"there is no topic number {number!r:.40}; list_topics gives the numbers")
        tree = getattr(found, children)
    return found


def _described(number: str, topic: Topic) -> str:
    parts = [f"{number}. {topic.label}: {counted(len(topic.documents), 'document')}"]
    parts += [counted(len(topic.clusters), "sub-topic")] * bool(topic.clusters)
    keywords = getattr(topic, "keywords", ())
    parts += [f"keywords: {', '.join(keywords[:_KEYWORDS])}"] * bool(keywords)
    return one_line("; ".join(parts))


def _quoted(text: str) -> str:
    """On one line and in quotes, a document can't pass for the reply's own words."""
    return json.dumps(one_line(text), ensure_ascii=False)
