import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

import subtopic


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A copy of the package, so that all of a test's processes run one build, whatever is edited meanwhile."""
    folder = tmp_path_factory.mktemp("installed")
    shutil.copytree(Path(subtopic.__file__).parent, folder / "subtopic")
    return folder


@pytest.fixture(scope="module")
def start(installed):
    """Starts Python with that copy. Whatever still runs is ended after the module's tests."""
    started = []

    def start(*arguments, first=(), **options):
        paths = [*first, installed, Path(__file__).parent.parent]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, paths))}
        started.append(subprocess.Popen([sys.executable, *map(str, arguments)], env=environment, **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


@pytest.fixture(scope="session")
def until():
    def until(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.01)

    return until
