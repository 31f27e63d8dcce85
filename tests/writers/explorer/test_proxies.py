"""The page behind a proxy, and before a busy server."""

import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from playwright.sync_api import expect
from replay import Answer
from serving import serving, wait_until

PREFIX = "/tools/topics"


@contextmanager
def proxy_to(server, script):
    """Serves it under a prefix. The script's answers stand in for those to the first posts."""

    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if body and script:
                return script.pop(0)(self)
            reply = server.client.request(self.command, self.path.removeprefix(PREFIX), content=body)
            return Answer(reply.content, reply.status_code, {"Content-Type": reply.headers["content-type"]})(self)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{proxy.server_port}{PREFIX}/"
        finally:
            proxy.shutdown()


def test_a_proxys_error_pages_are_told_as_the_proxys(visit, web_server, example):
    advice = {413: "larger uploads", 401: "error 401", 200: "sign in", 504: "wait longer", 502: "running behind it"}
    script = [Answer("<html><h1>nginx</h1></html>", status, {"Content-Type": "text/html"}) for status in advice]
    with proxy_to(web_server, script) as address:
        explorer = visit(address)
        for status, expected in advice.items():
            explorer.expect_failure(status)
            explorer(".way").filter(has_text="Try the example").click()
            expect(explorer(".failure")).to_contain_text(expected)
            expect(explorer(".failure")).to_contain_text("A proxy in front of the server")
        explorer.button("Try again").click()
        explorer.shows(example)


@contextmanager
def occupied(server):
    """A request whose body is yet to come holds the server's only place."""
    with socket.create_connection(("127.0.0.1", urlsplit(server.url).port)) as connection:
        connection.sendall(b"POST /v1/cluster HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n")
        wait_until(lambda: server.client.post("/v1/cluster", json={"documents": []}).status_code == 503)
        yield


def test_a_busy_server_is_asked_again_and_then_said_to_be_busy(visit, example):
    with serving("--queue", 0) as server:
        explorer = visit(server.url)
        explorer.expect_failure(503)
        with occupied(server):
            explorer(".way").filter(has_text="Try the example").click()
            expect(explorer(".failure")).to_contain_text("The server is busy")
            with explorer.page.expect_response(lambda response: response.status == 503):
                explorer.button("Try again").click()
        explorer.shows(example)
