"""Doing linear algebra on one thread, and giving the host program its own setting back.

Our matrices are small, so threads gain little. Where processes share cores, as a web application's workers do, their
BLAS threads spin waiting for each other, and a request takes four times as long.
"""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from threadpoolctl import ThreadpoolController


class _Limit:
    """OpenBLAS has one setting for the whole process. So the first thread to come sets it, and the last restores it."""

    def __init__(self) -> None:
        self._holders: set[int] = set()
        self._lock = threading.Lock()
        self._hosts: list[tuple[Any, int]] = []  # Each library that is limited, and the threads that it had.

    def hold(self, wanted: bool) -> bool:
        """Says whether the calling thread wants the limit. Returns whether it did before."""
        thread = threading.get_ident()
        with self._lock:
            held = thread in self._holders
            if wanted and not self._holders:
                self._hosts = [(library, library.num_threads) for library in _libraries(len(sys.modules))]
                for library, _ in self._hosts:
                    _set_threads(library, 1)
            (self._holders.add if wanted else self._holders.discard)(thread)
            while self._hosts and not self._holders:
                _set_threads(*self._hosts.pop())
        return held


@lru_cache(maxsize=1)
def _libraries(module_count: int) -> list[Any]:
    """The OpenBLAS of NumPy's and SciPy's wheels. Finding them takes milliseconds, and only an import can add one."""
    found = ThreadpoolController().select(internal_api="openblas").lib_controllers
    return [library for library in found if library.threading_layer == "pthreads"]


def _set_threads(library: Any, count: int) -> None:
    library.set_num_threads(count)
    library.clear_controlling_thread()  # Or threadpoolctl would let no other thread set it back.


_LIMIT = _Limit()


@contextmanager
def one_thread(wanted: bool = True) -> Iterator[None]:
    """Within the block, BLAS runs on one thread. Blocks may be nested, and several threads may be in one."""
    before = _LIMIT.hold(wanted)
    try:
        yield
    finally:
        _LIMIT.hold(before)


@contextmanager
def host_threads() -> Iterator[None]:
    """Lifts `one_thread` for a caller's own code, such as an encoder, unless another thread is clustering."""
    with one_thread(False):
        yield
