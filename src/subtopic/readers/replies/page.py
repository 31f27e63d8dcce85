"""One page of a service's results."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar

from subtopic.base.documents import Documents
from subtopic.base.errors import SubtopicError
from subtopic.base.layout import Layout
from subtopic.base.records import Record

T = TypeVar("T")

PAPER = Layout(("title", "abstract"), "title", "url")
TIMED_OUT = "the search timed out, so the results are partial"


@dataclass(frozen=True)
class Page:
    documents: Documents
    total: int | None = None  # Hits on all pages, where the service says.


def page(
    records: Iterable[Record],
    total: Any = None,
    *,
    layout: Layout | None = None,
    query: Any = "",
    warnings: Iterable[str] = (),
) -> Page:
    documents = Documents(list(records), query if isinstance(query, str) else "", layout, tuple(warnings))
    return Page(documents, None if total is None else int(total))


def reported(place: str, message: object) -> SubtopicError:
    """The error that a service sent in place of results."""
    return SubtopicError(f"{place}: the service reports an error: {' '.join(str(message).split()):.300}")


def reply_of(service: str) -> Callable[[Callable[[Any, str], T]], Callable[[Any, str], T]]:
    """Lets a parser assume the service's shape, by making any other shape bad input."""

    def decorate(parse: Callable[[Any, str], T]) -> Callable[[Any, str], T]:
        @wraps(parse)
        def checked(reply: Any, place: str) -> T:
            try:
                return parse(reply, place)
            except (LookupError, TypeError, AttributeError, ValueError, OverflowError) as error:
                raise SubtopicError(f"{place}: not shaped like a search reply of {service}") from error

        return checked

    return decorate
