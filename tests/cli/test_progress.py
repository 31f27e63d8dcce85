import io
import subprocess
import sys
import time

import pytest

from subtopic.base.progress import report
from subtopic.cli import progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def no_delay(monkeypatch):
    monkeypatch.setattr(progress, "DELAY", 0)
    monkeypatch.setenv("TERM", "xterm")


def test_the_bar_shows_the_stage_and_is_erased_on_ctrl_c(monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    with pytest.raises(KeyboardInterrupt), progress.progress_bar("Starting"):
        report("Sorting socks", 1, 4)
        deadline = time.monotonic() + 60
        while "25%" not in terminal.getvalue() and time.monotonic() < deadline:
            time.sleep(0.01)
        raise KeyboardInterrupt
    shown = terminal.getvalue()
    assert "Sorting socks" in shown
    assert "25%" in shown
    assert shown.endswith("\x1b[2K")


def test_a_pipe_gets_no_bar(capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    with progress.progress_bar("Starting"):
        time.sleep(0.3)
    assert capsys.readouterr() == ("", "")


def test_a_quick_run_imports_nothing_to_draw_with():
    script = """
import sys
from subtopic.cli import progress
progress.DELAY, sys.stderr.isatty = 60, lambda: True
with progress.progress_bar("Starting"):
    pass
print([name for name in sys.modules if name.startswith("rich")])
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("[]\n", "")
