"""A worker process: it reads jobs from standard input and writes their replies to standard output."""

import logging
import os
import pickle
import signal
import struct
import sys
import warnings
from collections.abc import Iterator
from typing import Any, BinaryIO

from subtopic.api import clustering
from subtopic.server.policy import Policy
from subtopic.server.replies import Refusal, Reply, refusal_of

LENGTH = struct.Struct("!Q")
_WARMING_TEXTS = [f"{kind} {use}" for kind in ("red wine", "solar panel") for use in ("prices", "makers", "history")]


def framed(message: Any) -> bytes:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return LENGTH.pack(len(data)) + data


def warm_up(policy: Policy) -> Reply:
    """Loads the code and the models, so that no request waits for them, and finds faults in the operator's options."""
    from subtopic.engine.text.dictionaries import patterns

    for algorithm in policy.algorithms.values():
        patterns(algorithm.stop_words + algorithm.banned_labels)
        models = {name: getattr(algorithm, name) for name, each in algorithm.options().items() if each.operator_only}
        clustering.cluster(_WARMING_TEXTS, algorithm=algorithm.name, options=models)
    return Reply(b"")


def _messages(stream: BinaryIO) -> Iterator[Any]:
    while header := stream.read(LENGTH.size):
        yield pickle.loads(stream.read(*LENGTH.unpack(header)))


def _answer(policy: Policy, job: Any, arguments: tuple[Any, ...]) -> Reply | Refusal:
    try:
        return job(policy, *arguments)  # type: ignore[no-any-return]
    except Exception as error:
        return refusal_of(error)


def main() -> None:
    # A service manager signals every process at once, but the jobs in flight must finish. The pool ends its workers.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Parsers quote the input that they warn of.
    logging.disable()
    warnings.simplefilter("ignore")
    # What a library prints must not pass for a reply.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)

    messages = _messages(sys.stdin.buffer)
    policy = next(messages)
    for job, arguments in messages:
        replies.write(framed(_answer(policy, job, arguments)))
        replies.flush()
        del arguments  # An idle worker holds no documents.
