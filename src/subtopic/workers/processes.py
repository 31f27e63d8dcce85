"""Workers on this machine.

Each has pipes of its own. In the standard library's process pools one death fails, or hangs, every worker's work.
"""

import math
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from subtopic.base.errors import SubtopicError
from subtopic.workers.jobs import Job, WorkerDiedError

_ATTEMPTS = 2  # The first death may have had another cause than the part.
ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS", "RAYON_NUM_THREADS"), "1"
)
_DEATHS = (EOFError, OSError, pickle.UnpicklingError)


def usable_cores(quota_file: Path = Path("/sys/fs/cgroup/cpu.max")) -> int:
    """The cores that this process may run on, within its container's quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = map(int, quota_file.read_text().split())
        return min(cores, math.ceil(quota / period))
    return cores


class Processes:
    """Up to `count` worker processes, each started when there is work for it, and served by a thread."""

    def __init__(self, job: Job, count: int) -> None:
        self.count = count
        self._job = pickle.dumps(job)
        self._threads = ThreadPoolExecutor(count)
        self._by_thread: dict[int, subprocess.Popen[bytes]] = {}
        self._starting = threading.Lock()
        self._closed = False

    def submit(self, part: Any) -> Callable[[], Any]:
        return self._threads.submit(self._run, part).result

    def close(self) -> None:
        with self._starting:
            self._closed = True
            for process in list(self._by_thread.values()):
                process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._by_thread.values():
            _end(process)

    def _run(self, part: Any) -> Any:
        for _ in range(_ATTEMPTS):
            with suppress(*_DEATHS):
                return _ask(self._ready_process(), part)
            _end(self._by_thread.pop(threading.get_ident()))
        raise WorkerDiedError

    def _ready_process(self) -> subprocess.Popen[bytes]:
        thread = threading.get_ident()
        if thread in self._by_thread:
            return self._by_thread[thread]
        for _ in range(_ATTEMPTS):
            with self._starting:
                if self._closed:
                    raise CancelledError
                process = self._by_thread[thread] = _start()
            with suppress(*_DEATHS):
                _ask(process, self._job, None)
                return process
            _end(self._by_thread.pop(thread))
        raise SubtopicError(f"worker processes end as they start (status {process.returncode}); try fewer --jobs")


def _start() -> subprocess.Popen[bytes]:
    environment = os.environ | ONE_THREAD | {"PYTHONPATH": os.pathsep.join(sys.path)}
    try:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "subtopic.workers.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
            start_new_session=True,  # Ctrl-C reaches only the parent, which ends them.
        )
    except OSError as error:
        raise SubtopicError(f"cannot start a worker process: {error.strerror}; try fewer --jobs") from error


def _ask(process: subprocess.Popen[bytes], *messages: Any) -> Any:
    assert process.stdin and process.stdout
    for message in messages:
        pickle.dump(message, process.stdin)
    process.stdin.flush()
    answer = pickle.load(process.stdout)
    if isinstance(answer, SubtopicError):
        raise answer
    return answer


def _end(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()
    with suppress(OSError), process:  # Closes the pipes, which may hold bytes that nobody will read.
        pass
