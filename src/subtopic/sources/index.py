"""What search engines' indexes share: their documents have whatever fields their owners chose."""

import re
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from typing import Any

from subtopic.base.documents import Documents
from subtopic.base.errors import SubtopicError
from subtopic.base.layout import Layout, find_layout
from subtopic.base.records import Record, text_at
from subtopic.sources.base import SourceError, with_vectors
from subtopic.sources.retries import Asker
from subtopic.sources.service import Service, Window

PASSAGES = 3
PASSAGE_LENGTH = 150
_SAMPLE = Window(1, 0, 100)
_SET_BY_SEARCH = ("q", "from", "size", "start", "rows", "wt")  # In the URL they would win over the request's body.
_SET_BY_ENGINE = ("_id", "_index", "_score", "highlight")
_WEIGHTED = re.compile(r"[^^]+(?:\^\d*\.?\d+)?")


class Index(Service):
    page_size = 1000

    def __init__(self, url: str, *, fields: Sequence[str], vectors: str, highlights: bool, **settings: Any) -> None:
        super().__init__(url, **settings)
        if not self.url.path.strip("/").removesuffix("_search"):
            raise SubtopicError(f"{self.name}'s URL must end in the name of the index to search")
        if fixed := [name for name in _SET_BY_SEARCH if name in self.url.params]:
            raise SubtopicError(f"{self.name}'s URL can't have the parameter {fixed[0]}, which each search sets")
        self.weighted_fields = [field.strip() for field in fields]
        if odd := [field for field in self.weighted_fields if not _WEIGHTED.fullmatch(field)]:
            raise SubtopicError(f"a field is a name, perhaps with a weight as in title^2, not {odd[0]!r:.60}")
        self.fields = [field.partition("^")[0] for field in self.weighted_fields]
        self.vectors, self.highlights = vectors, highlights
        self._text_only = False

    def search_text_only(self) -> None:
        """Without `fields` the engine may search every field, which tells a stranger what the private ones hold."""
        self._text_only = True

    @abstractmethod
    def any_documents(self, asker: Asker, window: Window) -> Documents:
        """Asks for documents whatever they hold."""

    def text_fields(self, asker: Asker) -> list[str]:
        """The fields that hold the title and the text in a sample of the index. An empty index has none."""
        sample = self.any_documents(asker, _SAMPLE)
        return list(find_layout(self._own_fields(sample)).fields) if sample else []

    def hits(self, asker: Asker, query: str, limit: int) -> Documents:
        if self._text_only and not self.fields:
            if not (found := self.text_fields(asker)):
                return Documents([])
            self.weighted_fields = self.fields = found
        hits = super().hits(asker, query, limit)
        if not hits:
            return hits
        records = self._own_fields(hits)
        stored = {field: _stored_as(field, records) for field in self.fields}
        absent = [f"no hit has the field {field!r}" for field, names in stored.items() if not names]
        layout = find_layout(records, [name for names in stored.values() for name in names] or None)
        hits = with_vectors(replace(hits, layout=layout, warnings=(*hits.warnings, *absent)), self.vectors)
        return _by_passages(hits, layout) if self.highlights else hits

    def _own_fields(self, hits: Documents) -> list[Record]:
        records: list[Record] = [{name: hit[name] for name in hit if name not in _SET_BY_ENGINE} for hit in hits]
        if not any(records):
            raise SourceError(f"{self.name}'s hits have no fields; its index stores none, or its URL holds them back")
        return records


def _stored_as(field: str, records: Sequence[Record]) -> list[str]:
    """Where the hits hold the text of a field that was searched."""
    if any(text_at(record, field) for record in records):
        return [field]
    paths = dict.fromkeys(path for record in records for path in _text_paths(record))
    if "*" in field:
        fitting = [path for path in paths if fnmatchcase(path, field)]
        return [path for path in find_layout(records).fields if path in fitting] or fitting
    parent = field.rpartition(".")[0]  # A multi-field such as `title.english` is the title, analysed another way.
    return [parent] * (parent in paths)


def _text_paths(value: Any, *above: str) -> Iterator[str]:
    if isinstance(value, str):
        yield ".".join(above)
    elif isinstance(value, dict):
        for name, inner in value.items():
            yield from _text_paths(inner, *above, name)
    elif isinstance(value, list):
        for inner in value:
            yield from _text_paths(inner, *above)


def _by_passages(hits: Documents, layout: Layout) -> Documents:
    """The title stays whole. A text in which nothing matched is stood for by its start."""
    texts = [field for field in layout.fields if field != layout.title]

    def with_passages(hit: Record) -> Record:
        marked = hit.get("highlight")
        found = {field: passages for field, passages in marked.items() if passages} if isinstance(marked, dict) else {}
        for field in texts:
            of_multi_fields = (passages for name, passages in found.items() if name.startswith(f"{field}."))
            found.setdefault(field, next(of_multi_fields, [_start(text_at(hit, field))]))
        return {**hit, "highlight": found}

    fields = tuple(f"highlight.{field}" if field in texts else field for field in layout.fields)
    return replace(hits, records=list(map(with_passages, hits)), layout=replace(layout, fields=fields))


def _start(text: str) -> str:
    start = text[: PASSAGES * PASSAGE_LENGTH]
    return start if start == text else start.rpartition(" ")[0] or start
