"""The work done so far, kept beside the output until that is written whole.

Each entry is a line of JSON and then one part's output. Its seal is a digest of the program, the job, the part's lines
and the entry itself. So an entry that is torn, or that was made from anything else, is simply not the one looked for.
"""

import hashlib
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from subtopic.base.errors import SubtopicError
from subtopic.batch.lines import Answers, LineJob
from subtopic.batch.parts import Part
from subtopic.workers.jobs import build

_LONGEST_HEADER = 100_000


class Journal:
    def __init__(self, file: BinaryIO, job: LineJob) -> None:
        self._file = file
        self._identity = (build() + job.identity()).encode(errors="backslashreplace")
        self._size = file.seek(0, 2)
        self._end = 0  # Of the entries that belong to this run.

    @property
    def has_unused_work(self) -> bool:
        return self._size > self._end

    def recall(self, part: Part) -> Answers | None:
        """The next entry, if it is this part's."""
        self._file.seek(self._end)
        with suppress(ValueError, TypeError):
            seal, answers = self._read()
            if seal == self._seal(part, answers):
                self._end = self._file.tell()
                return answers
        return None

    def add(self, part: Part, answers: Answers) -> None:
        """Other work is dropped only now, so that a command with a slip in it destroys nothing."""
        if self.has_unused_work:
            self._file.truncate(self._end)
        header = [self._seal(part, answers), len(answers.output), answers.failures, answers.first_failure]
        self._file.write(json.dumps(header).encode() + b"\n" + answers.output)
        self._file.flush()
        self._size = self._end = self._file.seek(0, 2)

    def outputs(self) -> Iterator[bytes]:
        self._file.seek(0)
        while self._file.tell() < self._end:
            yield self._read()[1].output

    def _read(self) -> tuple[str, Answers]:
        seal, size, failures, first_failure = json.loads(self._file.readline(_LONGEST_HEADER))
        return seal, Answers(self._file.read(min(size, self._size)), failures, first_failure)

    def _seal(self, part: Part, answers: Answers) -> str:
        digest = hashlib.sha256(self._identity)
        for number, content in part:
            digest.update(b"\n%d " % number)
            digest.update(content)
        digest.update(b"\n\n" + ascii((answers.failures, answers.first_failure)).encode() + answers.output)
        return digest.hexdigest()


@contextmanager
def journal_for(output: str, job: LineJob) -> Iterator[Journal]:
    """It is this run's alone, and is removed if the block ends without an error."""
    target = Path(output).resolve()
    path = target.with_name(f"{target.name}.subtopic-resume")
    spent = False
    try:
        with path.open("a+b") as file:
            _lock(file, output)
            if target.exists():  # It holds what the output will, so it is as private.
                path.chmod(target.stat().st_mode & 0o777 | 0o600)
            try:
                yield Journal(file, job)
                spent = True
            finally:
                spent = spent or not file.seek(0, 2)
    except OSError as error:
        raise SubtopicError(f"cannot write {output}: {error.strerror or error}") from error
    finally:
        if spent:
            path.unlink(missing_ok=True)


def _lock(file: BinaryIO, output: str) -> None:
    """The system lifts the lock when the process ends, however it does."""
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(0)
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        raise SubtopicError(f"another run is writing {output}") from None
