"""Starting and stopping the server."""

import asyncio
import ipaddress
import math
import signal
import socket
from collections.abc import Callable, Sequence
from contextlib import aclosing

import uvicorn

from subtopic.base.errors import SubtopicError
from subtopic.server.app import create_app
from subtopic.server.config import Config
from subtopic.server.dispatch import Dispatcher
from subtopic.server.patience import impatient_protocol
from subtopic.server.policy import Policy
from subtopic.server.sources import Sources
from subtopic.writers.terminal import counted

_SECONDS_TO_SEND = 5  # After the last request's time is up, for its answer to leave.
_KEEP_ALIVE_SECONDS = 75  # Longer than load balancers keep an idle connection, or they reuse one as it closes.


def serve(config: Config, settings: Sequence[str], tell: Callable[[str], None]) -> None:
    """Serves until SIGTERM or Ctrl-C, and then finishes the requests in flight."""
    dispatcher = Dispatcher(config, Policy.of(config, settings))
    listener, on_loopback = _listener(config)
    with listener:
        sources = Sources(config.sources, config.places, config.show)
        app = create_app(config, dispatcher, sources, on_loopback=on_loopback)
        server = uvicorn.Server(
            uvicorn.Config(
                app,
                lifespan="off",  # So the application sees nothing but HTTP requests.
                http=impatient_protocol(config.timeout),
                ws="none",
                access_log=False,  # Its lines hold URLs, and those hold queries.
                log_level="error",
                server_header=False,
                timeout_keep_alive=_KEEP_ALIVE_SECONDS,
                timeout_graceful_shutdown=math.ceil(config.timeout) + _SECONDS_TO_SEND,
            )
        )

        # uvicorn raises the signal again when it is done, which by default would end us before the workers.
        def end(*_: object) -> None:
            server.should_exit = True

        async def run() -> None:
            signal.signal(signal.SIGTERM, end)
            async with aclosing(dispatcher.pool) as pool:
                await pool.keep_warm()
                signal.signal(signal.SIGINT, end)  # Until now, Ctrl-C cuts the start short.
                host, port = listener.getsockname()[:2]
                workers = counted(config.workers, "worker")
                tell(f"serving on http://{f'[{host}]' if ':' in host else host}:{port} with {workers}")
                await server.serve([listener])

        asyncio.run(run())


def _listener(config: Config) -> tuple[socket.socket, bool]:
    """The socket, and whether only this machine can reach it."""
    try:
        found = socket.getaddrinfo(config.host, config.port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        on_loopback = ipaddress.ip_address(address[0]).is_loopback
        if not (on_loopback or config.token or config.no_auth):
            raise SubtopicError(
                f"other machines can reach {config.host}; set SUBTOPIC_TOKEN, or give --no-auth to let anyone in"
            )
        listener = socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        reason = str(getattr(error, "strerror", error)).partition(" (")[0].lower()
        raise SubtopicError(f"cannot listen on {config.host}, port {config.port}: {reason}") from None
    # Connections inherit this. Without it, an answer's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener, on_loopback
