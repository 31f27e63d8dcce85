"""Order, dying workers and resuming, with real worker processes and a job that costs nothing."""

import gzip
import json
import os
import signal
import subprocess
from contextlib import closing
from itertools import count, islice

import psutil
import pytest
from batch_jobs import Shout

from subtopic import SubtopicError
from subtopic.base.cores import usable_cores
from subtopic.batch import journal
from subtopic.batch.lines import answered
from subtopic.batch.parts import cut
from subtopic.cli.streaming import answer_lines
from subtopic.cli.workers import Machines
from subtopic.workers.processes import Processes

WORDS = [b"w%d" % number for number in range(30)]


@pytest.fixture
def job(tmp_path):
    return Shout(tmp_path)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def run(job, lines, out, jobs=1):
    answer_lines(job, cut(enumerate(lines, 1), 2, 1000), "-", str(out), Machines(jobs))


def shouted(lines):
    return b"".join(line.upper() + b"\n" for line in lines)


def interrupted(job, lines, out):
    """Leaves an unfinished run behind, and gives its journal and the number of lines in that."""

    def then_ctrl_c():
        yield from lines
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(job, then_ctrl_c(), out)
    (job.folder / "log").unlink()
    file = out.with_name("out.subtopic-resume")
    return file, 2 * file.read_bytes().count(b'["')


def test_order_is_kept_when_a_later_part_ends_first(job, out):
    lines = [b"wait", b"a", b"b", b"go", *WORDS]
    run(job, lines, out, jobs=2)
    assert out.read_bytes() == shouted(lines)
    assert job.done().index(b"b") < job.done().index(b"a")
    assert sorted(path.name for path in job.folder.iterdir()) == ["go", "log", "out"]


def test_endless_input_is_read_only_a_little_ahead(job):
    numbers = count(1)
    with closing(Processes(job, 1)) as workers:
        parts = cut(((number, b"x") for number in numbers), 2, 1000)
        assert len(list(islice(answered(workers, parts), 50))) == 50
    assert next(numbers) < 130


def test_a_line_that_kills_its_worker_costs_no_other(job, out):
    with pytest.raises(SubtopicError, match=r"^1 of 4 lines failed; line 2: the worker died"):
        run(job, [b"a", b'{"id": "p", "x": "poison"}', b"mishap", b"b"], out, jobs=2)
    first, record, *rest = out.read_bytes().splitlines()
    assert [first, *rest] == [b"A", b"MISHAP", b"B"]
    assert (json.loads(record)["id"], json.loads(record)["line"]) == ("p", 2)


def test_workers_that_cannot_start_blame_no_line(job, out):
    (job.folder / "unable").touch()
    with pytest.raises(SubtopicError, match=r"end as they start \(status 3\)"):
        run(job, WORDS, out)
    assert [path.name for path in job.folder.iterdir()] == ["unable"]


@pytest.mark.parametrize(
    ("damage", "lost"),
    [
        (lambda data: data, 0),
        (lambda data: data + b'["0a1', 0),
        (lambda data: data + b"\0" * 500, 0),
        (lambda data: data[:-2], 2),
        (lambda data: data[:-2] + b"?\n", 2),
    ],
)
def test_a_run_resumes_after_its_last_whole_part(job, out, damage, lost, capsys):
    out.write_bytes(b"old")
    file, kept = interrupted(job, WORDS, out)
    assert out.read_bytes() == b"old"
    file.write_bytes(damage(file.read_bytes()))
    run(job, WORDS, out)
    assert kept > 2
    assert job.done() == WORDS[kept - lost :]
    assert out.read_bytes() == shouted(WORDS)
    assert f"resuming after {kept - lost} lines" in capsys.readouterr().err
    assert not file.exists()


def test_failures_before_an_interruption_still_count(job, out):
    interrupted(job, [b"bad", *WORDS], out)
    with pytest.raises(SubtopicError, match=r"^1 of 31 lines failed; line 1: it is bad$"):
        run(job, [b"bad", *WORDS], out)
    assert b"bad" not in job.done()


@pytest.mark.parametrize("lines", [[*WORDS[:4], b"edited", *WORDS[5:]], WORDS[:5]])
def test_work_on_other_input_is_not_reused(job, out, lines):
    interrupted(job, WORDS, out)
    run(job, lines, out)
    assert (out.read_bytes(), job.done()) == (shouted(lines), lines[4:])


