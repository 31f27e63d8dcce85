import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

ROOT = Path(__file__).resolve().parent.parent
OUTSIDE_FIXTURES = {"shared", "browser"}


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: takes more than about two seconds; run by `make test-slow`")
    config.addinivalue_line("markers", "outside: needs data, a program or a model that pip doesn't install; likewise")


@pytest.hookimpl(tryfirst=True)  # Before `-m` selects.
def pytest_collection_modifyitems(items):
    for item in items:
        if OUTSIDE_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.outside)


@pytest.fixture(scope="session")
def shared():
    """The folder of benchmark data and sample files, which is no part of the project."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("needs the benchmark data and samples in ../shared")
    return folder


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    """Runs `subtopic` in this process and in an empty folder. It gives the status, the output and the messages."""
    from subtopic.cli import main

    monkeypatch.chdir(tmp_path)

    def command(line, *words):
        with pytest.raises(SystemExit) as ended:
            main([*line.split(), *words])
        return (ended.value.code, *capsys.readouterr())

    return command


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _without_skips((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _without_skips((yield))


def _without_skips(report):
    """CI provides everything that tests need, so a skip there is a test that silently stopped running."""
    if report.skipped and os.environ.get("SUBTOPIC_TESTS_REQUIRED"):
        report.outcome = "failed"
        report.longrepr = f"skipped, though everything should be present: {report.longrepr}"
    return report
