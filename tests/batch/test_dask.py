"""A real scheduler and worker processes, on loopback. They run in a folder of their own, and are given no path."""

import json
import os
import shutil
import socket
import subprocess

import pytest
from corpora import nonsense, themed

import subtopic

distributed = pytest.importorskip("distributed", reason="needs the extra `dask`")
pytestmark = pytest.mark.slow

SCHEDULER = """
import asyncio, distributed
async def main():
    async with distributed.Scheduler(host="127.0.0.1", port=0, dashboard=False, dashboard_address="127.0.0.1:0") as it:
        print(it.address, flush=True)
        await it.finished()
asyncio.run(main())
"""
ADAPTIVE = """
import distributed, time
with distributed.LocalCluster(
    n_workers=0, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address="127.0.0.1:0"
) as cluster:
    cluster.adapt(minimum=0, maximum=1, interval="100ms")
    print(cluster.scheduler_address, flush=True)
    time.sleep(300)
"""
WORKER = "-m distributed.cli.dask_worker --host 127.0.0.1 --nthreads 1 --no-nanny --no-dashboard --memory-limit 0"


class Cluster:
    def __init__(self, start, until, folder):
        self.start, self.until, self.folder = start, until, folder
        self.lacking = folder / "lacking"
        self.lacking.mkdir()
        (self.lacking / "subtopic.py").write_text("raise ImportError")
        quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        self.scheduler = start("-c", SCHEDULER, first=[self.lacking], cwd=folder, text=True, **quiet)
        self.address = self.scheduler.stdout.readline().strip()
        self.client = distributed.Client(self.address, set_as_default=False)
        self.workers = []

    def resize(self, count, first=()):
        while len(self.workers) > count:
            self.workers.pop().kill()
        while len(self.workers) < count:
            arguments = [*WORKER.split(), "--dashboard-address", "127.0.0.1:0", "--local-directory", ".", self.address]
            self.workers.append(self.start(*arguments, first=first, cwd=self.folder, stderr=subprocess.DEVNULL))
        self.until(lambda: len(self.client.nthreads()) == count)


@pytest.fixture(scope="module")
def cluster(start, until, tmp_path_factory):
    cluster = Cluster(start, until, tmp_path_factory.mktemp("cluster"))
    with cluster.client:
        yield cluster


@pytest.fixture
def launch(start, tmp_path):
    tasks = [json.dumps({"id": number, "documents": themed()[number % 9 :]}) for number in range(160)]
    (tmp_path / "tasks.jsonl").write_text("\n".join([*tasks[:70], "broken", *tasks[70:]]))
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return lambda line: start("-m", "subtopic", *line.split(), cwd=tmp_path, **pipes)


def ended(process):
    out, err = process.communicate(timeout=120)
    return process.returncode, out, err.decode()


def test_batch_gives_the_same_bytes_even_when_a_worker_is_killed(cluster, launch, until):
    local = launch("batch tasks.jsonl")
    cluster.resize(2)
    expected = ended(local)
    assert expected[1].count(b'"format": 1') == 160
    assert ended(launch(f"batch tasks.jsonl --scheduler {cluster.address}")) == expected

    run = launch(f"batch tasks.jsonl --scheduler {cluster.address}")
    victim = cluster.workers[-1]
    address = next(name for name, pid in cluster.client.run(os.getpid).items() if pid == victim.pid)
    until(lambda: any("subtopic_part" in key for key in cluster.client.processing()[address]))
    cluster.resize(1)
    assert ended(run) == expected


@pytest.mark.parametrize("form", ["--format csv", "--stream"])
def test_assign_gives_the_same_bytes(cluster, launch, tmp_path, form):
    subtopic.cluster(themed()).save(tmp_path / "topics.npz")
    titles = [f"{document['title']} {nonsense(number)}" for number in range(320) for document in themed()]
    (tmp_path / "new.jsonl").write_text("\n".join(json.dumps({"title": title}) for title in titles))
    local = launch(f"assign topics.npz new.jsonl {form} --jobs 1")
    cluster.resize(2)
    expected = ended(local)
    assert (expected[0], expected[1].count(b"\n")) == (0, len(titles) + ("csv" in form))
    assert ended(launch(f"assign topics.npz new.jsonl {form} --scheduler {cluster.address}")) == expected


def test_an_adaptive_cluster_at_zero_workers_scales_up(start, launch, tmp_path):
    (tmp_path / "one.jsonl").write_text(json.dumps({"documents": themed()}))
    cluster = start("-c", ADAPTIVE, cwd=tmp_path, text=True, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    status, out, err = ended(launch(f"batch one.jsonl --scheduler {cluster.stdout.readline().strip()}"))
    assert (status, err, len(json.loads(out)["clusters"])) == (0, "", 4)


def refusal(process):
    status, out, err = ended(process)
    assert (status, out, err.count("\n")) == (2, b"", 1)
    return err


def test_a_cluster_that_cannot_do_the_work_is_one_line(cluster, launch, installed, tmp_path):
    line = f"batch tasks.jsonl --scheduler {cluster.address}"
    cluster.resize(0)
    assert "had no running worker for 2 s" in refusal(launch(f"{line} --wait 2"))
    cluster.resize(1, first=[cluster.lacking])
    assert "lacks subtopic" in refusal(launch(line))

    shutil.copytree(installed, tmp_path / "other")
    with (tmp_path / "other/subtopic/base/limits.py").open("a") as file:
        file.write("MAX_NESTING = 100\n")
    cluster.resize(0)
    cluster.resize(1, first=[tmp_path / "other"])
    assert f"runs subtopic {subtopic.__version__} (" in refusal(launch(line))


@pytest.mark.parametrize("listens", [False, True])
def test_an_address_that_does_not_answer_is_one_line(launch, listens):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listens:
            silent.listen()
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        assert f"cannot reach a Dask scheduler at {address}" in refusal(
            launch(f"batch tasks.jsonl --scheduler {address} --wait 1")
        )


def test_a_scheduler_lost_on_the_way_is_one_line(start, until, launch, tmp_path):
    cluster = Cluster(start, until, tmp_path)
    with cluster.client:
        cluster.resize(1)
        run = launch(f"batch tasks.jsonl --scheduler {cluster.address} -o out.jsonl --wait 5")
        until(lambda: any(cluster.client.processing().values()))
    cluster.scheduler.kill()
    assert cluster.address in refusal(run)
    assert not (tmp_path / "out.jsonl").exists()