@pytest.mark.parametrize(("finished", "unfinished"), [(True, False), (False, True), (True, True)])
def test_empty_input_loses_nothing(job, out, finished, unfinished):
    if finished:
        out.write_bytes(b"old")
    if unfinished:
        interrupted(job, WORDS, out)
    before = {path: path.read_bytes() for path in job.folder.iterdir()}
    with pytest.raises(SubtopicError, match=r"^standard input is empty, so .* is left as it was$"):
        run(job, [], out)
    assert {path: path.read_bytes() for path in job.folder.iterdir()} == before


def test_a_worker_keeps_its_pipes_from_the_libraries_that_it_loads(job, out):
    """On Windows, NumPy's import hangs while another thread is reading standard input."""
    run(job, [b"streams", b"a"], out)
    assert out.read_bytes() == b"NULL DEVICE\nA\n"


def test_work_with_other_settings_is_not_reused(job, out, capsys):
    interrupted(Shout(job.folder, b"!\n"), WORDS, out)
    run(job, WORDS, out)
    assert out.read_bytes() == shouted(WORDS)
    assert "starting over" in capsys.readouterr().err


def test_work_of_another_version_is_not_reused(job, out, monkeypatch):
    interrupted(job, WORDS, out)
    monkeypatch.setattr(journal, "build", lambda: "another")
    run(job, WORDS, out)
    assert job.done() == WORDS


def test_a_run_that_fails_to_start_keeps_unfinished_work(job, out):
    file, _ = interrupted(job, WORDS, out)
    before = file.read_bytes()
    (job.folder / "unable").touch()
    with pytest.raises(SubtopicError):
        run(Shout(job.folder, b"!\n"), WORDS, out)
    assert file.read_bytes() == before


def test_nothing_but_errors_leaves_an_old_output(job, out):
    out.write_bytes(b"old")
    with pytest.raises(SubtopicError, match="is left as it was"):
        run(job, [b"bad", b"bad"], out)
    assert out.read_bytes() == b"old"


def test_unfinished_work_is_as_private_as_the_output(job, out):
    out.touch(0o600)
    assert interrupted(job, WORDS, out)[0].stat().st_mode & 0o777 == 0o600


def test_a_name_in_gz_is_gzipped(job, tmp_path):
    run(job, WORDS, tmp_path / "out.gz")
    assert gzip.decompress((tmp_path / "out.gz").read_bytes()) == shouted(WORDS)


@pytest.mark.slow
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_a_killed_run_leaves_no_workers_and_resumes(job, out, ending, start, until):
    lines = [*WORDS[:4], b"wait", *WORDS[4:]]
    script = f"""
import pathlib, signal, batch_jobs
from subtopic.batch.parts import cut
from subtopic.cli import streaming, workers
signal.signal(signal.SIGINT, signal.default_int_handler)
job = batch_jobs.Shout(pathlib.Path({str(job.folder)!r}))
streaming.answer_lines(job, cut(enumerate({lines}, 1), 2, 1000), "-", {str(out)!r}, workers.Machines(1))
"""
    first = start("-c", script, stderr=subprocess.DEVNULL)
    until(lambda: b"wait" in job.done() and b"W3" in out.with_name("out.subtopic-resume").read_bytes())
    worker = psutil.Process(int(job.log()[0][0]))
    with pytest.raises(SubtopicError, match="another run is writing"):
        run(job, WORDS, out)
    first.send_signal(ending)
    first.wait()
    until(lambda: _has_ended(worker))
    assert not out.exists()
    (job.folder / "go").touch()
    assert start("-c", script).wait() == 0
    assert out.read_bytes() == shouted(lines)
    assert job.done() == lines[:5] + lines[4:]


def _has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(("quota", "cores"), [("150000 100000", 2), ("max 100000", 8), ("6400000 100000", 8)])
def test_a_containers_quota_bounds_the_cores(tmp_path, monkeypatch, quota, cores):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)
    (tmp_path / "cpu.max").write_text(quota)
    assert usable_cores(tmp_path / "cpu.max") == cores
