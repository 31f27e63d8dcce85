"""What every source is, and what it may be asked."""

import numbers
from dataclasses import replace
from typing import Protocol, runtime_checkable

from subtopic.base.documents import Documents
from subtopic.base.errors import LimitError, SubtopicError
from subtopic.base.records import column_at

DEFAULT_LIMIT = 100
MAX_LIMIT = 10_000  # Where most services stop paging.
MAX_QUERY_LENGTH = 2000


@runtime_checkable
class Source(Protocol):
    """Anything that can be searched."""

    def search(self, query: str, limit: int) -> Documents:
        """At most `limit` hits, the best first. Several threads may call it at once."""


class SourceError(SubtopicError):
    """A service's failure, as against the caller's bad input. The message holds no credentials."""


def with_vectors(hits: Documents, field: str) -> Documents:
    """The hits, with the embeddings in a field of theirs if one is named."""
    return replace(hits, vectors=column_at(hits, field)) if field else hits


def check_search(query: object, limit: object) -> None:
    if not isinstance(query, str):
        raise SubtopicError(f"the query must be text, not {type(query).__name__}")
    if not query.strip():
        raise SubtopicError("the query is blank")
    if len(query) > MAX_QUERY_LENGTH:
        raise LimitError(f"the query is past the limit of {MAX_QUERY_LENGTH:,} characters")
    if isinstance(limit, bool) or not isinstance(limit, numbers.Integral) or int(limit) < 1:
        raise SubtopicError(f"limit must be a whole number from 1 to {MAX_LIMIT:,}, not {limit!r:.60}")
    if int(limit) > MAX_LIMIT:
        raise LimitError(f"a search is limited to {MAX_LIMIT:,} hits")
