"""The operator's sources, which requests pick by name."""

import asyncio
import re
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

from subtopic.base.documents import Documents
from subtopic.base.errors import SubtopicError, unknown
from subtopic.server.dispatch import Places
from subtopic.server.replies import Refusal
from subtopic.sources import SourceError, open_source, search


class Configured:
    """It has places and threads of its own, so that a slow service holds up only its own searches."""

    def __init__(self, name: str, entry: str | Mapping[str, Any], places: int) -> None:
        settings = {"source": entry} if isinstance(entry, str) else dict(entry)
        self._name, self._spec = name, settings.pop("source", name)
        try:
            self._source = open_source(self._spec, settings)
        except SubtopicError as error:
            raise SubtopicError(f"the source {name!r}: {error}") from None
        self._places, self._threads = Places(places), ThreadPoolExecutor(places)

    async def search(self, query: str, limit: int) -> Documents:
        with self._places.one():
            try:
                hits = await asyncio.wrap_future(self._threads.submit(search, self._source, query, limit=limit))
            except SourceError as error:
                raise Refusal(502, str(error)) from None
        # A file's warnings begin with its path, which is no business of the client's.
        return replace(
            hits,
            warnings=tuple(re.sub(rf"^{re.escape(self._spec)}", lambda _: self._name, each) for each in hits.warnings),
        )


class Sources:
    """Searches run in the main process, as a source keeps to its service's rate limit only within one process."""

    def __init__(self, entries: Mapping[str, str | Mapping[str, Any]], places: int) -> None:
        self.by_name = {name: Configured(name, entry, places) for name, entry in entries.items()}

    def find(self, name: str) -> Configured:
        if not self.by_name:
            raise SubtopicError("this server has no sources; its operator adds them with --source")
        if name not in self.by_name:
            raise unknown("source", name, self.by_name)
        return self.by_name[name]
