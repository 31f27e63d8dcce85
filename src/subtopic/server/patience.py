"""Closing connections whose request never comes."""

import asyncio
from typing import Any

from uvicorn.protocols.http.auto import AutoHTTPProtocol


def impatient_protocol(seconds: float) -> type[asyncio.Protocol]:
    """uvicorn times a connection only from an answer to the next byte, so unfinished headers would hold it for ever."""

    class Protocol(AutoHTTPProtocol):  # type: ignore[misc, valid-type]
        _timer: asyncio.TimerHandle | None = None

        def connection_made(self, transport: Any) -> None:
            super().connection_made(transport)
            self._time_headers(True)

        def data_received(self, data: bytes) -> None:
            super().data_received(data)
            self._time_headers(self.cycle is None or self.cycle.response_complete)

        def connection_lost(self, error: Exception | None) -> None:
            self._time_headers(False)
            super().connection_lost(error)

        def _time_headers(self, awaited: bool) -> None:
            if awaited:  # A timer that is running runs on, so that sending a byte now and then gains nothing.
                self._timer = self._timer or self.loop.call_later(seconds, self.transport.close)
            elif self._timer:
                self._timer.cancel()
                self._timer = None

    return Protocol
