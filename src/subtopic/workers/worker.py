"""A worker process. It reads a job and then parts from standard input, and answers each on standard output."""

import os
import pickle
import sys
import threading
from queue import SimpleQueue
from typing import Any

from subtopic.base.errors import SubtopicError
from subtopic.workers.jobs import prepared


def serve() -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints must not mix with the answers.
    inbox: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_receive, args=(inbox,), daemon=True).start()
    pickled = inbox.get()
    while True:
        part = inbox.get()
        try:
            job = prepared(pickled)
            answer = None if part is None else job.run(part)
        except SubtopicError as error:
            answer = error
        try:
            pickle.dump(answer, answers)
            answers.flush()
        except BrokenPipeError:
            os._exit(0)


def _receive(inbox: SimpleQueue[Any]) -> None:
    """The input ends when the parent does, however it was killed; so does the worker, even in the middle of a part."""
    try:
        with os.fdopen(os.dup(sys.stdin.fileno()), "rb") as stream:
            while True:
                inbox.put(pickle.load(stream))
    finally:
        os._exit(0)


if __name__ == "__main__":
    serve()
