"""A list of documents, with its reference topics held apart so that no algorithm can see them."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Self

from subtopic.base.documents import Documents, as_records
from subtopic.base.errors import SubtopicError
from subtopic.base.records import Record, values_at
from subtopic.batch.lines import id_of

TOPIC_FIELD = "topics"


@dataclass(frozen=True, repr=False)
class Task:
    """Documents and the topics that they should fall into. Build one with `from_documents` or `from_dict`."""

    id: str
    documents: Documents
    """The records without their topics, and the query."""
    answers: tuple[frozenset[str], ...]
    """Each document's topic ids. One that has none is unjudged."""
    topics: Mapping[str, str]
    """The name for each topic id."""
    outliers: tuple[str, ...] = ()
    """The ids of the topics that are unlike the rest."""
    language: str | None = None

    def __post_init__(self) -> None:
        if not any(self.answers):
            raise SubtopicError("no document has a topic, so there is nothing to score against")
        for position, answer in enumerate(self.answers):
            if strangers := [topic for topic in answer if topic not in self.topics]:
                raise SubtopicError(f"document {position} has the unknown topic id {min(strangers)!r:.60}")
        if strangers := list(set(self.outliers).difference(*self.answers)):
            raise SubtopicError(f"no document has the outlier topic id {min(strangers)!r:.60}")

    @classmethod
    def from_documents(cls, documents: Iterable[Any], topic_field: str = TOPIC_FIELD, *, id: str = "1") -> Self:
        """The task of records, or of a data frame, in which one field holds a topic or a list of topics."""
        given, answers = _separated(documents, topic_field)
        return cls(id, given, answers, _self_named(answers))

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], topic_field: str = TOPIC_FIELD, *, number: int = 1) -> Self:
        """The task on one line of a task file. Without an id, it goes by the line's number."""
        name = line_id(data, number)
        query, language = _optional(data, "query", str, "text"), _optional(data, "language", str, "text")
        names = _optional(data, "topics", Mapping, "an object of ids and names")
        outliers = _optional(data, "outliers", list | tuple, "a list of topic ids")
        if data.get("documents") is None:
            raise SubtopicError(
                'expected a task, with a list of "documents" (Task.from_documents makes one of records)'
            )
        given, answers = _separated(data["documents"], topic_field)
        return cls(
            name,
            Documents(given.records, query or given.query, given.layout),
            answers,
            _self_named(answers) if names is None else {str(key).strip(): str(text) for key, text in names.items()},
            _ids({"outliers": outliers}, "outliers"),
            language or None,
        )

    def to_dict(self) -> dict[str, Any]:
        """A line of a task file."""
        pairs = zip(self.documents, self.answers, strict=True)
        return {
            "id": self.id,
            "query": self.documents.query,
            "language": self.language,
            "topics": dict(self.topics),
            "outliers": list(self.outliers),
            "documents": [{**record, TOPIC_FIELD: sorted(answer)} for record, answer in pairs],
        }

    def __repr__(self) -> str:
        return f"<Task {self.id!r}: {len(self.documents):,} documents, {len(self.topics):,} topics>"


@contextmanager
def located(place: str) -> Iterator[None]:
    """Starts the message of any error with the place that it concerns."""
    try:
        yield
    except SubtopicError as error:
        raise type(error)(f"{place}: {error}") from None


def line_id(line: Any, number: int) -> str:
    """The id of a task or of its result, as `batch` gives it. It is compared as text, so that 7 is "7"."""
    if not isinstance(line, Mapping):
        raise SubtopicError(f"expected an object, not {type(line).__name__}")
    return str(id_of(dict(line), number))


def _optional(data: Mapping[str, Any], key: str, kind: Any, described: str) -> Any:
    value = data.get(key)
    if value is not None and not isinstance(value, kind):
        raise SubtopicError(f'"{key}" must be {described}, not {type(value).__name__}')
    return value


def _separated(documents: Iterable[Any], topic_field: str) -> tuple[Documents, tuple[frozenset[str], ...]]:
    given = documents if isinstance(documents, Documents) else Documents(as_records(documents))
    if given and not any(topic_field in record for record in given):
        keys = dict.fromkeys(str(key) for record in given for key in record)
        raise SubtopicError(
            f"found no topics: no document has the field {topic_field!r:.60}; "
            f"name the one that holds them, out of {', '.join(keys):.300}"
        )
    hidden = (topic_field, TOPIC_FIELD)
    records = [{key: value for key, value in record.items() if key not in hidden} for record in given]
    layout = given.layout if given.layout and set(given.layout.fields).isdisjoint(hidden) else None
    answers = tuple(frozenset(_ids(record, topic_field)) for record in given)
    return Documents(records, given.query, layout, given.warnings, encoding=given.encoding), answers


def _ids(record: Record, field: str) -> tuple[str, ...]:
    value = record.get(field)
    if isinstance(value, Mapping) or (isinstance(value, list) and any(isinstance(each, Mapping) for each in value)):
        raise SubtopicError(f"{field!r:.60} must hold a topic id or a list of them, not {value!r:.60}")
    return tuple(dict.fromkeys(filter(None, map(str.strip, values_at(record, field)))))


def _self_named(answers: Iterable[frozenset[str]]) -> dict[str, str]:
    return {topic: topic for topic in sorted(set[str]().union(*answers))}
