"""Warm worker processes, which can be killed one at a time. The standard library's pools break as a whole."""

import asyncio
import os
import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self

from subtopic.base.errors import SubtopicError
from subtopic.server.policy import Policy
from subtopic.server.replies import Refusal, Reply
from subtopic.server.worker import LENGTH, framed, warm_up
from subtopic.workers.processes import ONE_THREAD

Job = Callable[..., Reply]  # A module's function. It gets the policy, then the arguments.

_COMMAND = (sys.executable, "-P", "-c", "from subtopic.server.worker import main; main()")
_RETRY_SECONDS = 1


class Worker:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin and process.stdout
        self.process, self._jobs, self._replies = process, process.stdin, process.stdout
        self._reading = asyncio.Lock()

    @classmethod
    async def start(cls, policy: Policy) -> Self:
        pipe = asyncio.subprocess.PIPE
        worker = cls(
            await asyncio.create_subprocess_exec(
                *_COMMAND, stdin=pipe, stdout=pipe, env=os.environ | ONE_THREAD, start_new_session=True
            )
        )
        try:
            worker._jobs.write(framed(policy))
            if isinstance(answer := await worker.ask(warm_up, ()), Refusal):
                raise SubtopicError(f"a worker could not start: {answer.message}")
        except BaseException:
            await worker.stop()
            raise
        return worker

    async def ask(self, job: Job, arguments: tuple[Any, ...]) -> Reply | Refusal:
        """The job's answer. If the wait is cancelled, the work stops."""
        message = framed((job, arguments))
        try:
            self._jobs.write(message)
            del message
            await self._jobs.drain()
            async with self._reading:
                (length,) = LENGTH.unpack(await self._replies.readexactly(LENGTH.size))
                return pickle.loads(await self._replies.readexactly(length))  # type: ignore[no-any-return]
        except (OSError, EOFError):
            self._kill()
            return Refusal(500, "the worker process was killed, perhaps for lack of memory")
        except BaseException:
            self._kill()
            raise

    @property
    def usable(self) -> bool:
        return self.process.returncode is None and not self._jobs.is_closing()

    async def ended(self) -> None:
        """Returns once the process has died, or has been killed from here."""
        with suppress(OSError):
            await asyncio.shield(self._jobs.wait_closed())  # Cancelling it would break the pipe's own future.

    async def stop(self) -> None:
        self._kill()
        async with self._reading:
            await self._replies.read()  # A pipe that holds half a reply would never close otherwise.
        await self.process.wait()

    def _kill(self) -> None:
        self._jobs.close()
        with suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                self.process.kill()
            else:
                os.killpg(self.process.pid, signal.SIGKILL)  # With its children, such as a workbook's reader.


class Pool:
    """Start it with `async with`."""

    def __init__(self, size: int, policy: Policy) -> None:
        self.policy = policy
        self.workers: set[Worker] = set()
        self.on_loss: Callable[[], None] = lambda: None
        self._size = size
        self._idle: asyncio.Queue[Worker] = asyncio.Queue()
        self._turn = asyncio.Lock()
        self._keepers: list[asyncio.Task[None]] = []

    async def __aenter__(self) -> Self:
        # The first starts alone, so that a fault is told once and a named model is fetched once.
        first = await Worker.start(self.policy)
        others = await asyncio.gather(*(Worker.start(self.policy) for _ in range(self._size - 1)))
        self._keepers = [asyncio.create_task(self._keep(worker)) for worker in (first, *others)]
        return self

    async def __aexit__(self, *_: object) -> None:
        await asyncio.sleep(0)  # A keeper that never ran would not stop its worker.
        for keeper in self._keepers:
            keeper.cancel()
        await asyncio.gather(*self._keepers, return_exceptions=True)

    async def take(self) -> Worker:
        """A free worker, first come first served. It must be given back."""
        async with self._turn:  # The queue alone lets a newcomer overtake the request that it has just woken.
            while not (worker := await self._idle.get()).usable:
                pass
            return worker

    def give_back(self, worker: Worker) -> None:
        if worker.usable:
            self._idle.put_nowait(worker)

    async def _keep(self, worker: Worker) -> None:
        """Keeps one place in the pool filled."""
        while True:
            self.workers.add(worker)
            self.give_back(worker)
            try:
                await worker.ended()
            finally:
                self.workers.remove(worker)
                await worker.stop()
            self.on_loss()
            worker = await self._replacement()

    async def _replacement(self) -> Worker:
        while True:
            try:
                return await Worker.start(self.policy)
            except (SubtopicError, OSError) as error:
                sys.stderr.write(f"subtopic: {error}; trying again\n")
                await asyncio.sleep(_RETRY_SECONDS)
