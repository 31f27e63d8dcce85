"""What a request is answered with."""

import sys
import traceback
from dataclasses import dataclass, field

from subtopic.base.errors import LimitError, SubtopicError

JSON = "application/json"
FILE_TYPES = {
    "csv": "text/csv",
    "html": "text/html",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
WARNINGS_HEADER = "Subtopic-Warnings"  # For a file, which has no place for them.


@dataclass(frozen=True)
class Reply:
    """A worker's answer, ready to send."""

    body: bytes
    media_type: str = JSON
    headers: dict[str, str] = field(default_factory=dict)


def server_timing(seconds: float) -> dict[str, str]:
    return {"Server-Timing": f"cluster;dur={1000 * seconds:.1f}"}


@dataclass
class Refusal(Exception):
    """A request that gets an error status. The message is for the client, and is never logged."""

    status: int
    message: str
    cause: str | None = None  # Set where a protocol fixes the message, which then can't name the cause.

    def __reduce__(self) -> tuple[type["Refusal"], tuple[int, str, str | None]]:
        return Refusal, (self.status, self.message, self.cause)


def refusal_of(error: Exception) -> Refusal:
    """The answer to a failure. One that isn't the client's fault is logged."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, SubtopicError):
        return Refusal(413 if isinstance(error, LimitError) else 400, str(error))
    if isinstance(error, MemoryError):
        return Refusal(500, "the server ran out of memory on this request")
    # An exception's message may quote a document, so only its type and its place are logged.
    frames = "".join(traceback.format_tb(error.__traceback__))
    sys.stderr.write(f"subtopic: a request failed with {type(error).__name__} at\n{frames}")
    return Refusal(500, "the server failed on this request; its log says where")
