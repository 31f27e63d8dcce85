"""A loopback server that plays a search service, and the ways in which a service can fail."""

import json
import re
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Request:
    path: str
    parameters: dict  # From the URL and from the body.
    headers: Message
    raw: str


@dataclass
class Answer:
    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=dict)

    def __call__(self, handler):
        body = json.dumps(self.body) if isinstance(self.body, dict | list) else self.body
        body = body.encode() if isinstance(body, str) else body
        handler.send_response(self.status)
        for name, value in ({"Content-Length": len(body)} | self.headers).items():
            handler.send_header(name, value)
        handler.end_headers()
        if handler.command != "HEAD":
            handler.wfile.write(body)


def stall(handler):
    handler.server.ended.wait()


def hang_up(handler):
    handler.close_connection = True


def drip(start):
    """Sends these bytes, then one more at a time for ever."""

    def answer(handler):
        handler.wfile.write(start)
        while not handler.server.ended.wait(0.01):
            handler.wfile.write(b" ")

    return answer


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        body, url = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode(), urlsplit(self.path)
        sent = json.loads(body) if body.startswith("{") else dict(parse_qsl(body))
        request = Request(
            url.path, dict(parse_qsl(url.query)) | sent, self.headers, f"{self.path} {self.headers}{body}"
        )
        self.server.requests.append(request)
        # The script's entries answer the first requests. None leaves one to the service.
        answer = (self.server.script.pop(0) if self.server.script else None) or self.server.service(request)
        with suppress(ConnectionError):
            (answer if callable(answer) else Answer(answer))(self)

    do_POST = do_HEAD = do_GET

    def log_message(self, *_):
        pass


@contextmanager
def serving(service, *script):
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.service, server.script, server.requests = service, list(script), []
        server.ended, server.url = threading.Event(), f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield server
        finally:
            server.ended.set()
            server.shutdown()


def _window(items, request, start, size):
    first = int(request.parameters[start])
    return items[first : first + int(request.parameters[size])]


def index_of(documents):
    """Plays OpenSearch, with every document a hit."""
    hits = [{"_index": "docs", "_id": str(number), "_source": each} for number, each in enumerate(documents)]
    return lambda request: {"hits": {"total": {"value": len(hits)}, "hits": _window(hits, request, "from", "size")}}


def replayed(kind, samples):
    """Plays a service, by cutting its recorded reply into the pages asked for."""
    text = (samples / SAMPLES[kind]).read_text(encoding="utf-8")
    reply = json.loads(text) if text.lstrip().startswith("{") else text
    return lambda request: _PLAYERS[kind](reply, request)


def _pubmed(reply, request):
    articles = re.findall("<PubmedArticle>.*?</PubmedArticle>", reply, re.DOTALL)
    by_id = {re.search(r"<PMID[^>]*>(\d+)", article)[1]: article for article in articles}
    if request.path.endswith("/esearch.fcgi"):
        return {"esearchresult": {"count": str(len(by_id)), "idlist": list(by_id)[: int(request.parameters["retmax"])]}}
    asked = sorted(request.parameters["id"].split(","))
    return f"<PubmedArticleSet>{''.join(map(by_id.get, asked))}</PubmedArticleSet>"


def _arxiv(reply, request):
    entries = re.findall("<entry>.*?</entry>", reply, re.DOTALL)
    head = re.sub(r"(totalResults[^>]*>)\d+", rf"\g<1>{len(entries)}", reply.partition("<entry>")[0])
    return f"{head}{''.join(_window(entries, request, 'start', 'max_results'))}</feed>"


def _wikipedia(reply, request):
    hits = reply["query"]["search"]
    return {"query": {"searchinfo": {"totalhits": len(hits)}, "search": _window(hits, request, "sroffset", "srlimit")}}


def _openalex(reply, request):
    page, size = int(request.parameters["page"]), int(request.parameters["per_page"])
    return {"meta": {"count": len(reply["results"])}, "results": reply["results"][(page - 1) * size : page * size]}


def _searxng(reply, request):
    page = int(request.parameters["pageno"])
    return reply | {"results": reply["results"][page - 1 : page + 1]}  # Its pages overlap.


def _solr(reply, request):
    documents = reply["response"]["docs"]
    return reply | {"response": {"numFound": len(documents), "docs": _window(documents, request, "start", "rows")}}


def _elasticsearch(reply, request):
    hits = reply["hits"]["hits"]
    return reply | {"hits": {"total": len(hits), "hits": _window(hits, request, "from", "size")}}


SAMPLES = {
    "pubmed": "pubmed_efetch.xml",
    "arxiv": "arxiv_query.atom",
    "wikipedia": "wikipedia_search_titles_only.json",
    "openalex": "openalex_works.json",
    "searxng": "searxng_excerpt.json",
    "solr": "solr_select_highlight.json",
    "elasticsearch": "elasticsearch_search_highlight.json",
}
_PLAYERS = dict(zip(SAMPLES, (_pubmed, _arxiv, _wikipedia, _openalex, _searxng, _solr, _elasticsearch), strict=True))
