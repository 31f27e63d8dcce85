"""What the command does about things that no subcommand can foresee."""

import errno
import gc
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
import typer.core

from subtopic import __main__, cli

CTRL_C_AT_IMPORT = """
import runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
module = sys.argv.pop(1)
sys.addaudithook(lambda event, details: event == "import" and details[0] == module and signal.raise_signal(2))
runpy.run_module("subtopic", run_name="__main__")
"""


@pytest.mark.parametrize("module", ["subtopic.base.options", "typer", "numpy._core._multiarray_umath"])
def test_ctrl_c_during_imports_ends_quietly(module):
    run = subprocess.run([sys.executable, "-c", CTRL_C_AT_IMPORT, module, "cluster", "--example"], capture_output=True)
    assert (run.returncode, run.stderr.strip()) == (130, b"")


@pytest.fixture
def failing_with(monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    monkeypatch.setattr(gc, "set_threshold", lambda _: None)

    def failing_with(error):
        def fail():
            raise error

        monkeypatch.setattr(cli, "main", fail)
        __main__.main()

    return failing_with


@pytest.mark.parametrize(
    "error", [MemoryError(), OSError(errno.ENOMEM, ""), ImportError("a.so: failed to map segment from shared object")]
)
def test_running_out_of_memory_is_one_line(failing_with, error, capsys):
    with pytest.raises(SystemExit, match="2"):
        failing_with(error)
    (line,) = capsys.readouterr().err.splitlines()
    assert "ran out of memory" in line


def test_a_bug_keeps_its_traceback(failing_with):
    with pytest.raises(ImportError):
        failing_with(ImportError("no such module"))


def test_windows_leaves_a_star_alone(monkeypatch, tmp_path):
    from subtopic.server import run

    (tmp_path / "notes.txt").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(typer.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["subtopic", "serve", "--allow-origin", "*"])
    monkeypatch.setattr(run, "serve", lambda config, *_: sys.exit(config.allow_origins))
    with pytest.raises(SystemExit) as ended:
        cli.main()
    assert ended.value.code == ["*"]
