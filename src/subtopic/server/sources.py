"""The operator's sources, which requests pick by name."""

import asyncio
import re
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

from subtopic.base.documents import Documents
from subtopic.base.errors import SubtopicError, unknown
from subtopic.base.options import Option
from subtopic.server.dispatch import Places
from subtopic.server.replies import Refusal
from subtopic.sources import SourceError, open_source, search
from subtopic.sources.index import Index
from subtopic.sources.kinds import find_kind

_SHOW = Option("array", (), "The fields that callers get besides those that are clustered, and the link.")


class Configured:
    """It has places and threads of its own, so that a slow service holds up only its own searches."""

    def __init__(self, name: str, entry: str | Mapping[str, Any], places: int, show: Sequence[str]) -> None:
        settings = {"source": entry} if isinstance(entry, str) else dict(entry)
        self._name, self._spec = name, settings.pop("source", name)
        try:
            self._shown = _SHOW.checked("show", settings.pop("show", show))
            self._source = open_source(self._spec, settings)
        except SubtopicError as error:
            raise SubtopicError(f"the source {name!r}: {error}") from None
        if isinstance(self._source, Index):
            self._source.search_text_only()
        self._is_private = "fields" in find_kind(self._spec)[0].settings  # A file or an index, not a public service.
        self._places, self._threads = Places(places), ThreadPoolExecutor(places)

    async def search(self, query: str, limit: int) -> Documents:
        with self._places.one():
            try:
                return await asyncio.wrap_future(self._threads.submit(self._search, query, limit))
            except SourceError as error:
                raise Refusal(502, str(error)) from None

    def _search(self, query: str, limit: int) -> Documents:
        hits = search(self._source, query, limit=limit)
        if self._is_private and hits.layout:
            paths = [*hits.layout.fields, *filter(None, [hits.layout.link]), *self._shown]
            hits = replace(hits, records=[_only(hit, paths) for hit in hits])
        # A file's warnings begin with its path, which is no business of the client's.
        return replace(
            hits,
            warnings=tuple(re.sub(rf"^{re.escape(self._spec)}", lambda _: self._name, each) for each in hits.warnings),
        )


def _only(value: Any, paths: Sequence[str]) -> Any:
    """What some dotted paths lead to in a record, nested as it was. A `*` stands for everything from there on."""
    if "" in paths or "*" in paths:
        return value
    if isinstance(value, list):
        return [_only(inner, paths) for inner in value]
    if not isinstance(value, Mapping):
        return None  # A plain value where other records have a mapping.
    below = {key: [path[len(key) + 1 :] for path in paths if f"{path}.".startswith(f"{key}.")] for key in value}
    return {key: _only(value[key], rest) for key, rest in below.items() if rest}


class Sources:
    """Searches run in the main process, as a source keeps to its service's rate limit only within one process."""

    def __init__(self, entries: Mapping[str, str | Mapping[str, Any]], places: int, show: Sequence[str] = ()) -> None:
        self.by_name = {name: Configured(name, entry, places, show) for name, entry in entries.items()}

    def find(self, name: str) -> Configured:
        if not self.by_name:
            raise SubtopicError("this server has no sources; its operator adds them with --source")
        if name not in self.by_name:
            raise unknown("source", name, self.by_name)
        return self.by_name[name]
