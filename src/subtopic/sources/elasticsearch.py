"""An index of Elasticsearch or OpenSearch."""

import zlib
from functools import partial
from typing import Any

from subtopic.base.documents import Documents
from subtopic.base.records import text_at
from subtopic.readers.json_text import parse_json
from subtopic.readers.replies import elasticsearch
from subtopic.readers.replies.page import Page, reply_of
from subtopic.sources.base import SourceError
from subtopic.sources.index import PASSAGE_LENGTH, PASSAGES, Index
from subtopic.sources.query import joined, parts
from subtopic.sources.retries import Asker, RefusedError
from subtopic.sources.service import Window

_MOST_HIGHLIGHTED = 999_999  # Characters. Unless told to stop there, the engine fails on a longer field.


class Elasticsearch(Index):
    name = "Elasticsearch"
    prefix = "ELASTICSEARCH"
    identity = ("_index", "_id")
    highlight_bound = "max_analyzed_offset"
    withholds_vectors = True  # Since 9.2, a new index leaves them out of a hit's source.

    def as_text(self, query: str) -> str:
        return joined(parts(query))

    def page(self, asker: Asker, query: str, window: Window) -> Page:
        body = {"query": self._query(query), "from": window.start, "size": window.size}
        if self.vectors and self.withholds_vectors:
            body["fields"] = [self.vectors]
        # Replicas order ties differently, so a search of several pages must stay with the same ones.
        paged = window.start > 0 or window.size == self.page_size
        url = self.endpoint("_search", {"preference": zlib.crc32(query.encode()) if paged else ""})
        ask = partial(asker.ask, url, self.parser(_parse, window))
        if not self.highlights:
            return ask(json=body)
        fields: dict[str, Any] = {field: {} for field in self.fields or ["*"]}
        highlight = {"fields": fields, "number_of_fragments": PASSAGES, "fragment_size": PASSAGE_LENGTH}
        try:
            return ask(json=body | {"highlight": highlight | {self.highlight_bound: _MOST_HIGHLIGHTED}})
        except RefusedError as error:
            if self.highlight_bound not in str(error):
                raise
        return ask(json=body | {"highlight": highlight})  # Elasticsearch has had the bound since 7.12, OpenSearch 2.2.

    def any_documents(self, asker: Asker, window: Window) -> Documents:
        body = {"query": {"match_all": {}}, "from": window.start, "size": window.size}
        return asker.ask(self.endpoint("_search"), self.parser(_parse, window), json=body).documents

    def hits(self, asker: Asker, query: str, limit: int) -> Documents:
        hits = super().hits(asker, query, limit)
        if unseen := [name for name in self.fields if "*" not in name and not any(text_at(hit, name) for hit in hits)]:
            self._check_fields(asker, unseen)
        return hits

    def _query(self, query: str) -> dict[str, Any]:
        where = {"lenient": True} | ({"fields": self.weighted_fields} if self.fields else {})
        if self.syntax:
            return {"query_string": {"query": query, "default_operator": "and", **where}}
        found = parts(query)
        matches = [{"query": part, "type": "phrase"} for part in found if " " in part]
        if words := " ".join(part for part in found if " " not in part):
            matches.append({"query": words, "type": "cross_fields", "operator": "and"})
        return {"bool": {"must": [{"multi_match": match | where} for match in matches]}}

    def _check_fields(self, asker: Asker, fields: list[str]) -> None:
        """A field that doesn't exist is no error to the engine. It just matches nothing."""
        url = self.endpoint("_search")
        url = url.copy_with(path=url.path.removesuffix("_search") + "_field_caps", params={"fields": ",".join(fields)})
        try:
            known = asker.ask(url, lambda body: _field_names(parse_json(body, self.name), self.name))
        except SourceError:
            return  # The right to search needn't include the right to ask this.
        if missing := [field for field in fields if field not in known]:
            raise SourceError(f"{self.name}'s index has no field {missing[0]!r}")


class OpenSearch(Elasticsearch):
    name = "OpenSearch"
    prefix = "OPENSEARCH"
    highlight_bound = "max_analyzer_offset"
    withholds_vectors = False  # It would fail if asked for a knn_vector among the `fields`.


@reply_of("Elasticsearch or OpenSearch")
def _parse(reply: Any, place: str) -> Page:
    page = elasticsearch.parse(reply, place)
    if not page.documents and reply.get("_shards", {}).get("total") == 0:
        raise SourceError(f"{place} has no index that fits the pattern in its URL")
    return page


@reply_of("Elasticsearch or OpenSearch")
def _field_names(reply: Any, place: str) -> set[str]:
    return set(reply["fields"])
