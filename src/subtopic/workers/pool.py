"""Worker processes that can be killed one at a time. In the standard library's pools, one death fails them all."""

import asyncio
import os
import pickle
import signal
import sys
from asyncio.subprocess import PIPE
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self

from subtopic.base.errors import SubtopicError
from subtopic.workers.jobs import Job, WorkerDiedError
from subtopic.workers.worker import LENGTH, framed

ATTEMPTS = 2  # The first death may have had another cause than the work.
_COMMAND = (sys.executable, "-P", "-m", "subtopic.workers.worker")
_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS", "RAYON_NUM_THREADS"), "1"
)
_RETRY_SECONDS = 1


class Worker:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin and process.stdout
        self._process, self._parts, self._answers = process, process.stdin, process.stdout
        self._reading = asyncio.Lock()

    @classmethod
    async def start(cls, job: Job) -> Self:
        """Returns once the job is prepared. In a session of its own, the worker is out of Ctrl-C's reach."""
        environment = os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(sys.path)}
        for _ in range(ATTEMPTS):
            try:
                process = await asyncio.create_subprocess_exec(
                    *_COMMAND, stdin=PIPE, stdout=PIPE, env=environment, start_new_session=True
                )
            except OSError as error:
                raise SubtopicError(f"cannot start a worker process: {error.strerror}; try fewer") from error
            worker = cls(process)
            try:
                await worker.ask(job)
                return worker
            except BaseException as error:
                await worker.stop()
                if not isinstance(error, WorkerDiedError):
                    raise
        raise SubtopicError(f"worker processes end as they start (status {process.returncode}); try fewer")

    async def ask(self, part: Any) -> Any:
        """The job's answer. If the wait is cancelled, the work stops."""
        try:
            self._parts.write(framed(part))
            await self._parts.drain()
            async with self._reading:
                (length,) = LENGTH.unpack(await self._answers.readexactly(LENGTH.size))
                answer = pickle.loads(await self._answers.readexactly(length))
        except (OSError, EOFError):
            self._kill()
            raise WorkerDiedError from None
        except BaseException:
            self._kill()
            raise
        if isinstance(answer, SubtopicError):
            raise answer
        return answer

    @property
    def usable(self) -> bool:
        return self._process.returncode is None and not self._parts.is_closing()

    async def ended(self) -> None:
        """Returns once the process has died, or has been killed from here."""
        with suppress(OSError):
            await asyncio.shield(self._parts.wait_closed())  # Cancelling it would break the pipe's own future.

    async def stop(self) -> None:
        self._kill()
        async with self._reading:
            await self._answers.read()  # A pipe that holds half an answer would never close otherwise.
        await self._process.wait()

    def _kill(self) -> None:
        self._parts.close()
        with suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)  # With its children, such as a workbook's reader.


class Pool:
    """Up to `size` workers for one job. It must be closed."""

    def __init__(self, job: Job, size: int) -> None:
        self.workers: set[Worker] = set()
        self.on_loss: Callable[[], None] = lambda: None
        self._job, self._size, self._warm = job, size, False
        self._idle: asyncio.Queue[Worker | None] = asyncio.Queue()  # None is room for one more.
        self._turn = asyncio.Lock()
        self._tasks: set[asyncio.Task[Any]] = set()
        for _ in range(size):
            self._idle.put_nowait(None)

    async def keep_warm(self) -> None:
        """Starts every worker now, and replaces a lost one at once. Otherwise one starts when there is work for it."""
        self._warm = True
        first = await self.take()  # Alone, so that a fault is told once and a named model is fetched once.
        others = [self.own(asyncio.create_task(self.take())) for _ in range(self._size - 1)]
        for worker in (first, *await asyncio.gather(*others)):
            self.give_back(worker)

    async def take(self) -> Worker:
        """A free worker, first come first served. It must be given back."""
        async with self._turn:  # The queue alone lets a newcomer overtake the one that it has just woken.
            while (worker := await self._idle.get()) and not worker.usable:
                pass
        return worker or await self._add()

    def give_back(self, worker: Worker) -> None:
        if worker.usable:
            self._idle.put_nowait(worker)

    def own(self, task: asyncio.Task[Any]) -> asyncio.Task[Any]:
        """Makes the task end with the pool."""
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def aclose(self) -> None:
        await asyncio.sleep(0)  # A watcher that never ran would not stop its worker.
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _add(self) -> Worker:
        worker = await Worker.start(self._job)
        self.workers.add(worker)
        self.own(asyncio.create_task(self._watch(worker)))
        return worker

    async def _watch(self, worker: Worker) -> None:
        try:
            await worker.ended()
        finally:
            self.workers.remove(worker)
            await worker.stop()
        self.on_loss()
        self._idle.put_nowait(await self._replacement() if self._warm else None)

    async def _replacement(self) -> Worker:
        while True:
            try:
                return await self._add()
            except SubtopicError as error:
                sys.stderr.write(f"subtopic: {error}; trying again\n")
                await asyncio.sleep(_RETRY_SECONDS)
