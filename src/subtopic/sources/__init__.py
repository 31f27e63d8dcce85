"""Things to search: a local file, a search engine's index or a public service."""

import os
from collections.abc import Mapping
from dataclasses import replace
from importlib import import_module
from typing import Any

from subtopic.base.documents import Documents, as_records
from subtopic.sources.base import DEFAULT_LIMIT, MAX_LIMIT, MAX_QUERY_LENGTH, Source, SourceError, check_search
from subtopic.sources.kinds import find_kind

__all__ = ["DEFAULT_LIMIT", "MAX_LIMIT", "MAX_QUERY_LENGTH", "Source", "SourceError", "open_source", "search"]


def search(source: str | os.PathLike[str] | Source, query: str, *, limit: int = DEFAULT_LIMIT) -> Documents:
    """The hits for a query, the best first, ready for `cluster`.

    Args:
        source: What `open_source` takes or returns, or any object with the method of `Source`.
        query: The words to search for.
        limit: The most hits to fetch.

    Raises:
        SourceError: If the service fails.
        SubtopicError: For bad input.
    """
    check_search(query, limit)
    hits = (source if isinstance(source, Source) else open_source(source)).search(query, limit)
    documents = hits if isinstance(hits, Documents) else Documents(as_records(hits))
    return replace(documents[:limit], query=query)


def open_source(spec: str | os.PathLike[str], settings: Mapping[str, Any] | None = None) -> Source:
    """A source to keep and search many times. Opening a file indexes it; opening a service makes no request.

    Args:
        spec: `pubmed`, `wikipedia`, `openalex`, `arxiv`, `opensearch:URL`, `elasticsearch:URL`, `solr:URL`,
            `searxng:URL`, or the path of a file or folder.
        settings: Such as `fields`, `highlights` or `contact`. One that this source doesn't take is refused.
    """
    kind, place = find_kind(spec)
    values = kind.checked({} if settings is None else settings)
    source: Source = getattr(import_module(f"{__name__}.{kind.module}"), kind.name)(place, **values)
    return source
