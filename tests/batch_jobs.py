"""A quick job that worker processes can import. It answers each line in capitals, and does what a line says."""

import os
import signal
import time
from dataclasses import dataclass
from pathlib import Path

from subtopic.base.errors import SubtopicError
from subtopic.batch.lines import Answers, failure, joined


@dataclass(frozen=True)
class Shout:
    folder: Path
    ending: bytes = b"\n"

    def identity(self):
        return repr(self)

    def prepare(self):
        if (self.folder / "unable").exists():
            os._exit(3)

    def run(self, part):
        return joined(map(self._answer, part))

    def _answer(self, line):
        content = line[1]
        with (self.folder / "log").open("ab") as log:
            log.write(b"%d %s\n" % (os.getpid(), content))
        if b"poison" in content or (content == b"mishap" and self.done().count(content) == 1):
            os.kill(os.getpid(), signal.SIGKILL)
        while content == b"wait" and not (self.folder / "go").exists():
            time.sleep(0.01)
        if content == b"go":
            (self.folder / "go").touch()
        if content == b"streams" and all(os.path.samestat(os.fstat(each), Path(os.devnull).stat()) for each in (0, 1)):
            content = b"null device"
        if content == b"bad":
            return failure(line, SubtopicError("it is bad"))
        return Answers(content.upper() + self.ending)

    def log(self):
        file = self.folder / "log"
        return [entry.split(b" ", 1) for entry in file.read_bytes().splitlines()] if file.exists() else []

    def done(self):
        return [content for _, content in self.log()]
