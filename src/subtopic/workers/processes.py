"""A pool of workers on this machine, for code that is not asynchronous."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from subtopic.workers.jobs import Job, WorkerDiedError
from subtopic.workers.pool import ATTEMPTS, Pool

_AHEAD = 8  # Parts for each worker: enough that one slow part leaves the other workers something to do.


class Processes:
    """Parts are handed to free workers while the caller waits for any result."""

    def __init__(self, job: Job, count: int) -> None:
        self.ahead, self._pool, self._runner = _AHEAD * count, Pool(job, count), asyncio.Runner()
        # The first failure ends the run, so the loop needn't log that nobody asked about later ones.
        self._runner.get_loop().set_exception_handler(lambda *_: None)

    def submit(self, part: Any) -> Callable[[], Any]:
        task = self._pool.own(self._runner.get_loop().create_task(self._run(part)))
        return lambda: self._runner.run(asyncio.wait_for(task, None))

    def close(self) -> None:
        with self._runner:
            self._runner.run(self._pool.aclose())

    async def _run(self, part: Any) -> Any:
        for _ in range(ATTEMPTS):
            worker = await self._pool.take()
            try:
                with suppress(WorkerDiedError):
                    return await worker.ask(part)
            finally:
                self._pool.give_back(worker)
        raise WorkerDiedError
