"""A worker process. It reads a job and then parts from standard input, and answers each on standard output."""

import os
import pickle
import signal
import struct
import threading
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, BinaryIO

from subtopic.base.errors import SubtopicError
from subtopic.base.startup import defer_unused_numpy
from subtopic.workers.jobs import prepared

LENGTH = struct.Struct("!Q")


def framed(message: Any) -> bytes:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return LENGTH.pack(len(data)) + data


def serve() -> None:
    # A service manager signals every process at once, but the work in flight must finish. The pool ends its workers.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The pipes move out of libraries' reach. What one prints must not pass for an answer, and on Windows loading
    # NumPy or SciPy hangs while another thread reads standard input.
    parts, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    inbox: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_receive, args=(parts, inbox), daemon=True).start()
    defer_unused_numpy()
    job = inbox.get()
    with suppress(BrokenPipeError, MemoryError):  # The parent has gone, or it will report this death.
        answers.write(_answer(job, None))
        while True:
            answers.flush()
            answers.write(_answer(job, inbox.get()))
    os._exit(1)


def _answer(pickled_job: bytes, part: bytes | None) -> bytes:
    try:
        job = prepared(pickled_job)
        return framed(part and job.run(pickle.loads(part)))
    except SubtopicError as error:
        return framed(error)


def _receive(parts: BinaryIO, inbox: SimpleQueue[bytes]) -> None:
    """The input ends when the parent does, however it was killed; so does the worker, even in the middle of a part."""
    try:
        while True:
            inbox.put(parts.read(*LENGTH.unpack(parts.read(LENGTH.size))))
    finally:
        os._exit(0)


if __name__ == "__main__":
    serve()
