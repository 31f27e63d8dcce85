"""The job of `subtopic assign --stream`: each line is a document to put into saved topics."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from subtopic.base.documents import Documents, as_records
from subtopic.base.errors import SubtopicError
from subtopic.base.layout import fields_like, find_layout
from subtopic.base.limits import MAX_DOCUMENT_BYTES
from subtopic.base.records import text_at
from subtopic.base.topics import Topic
from subtopic.batch.lines import Answers, failure, id_of, joined
from subtopic.batch.parts import Line, Part
from subtopic.batch.saved import Saved
from subtopic.readers import parse_json
from subtopic.readers.streams import check_size
from subtopic.writers.json_file import json_line

PART_LINES = 5000
PART_BYTES = 4_000_000


@dataclass(frozen=True)
class AssignLines:
    saved: Saved
    fields: tuple[str, ...]

    def identity(self) -> str:
        return repr((self.saved.identity(), self.fields))

    def prepare(self) -> None:
        self.saved.prepare()

    def run(self, part: Part) -> Answers:
        answers: dict[int, Answers] = {}
        documents: dict[int, Any] = {}
        for line in part:
            try:
                documents[line[0]] = _document(line)
            except SubtopicError as error:
                answers[line[0]] = failure(line, error)
        result = self.saved.result.assign(Documents(list(map(self._texts, documents.values()))), fields=self.fields)
        topics = _by_position(result.clusters)
        for position, (number, document) in enumerate(documents.items()):
            answers[number] = Answers(json_line({"id": id_of(document, number), "topics": topics.get(position, [])}))
        return joined(answers[number] for number, _ in part)

    def _texts(self, document: Any) -> dict[str, str]:
        """Every field, though it be blank: a part may lack one that the file has."""
        record = {self.fields[-1]: document} if isinstance(document, str) else document
        return {name: text_at(record, name) for name in self.fields}


def settled_fields(first: Part, saved: Sequence[str], asked: Sequence[str] | None) -> tuple[str, ...]:
    """The fields for a whole file, from its first part: those asked for, those that were clustered, or those found."""
    documents = []
    for line in first:
        with suppress(SubtopicError):
            documents.append(_document(line))
    records = as_records(documents)
    like = fields_like(saved, records)
    if asked is None and (like or not any(records)):
        return tuple(dict.fromkeys([*saved, *(like or ())]))
    return find_layout(records, asked).fields


def _document(line: Line) -> Any:
    number, content = line
    check_size(len(content), len(content), "the document", MAX_DOCUMENT_BYTES)
    document = parse_json(content, f"line {number}")
    if not isinstance(document, dict | str):
        raise SubtopicError("expected a document: an object or a string")
    return document


def _by_position(topics: Sequence[Topic]) -> dict[int, list[dict[str, Any]]]:
    """Each document's topics among these, the best fit first, each with the document's sub-topics there."""
    found: dict[int, list[dict[str, Any]]] = {}
    for topic in topics:
        core, below = set(topic.core), _by_position(topic.clusters)
        for position, membership in zip(topic.documents, topic.memberships, strict=True):
            entry = {"label": topic.label, "membership": membership, "core": position in core}
            found.setdefault(position, []).append(entry | {"topics": below.get(position, [])})
    for entries in found.values():
        entries.sort(key=lambda entry: (-entry["membership"], entry["label"]))
    return found
