"""What a job and a set of workers promise each other."""

import hashlib
import pickle
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Protocol

from subtopic.base.errors import SubtopicError
from subtopic.base.package import FOLDER, VERSION


class Job(Protocol):
    """It is pickled, and sent to each worker once. It can't count on the files of the machine that sent it."""

    def prepare(self) -> None:
        """Loads what all parts need. An error here ends the run, as no part is to blame."""

    def run(self, part: Any, /) -> Any: ...


class Workers(Protocol):
    ahead: int  # How many parts to keep under way.

    def submit(self, part: Any) -> Callable[[], Any]:
        """Starts on a part. The function returned waits for its result, and may raise `WorkerDiedError`."""


class WorkerDiedError(SubtopicError):
    """A worker died on a part. `Workers` raise it only once the part has been tried again."""

    def __init__(self) -> None:
        super().__init__("the worker died each time it was given this input, perhaps for lack of memory")


@lru_cache(maxsize=2)
def prepared(pickled: bytes) -> Job:
    """The job, ready to run in this process."""
    from threadpoolctl import threadpool_limits

    job: Job = pickle.loads(pickled)
    job.prepare()
    threadpool_limits(1)  # Other workers have the other cores, and a sum's last digit depends on its threads.
    return job


@cache
def build() -> str:
    """The version, and a digest of the code and word lists: installs from two commits may share a version number."""
    digest = hashlib.sha256()
    for file in sorted([*FOLDER.rglob("*.py"), *FOLDER.rglob("*.txt")], key=Path.as_posix):
        digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return f"{VERSION} ({digest.hexdigest()[:8]})"
