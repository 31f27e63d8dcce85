"""The progress bar."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from subtopic.base.progress import reporting_to

DELAY = 1.0  # Seconds. A quicker run shows nothing, and never imports what draws the bar.
_FRAME = 0.1


class _Bar(threading.Thread):
    """The work only notes where it is. This thread draws, so the clock runs on through a long step."""

    def __init__(self, stage: str) -> None:
        super().__init__(daemon=True)
        self.state = (stage, 0, 1)
        self.finished = threading.Event()

    def note(self, stage: str, done: int, total: int) -> None:
        self.state = (stage, done, total)

    def run(self) -> None:
        started = time.monotonic()
        if self.finished.wait(DELAY):
            return
        from rich.console import Console
        from rich.live import Live
        from rich.progress_bar import ProgressBar
        from rich.table import Table

        console = Console(stderr=True)
        if not console.is_interactive:
            return
        with Live(console=console, auto_refresh=False, transient=True, redirect_stdout=False) as live:
            console.show_cursor()  # A run that is killed or suspended couldn't give it back.
            while not self.finished.is_set():
                stage, done, total = self.state
                measured = total > 1
                minutes, seconds = divmod(int(time.monotonic() - started), 60)
                row = Table.grid(padding=(0, 1))
                share = f"{min(done / total, 1):4.0%} " if measured else ""
                bar = ProgressBar(total if measured else None, done, width=30)
                row.add_row(stage, bar, f"{share}{minutes}:{seconds:02}")
                live.update(row, refresh=True)
                self.finished.wait(_FRAME)


@contextmanager
def progress_bar(stage: str) -> Iterator[None]:
    """Shows what the block reports, if standard error is a terminal, and leaves no trace."""
    if not sys.stderr.isatty():
        yield
        return
    bar = _Bar(stage)
    bar.start()
    try:
        with reporting_to(bar.note):
            yield
    finally:
        bar.finished.set()
        bar.join()
