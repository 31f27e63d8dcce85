"""Documents as callers give them, and the fields that hold their text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, overload

from subtopic.base.errors import LimitError, SubtopicError
from subtopic.base.layout import PLAIN_TEXT, Layout, find_layout
from subtopic.base.limits import MAX_DOCUMENT_BYTES, MAX_DOCUMENTS, MAX_INPUT_BYTES
from subtopic.base.records import Record, distinct_names, is_missing, text_at


@dataclass(frozen=True, repr=False)
class Documents(Sequence[Record]):
    """A sequence of records, with what their file or search said about them."""

    records: Sequence[Record]
    query: str = ""
    layout: Layout | None = None  # Set where the format fixes it; otherwise it is found from the records.
    warnings: tuple[str, ...] = ()  # Such as a search engine's reply being partial.
    frame: Any = field(default=None, compare=False)  # The data frame that the records came from.
    encoding: str | None = field(default=None, compare=False)  # The file's, unless it is UTF-8.
    sheets: tuple[str, ...] = field(default=(), compare=False)  # All the visible ones of a workbook, read or not.
    vectors: Sequence[Any] | None = field(default=None, compare=False)  # Each record's, if its source was asked.
    total: int | None = field(default=None, compare=False)  # All of a search's hits, fetched or not, if it says.

    @overload
    def __getitem__(self, index: int) -> Record: ...
    @overload
    def __getitem__(self, index: slice) -> "Documents": ...
    def __getitem__(self, index: int | slice) -> "Record | Documents":
        if isinstance(index, slice):
            return replace(self, records=self.records[index], frame=None, vectors=self.vectors and self.vectors[index])
        return self.records[index]

    def __iter__(self) -> Iterator[Record]:
        return iter(self.records)

    def __len__(self) -> int:
        return len(self.records)

    def __repr__(self) -> str:
        return f"<{len(self):,} documents>"


def gather(documents: Iterable[Any], fields: Sequence[str] | None = None) -> tuple[Documents, Layout]:
    """Strings, mappings or a data frame as records, and the fields to cluster."""
    if isinstance(documents, Documents):
        given = documents
    else:
        given = Documents(as_records(documents), frame=documents if hasattr(type(documents), "columns") else None)
    check_count(len(given))
    if given.layout and (fields is None or (isinstance(fields, Sequence) and tuple(fields) == given.layout.fields)):
        return given, given.layout
    return given, find_layout(given.records, fields)


def check_query(query: object) -> None:
    if not isinstance(query, str | None):
        raise SubtopicError(f"the query must be text, not {type(query).__name__}")


def check_count(count: int) -> None:
    if count > MAX_DOCUMENTS:
        raise LimitError(f"more than the limit of {MAX_DOCUMENTS:,} documents")


def as_records(documents: Any) -> list[Record]:
    if hasattr(type(documents), "columns"):
        documents = _frame_records(documents)
    if isinstance(documents, str | bytes | Mapping) or not isinstance(documents, Iterable):
        raise SubtopicError(f"documents must be a list of strings or mappings, not {type(documents).__name__}")
    items = list(islice(documents, MAX_DOCUMENTS + 1))
    check_count(len(items))
    return [item if type(item) is dict else _record(item, position) for position, item in enumerate(items)]


def _frame_records(frame: Any) -> list[Record]:
    if hasattr(type(frame), "collect"):
        raise SubtopicError("the data frame is lazy; call collect() on it first")
    check_count(len(frame))
    names = distinct_names(map(str, frame.columns))
    rows = frame.iter_rows() if hasattr(frame, "iter_rows") else frame.itertuples(index=False, name=None)
    return [dict(zip(names, row, strict=True)) for row in rows]


def _record(item: Any, position: int) -> Record:
    if isinstance(item, str):
        return {PLAIN_TEXT: item}
    if isinstance(item, Mapping):
        return item
    # Metadata stays nested, so that its `title` or `description`, the same in every chunk, isn't taken for the text.
    if hasattr(item, "page_content"):  # LangChain's Document.
        return {PLAIN_TEXT: item.page_content, "id": getattr(item, "id", None), "metadata": item.metadata}
    if hasattr(item, "node_id"):  # LlamaIndex's nodes, with a score or without.
        text = item.get_content(metadata_mode="none")
        return {PLAIN_TEXT: text, "id": item.node_id, "metadata": item.metadata, "embedding": item.embedding}
    if is_missing(item):
        return {}
    raise SubtopicError(f"document {position} is of type {type(item).__name__}; expected a string or a mapping")


def field_texts(records: Sequence[Record], layout: Layout) -> list[list[str]]:
    """One list of texts for each clustered field, within the size limits."""
    columns = [
        [text if type(text := record.get(name)) is str else text_at(record, name) for record in records]
        for name in layout.fields
    ]
    # A character takes at most four bytes, so most input is cleared without encoding it.
    longest = sum(max(map(len, column), default=0) for column in columns)
    if 4 * longest > MAX_DOCUMENT_BYTES or 4 * longest * len(records) > MAX_INPUT_BYTES:
        total = 0
        for position, texts in enumerate(zip(*columns, strict=True)):
            size = sum(len(text.encode(errors="replace")) for text in texts)
            total += size
            if size > MAX_DOCUMENT_BYTES:
                raise LimitError(f"document {position} is past the limit of {MAX_DOCUMENT_BYTES // 10**6} MB")
            if total > MAX_INPUT_BYTES:
                raise LimitError(f"the input is past the limit of {MAX_INPUT_BYTES // 10**9} GB")
    return columns
