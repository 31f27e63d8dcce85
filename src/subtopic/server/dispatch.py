"""Taking a request through the limits to a worker."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import replace
from typing import Any

from fastapi import Request, Response
from starlette.requests import ClientDisconnect

from subtopic.server.config import Config
from subtopic.server.policy import Policy
from subtopic.server.replies import Refusal
from subtopic.server.worker import AnswerRequests, Handler
from subtopic.workers.jobs import WorkerDiedError
from subtopic.workers.pool import Pool

BUSY = "the server is busy; try again shortly"
_CLIENT_GONE = 499  # As nginx counts it. Nobody receives it.


class Places:
    """A bound on the requests that are under way. One more is turned away at once."""

    def __init__(self, count: int) -> None:
        self.count = count
        self.taken = 0

    @property
    def full(self) -> bool:
        return self.taken >= self.count

    @contextmanager
    def one(self) -> Iterator[None]:
        if self.full:
            raise Refusal(503, BUSY)
        self.taken += 1
        try:
            yield
        finally:
            self.taken -= 1


class Dispatcher:
    def __init__(self, config: Config, policy: Policy) -> None:
        self.policy = policy
        self.pool = Pool(AnswerRequests(policy), config.workers)
        self.places = Places(config.places)
        self._config = config

    async def post(self, request: Request, job: Handler, *arguments: Any) -> Response:
        """Runs a job on the request's body, which is read only once it has a place, so that memory is bounded."""
        with self.places.one():
            return await self.run(request, job, await self.body(request, self._config.max_body), *arguments)

    async def body(self, request: Request, limit: int) -> bytes:
        too_large = f"the body is past this server's limit of {limit / 10**6:g} MB"
        if int(request.headers.get("content-length", 0)) > limit:
            raise Refusal(413, too_large)
        body = bytearray()
        try:
            async with self.in_time(request, 408, "the body did not arrive"):
                async for chunk in request.stream():
                    body += chunk
                    if len(body) > limit:
                        raise Refusal(413, too_large)
        except ClientDisconnect:
            raise Refusal(_CLIENT_GONE, "the client has gone") from None
        return bytes(body)

    async def run(self, request: Request, job: Handler, *arguments: Any) -> Response:
        async with self.in_time(request, 503, "no worker became free"):
            worker = await self.pool.take()
        try:
            if await request.is_disconnected():
                raise Refusal(_CLIENT_GONE, "the client has gone")
            async with self.in_time(request, 504, "the work was stopped, as it did not end"):
                reply = await worker.ask((job, arguments))
        except WorkerDiedError:
            raise Refusal(500, "the worker process was killed, perhaps for lack of memory") from None
        finally:
            self.pool.give_back(worker)
        if isinstance(reply, Refusal):
            raise replace(reply)  # Raising a local would tie it, and the body, in a cycle with this frame.
        return Response(reply.body, headers=reply.headers, media_type=reply.media_type)

    @asynccontextmanager
    async def in_time(self, request: Request, status: int, otherwise: str) -> AsyncIterator[None]:
        """Cancels the block when the request's time is up, counted from its arrival."""
        seconds = self._config.timeout
        try:
            async with asyncio.timeout_at(request.state.arrival + seconds):
                yield
        except TimeoutError:
            raise Refusal(status, f"{otherwise} within this server's limit of {seconds:g} s a request") from None
