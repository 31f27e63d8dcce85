"""Workers of an existing Dask cluster. Dask places the work, and repeats what a lost worker had."""

import logging
import pickle
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from subtopic.base.errors import SubtopicError
from subtopic.workers.jobs import Job, WorkerDiedError, build

_POLL = 1.0
_AHEAD = 128  # Parts for each thread. An adaptive cluster grows only while each has over 5 s of work waiting.


@contextmanager
def dask_workers(job: Job, address: str, patience: float) -> Iterator["_Cluster"]:
    """`patience` is how many seconds the scheduler may take to answer, or be without workers."""
    try:
        from distributed import Client
    except ImportError as error:
        raise SubtopicError("--scheduler needs Dask: install subtopic with its extra `dask`") from error
    with _quiet():
        try:
            client = _within(patience, partial(Client, address, timeout=patience, set_as_default=False))
        except Exception as error:  # Each protocol, and each kind of wrong address, has errors of its own.
            reason = f" within {patience:g} s" if isinstance(error, OSError) else f": {error!s:.200}"
            raise SubtopicError(f"cannot reach a Dask scheduler at {address}{reason}") from error
        try:
            yield _Cluster(client, job, address, patience)
        finally:
            with suppress(OSError, CancelledError):
                client.close(timeout=2 * _POLL)


def _within(seconds: float, call: Callable[[], Any]) -> Any:
    """Dask's own timeouts cover making a connection, but not a peer that accepts it and then says nothing."""
    outcome: Future[Any] = Future()

    def attempt() -> None:
        try:
            outcome.set_result(call())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=attempt, daemon=True).start()
    return outcome.result(seconds)


@contextmanager
def _quiet() -> Iterator[None]:
    """Dask logs tracebacks for the failures that are reported here in one line."""
    before = logging.root.manager.disable
    logging.disable()
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(before)


class _Cluster:
    def __init__(self, client: Any, job: Job, address: str, patience: float) -> None:
        self._client, self._address, self._patience = client, address, patience
        self._task = _portable_task()
        self.ahead = _AHEAD
        self._last_look = self._last_worker = time.monotonic()
        with self._connected():
            # A task, unlike scattered data, is made again if the workers that held it are lost.
            self._job = client.submit(bytes, pickle.dumps(job), pure=False)
            while not self._has_workers():  # Only now, as an adaptive cluster starts none until a task is waiting.
                time.sleep(_POLL / 4)
            _within(patience, self._check_workers)

    def submit(self, part: Any) -> Callable[[], Any]:
        with self._connected():
            if time.monotonic() > self._last_look + _POLL:
                self._has_workers()
            return partial(self._result, self._client.submit(self._task, self._job, pickle.dumps(part), pure=False))

    def _result(self, future: Any) -> Any:
        from distributed import KilledWorker

        with self._connected():
            while True:
                try:
                    answer = future.result(_POLL if not future.done() else self._patience)
                    break
                except TimeoutError:
                    self._has_workers()
                except KilledWorker:
                    raise WorkerDiedError from None
        future.release()
        if isinstance(answer, str):
            raise SubtopicError(f"a Dask worker {answer}")
        return pickle.loads(answer)

    def _has_workers(self) -> bool:
        """Also notes how many there are, and raises once there have been none for too long."""
        if self._client.status != "running":
            raise ConnectionError
        state = self._client.sync(self._client.scheduler.identity, n_workers=-1, callback_timeout=self._patience)
        threads = sum(worker["nthreads"] for worker in state["workers"].values() if worker["status"] == "running")
        now = time.monotonic()
        if threads or now > self._last_look + self._patience:  # Time spent away from Dask doesn't count.
            self._last_worker = now
        self._last_look, self.ahead = now, _AHEAD * threads or self.ahead
        if now > self._last_worker + self._patience:
            raise SubtopicError(
                f"the Dask scheduler at {self._address} had no running worker for {self._patience:g} s; "
                "if its workers are slow to start, raise --wait"
            )
        return bool(threads)

    def _check_workers(self) -> None:
        # Another Python can't even run the function that would say so.
        ours = "{}.{}".format(*sys.version_info)
        for name, versions in self._client.get_versions()["workers"].items():
            if not (theirs := versions["packages"]["python"]).startswith(f"{ours}."):
                raise SubtopicError(f"the Dask worker {name} runs Python {theirs}, and this is {ours}")
        for name, fault in sorted(self._client.run(self._task, on_error="ignore").items()):
            if fault:
                raise SubtopicError(f"the Dask worker {name} {fault}")

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except SubtopicError:
            raise
        except TimeoutError as error:
            raise SubtopicError(f"the Dask cluster at {self._address} was silent for {self._patience:g} s") from error
        except Exception as error:  # A closed client raises a bare Exception.
            if self._client.status != "running" or isinstance(error, OSError | CancelledError):
                raise SubtopicError(f"lost the Dask scheduler at {self._address}") from error
            raise SubtopicError(f"the Dask cluster at {self._address} failed: {error!r:.200}") from error


def _portable_task() -> Callable[..., bytes | str]:
    """A function that answers with a pickled result, or with what is wrong with the worker.

    Being nested, it is sent as code, and it takes only bytes. So the scheduler needn't have subtopic, and a worker that
    lacks it can say so, even one that joins during the run.
    """
    ours = build()

    def subtopic_part(job: bytes = b"", part: bytes = b"") -> bytes | str:
        try:
            from subtopic.base.errors import SubtopicError
            from subtopic.workers import jobs
        except ImportError:
            return f"lacks subtopic; install {ours} there"
        if jobs.build() != ours:
            return f"runs subtopic {jobs.build()}, and this is {ours}; install the same on both"
        try:
            return job and pickle.dumps(jobs.prepared(job).run(pickle.loads(part)))
        except SubtopicError as error:
            return f"failed: {error}"

    return subtopic_part
