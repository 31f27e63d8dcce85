"""Limits, overload, and processes that die."""

import asyncio
import gzip
import json
import signal
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import httpx
import pytest
from corpora import nonsense, themed
from serving import serving, wait_until

from subtopic.workers.pool import Pool

FRIEND = "https://friend.example"
LIGHT = {"documents": themed()}
# Each of 40,000 words is tried against 5,000 expressions, which takes minutes.
ENDLESS = {
    "documents": [" ".join(nonsense(400 * row + word) for word in range(400)) for row in range(100)],
    "options": {"stop_words": [f"re:x{number}y" for number in range(5000)]},
}


@pytest.fixture(scope="module")
def small():
    with serving(
        "--max-body-mb", 1, "--max-documents", 100, "--queue", 1, "--allow-origin", FRIEND, workers=2
    ) as server:
        yield server


@pytest.fixture(scope="module")
def hasty():
    """A server with little patience, whose sources are a service that stalls and one that refuses."""
    released = threading.Event()

    class Service(BaseHTTPRequestHandler):
        def do_GET(self):
            if "stalled" in self.path:
                released.wait()
            self.send_error(403)

        do_POST = do_GET

    with ThreadingHTTPServer(("127.0.0.1", 0), Service) as service:
        threading.Thread(target=service.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{service.server_port}"
        sources = [f"--source={name}=searxng:{url}/{name}" for name in ("stalled", "refusing")]
        with serving("--timeout", 2, *sources) as server:
            yield server
            released.set()
        service.shutdown()


@pytest.fixture
def later():
    with ThreadPoolExecutor(4) as threads:
        yield lambda server, body: threads.submit(server.client.post, "/v1/cluster", json=body)


def in_flight(server, count):
    wait_until(lambda: server.metric("requests_in_flight") == count)


def start_endless_work(server, later):
    """The request, and the worker that is at it."""
    before = {worker: worker.cpu_times().user for worker in server.workers}
    request = later(server, ENDLESS)
    return request, wait_until(lambda: [each for each in before if each.cpu_times().user > before[each] + 0.1])[0]


def whole_again(server, lost, count):
    wait_until(lambda: server.metric("workers_lost_total") == lost and server.metric("workers") == count)


@pytest.mark.parametrize("path", ["/v1/cluster", "/v1/upload", "/v1/search", "/service/cluster"])
@pytest.mark.parametrize("chunked", [False, True])
def test_the_limit_on_the_body(small, path, chunked):
    body = b" " * 1_000_001
    response = small.client.post(path, content=iter([body[:600_000], body[600_000:]]) if chunked else body)
    assert response.status_code == 413
    assert "limit of 1 MB" in response.text


def test_a_client_that_sends_everything_before_it_reads_still_gets_its_refusal(small):
    with closing(HTTPConnection("127.0.0.1", httpx.URL(small.url).port)) as connection:
        connection.request("POST", "/v1/cluster", b" " * 40_000_000, {"Connection": "close"})
        assert connection.getresponse().status == 413


def test_input_at_the_limits_passes(small):
    body = json.dumps({"documents": ["red wine"] * 100}).ljust(1_000_000)
    assert small.client.post("/v1/cluster", content=body).status_code == 200


@pytest.mark.parametrize(
    ("path", "body", "limit"),
    [
        ("/v1/cluster", json.dumps({"documents": ["a"] * 101}), "limit of 100"),
        ("/v1/upload", json.dumps(["a"] * 101), "limit of 100"),
        ("/v1/search", json.dumps({"source": "a", "query": "a", "limit": 101}), "limit of 100"),
        ("/service/cluster?template=stc", json.dumps({"documents": [{}] * 101}), "limit of 100"),
        ("/v1/upload", gzip.compress(b"a" * 1_000_001), "limit of 1 MB once unpacked"),
        ("/v1/cluster", "[" * 100_000, "limit of 200 levels"),
    ],
    ids=["cluster", "upload", "search", "carrot2", "gzip", "nesting"],
)
def test_the_limits_on_what_a_body_holds(small, path, body, limit):
    response = small.client.post(path, content=body)
    assert response.status_code == 413
    assert limit in response.text


def test_a_full_queue_answers_503_and_spares_the_others(small, later):
    workers = small.workers
    try:
        for worker in workers:
            worker.suspend()
        admitted = [later(small, LIGHT) for _ in range(3)]
        in_flight(small, 3)
        for path in ("/v1/cluster", "/v1/search", "/service/cluster", "/service/cluster/below"):
            response = small.client.post(path, json=LIGHT, headers={"Origin": FRIEND})
            assert (response.status_code, response.headers["retry-after"]) == (503, "1")
            assert response.headers["access-control-allow-origin"] == FRIEND
        assert small.metric('requests_total{route="/v1/cluster",status="503"}') == 1
        assert small.client.get("/healthz").status_code == 200
    finally:
        for worker in workers:
            worker.resume()
    assert [request.result().status_code for request in admitted] == [200] * 3


def test_a_newcomer_never_overtakes_a_waiting_request():
    async def served_first():
        pool = Pool(job=None, size=0)
        waiting = asyncio.create_task(pool.take())
        await asyncio.sleep(0)
        newcomer = asyncio.create_task(pool.take())
        pool.give_back(SimpleNamespace(usable=True))
        done, _ = await asyncio.wait([waiting, newcomer], return_when=asyncio.FIRST_COMPLETED)
        return ["waiting" if task is waiting else "newcomer" for task in done]

    assert asyncio.run(served_first()) == ["waiting"]


@pytest.mark.slow
def test_a_killed_worker_fails_only_its_own_request(small, later):
    lost = small.metric("workers_lost_total")
    heavy, worker = start_endless_work(small, later)
    assert small.client.post("/v1/cluster", json=LIGHT).status_code == 200
    beside = [later(small, LIGHT) for _ in range(2)]
    worker.kill()
    assert heavy.result().status_code == 500
    assert "killed" in heavy.result().json()["error"]
    assert [request.result().status_code for request in beside] == [200] * 2
    whole_again(small, lost + 1, 2)


@pytest.mark.slow
def test_workers_that_die_while_idle_fail_nothing(small):
    lost = small.metric("workers_lost_total")
    for worker in small.workers:
        worker.kill()
    wait_until(lambda: small.metric("workers_lost_total") == lost + 2)
    assert small.client.post("/v1/cluster", json=LIGHT).status_code == 200
    whole_again(small, lost + 2, 2)
    assert {worker.environ()["OPENBLAS_NUM_THREADS"] for worker in small.workers} == {"1"}
    assert "Traceback" not in small.log


@pytest.mark.slow
def test_the_limit_on_time_really_stops_the_work(hasty, later):
    request, worker = start_endless_work(hasty, later)
    assert request.result().status_code == 504
    assert "limit of 2 s" in request.result().json()["error"]
    wait_until(lambda: not worker.is_running(), 10)
    whole_again(hasty, 1, 1)
    assert hasty.client.post("/v1/cluster", json=LIGHT).status_code == 200


@pytest.mark.slow
def test_a_body_that_stalls_loses_its_place(hasty):
    with socket.create_connection(("127.0.0.1", httpx.URL(hasty.url).port), timeout=30) as connection:
        connection.sendall(b"POST /v1/cluster HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{")
        assert connection.recv(1000).startswith(b"HTTP/1.1 408")
    in_flight(hasty, 0)


@pytest.mark.slow
def test_connections_that_never_finish_their_headers_are_closed(hasty):
    port, request = httpx.URL(hasty.url).port, b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n"
    with ExitStack() as stack:
        silent, slow, reused, idle = (
            stack.enter_context(socket.create_connection(("127.0.0.1", port), timeout=30)) for _ in range(4)
        )
        for connection in (idle, reused):
            connection.sendall(request + b"\r\n")
            while not connection.recv(1000).endswith(b"}"):
                pass
        slow.sendall(request)
        reused.sendall(request)
        assert [connection.recv(1000) for connection in (silent, slow, reused)] == [b""] * 3
        idle.sendall(request + b"\r\n")
        assert idle.recv(1000).startswith(b"HTTP/1.1 200")


@pytest.mark.slow
@pytest.mark.parametrize(("source", "status"), [("stalled", 504), ("refusing", 502)])
def test_a_failing_source_is_told_without_its_address(hasty, source, status):
    response = hasty.client.post("/v1/search", json={"source": source, "query": "coral"})
    assert response.status_code == status
    assert "127.0.0.1" not in response.text


@pytest.mark.slow
@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT], ids=["sigterm", "ctrl-c"])
def test_a_signal_finishes_what_is_in_flight(later, ending):
    def refuses_connections():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", httpx.URL(server.url).port)) != 0

    with serving() as server:
        (worker,) = server.workers
        worker.suspend()
        running_and_waiting = [later(server, LIGHT) for _ in range(2)]
        in_flight(server, 2)
        server.process.send_signal(ending)
        worker.send_signal(ending)  # As systemd does.
        wait_until(refuses_connections)
        worker.resume()
        assert [request.result().status_code for request in running_and_waiting] == [200] * 2
        assert server.process.wait(30) == 0
        assert not worker.is_running()
        assert len(server.log.splitlines()) == 1
