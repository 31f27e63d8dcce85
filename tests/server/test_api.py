import csv
import gzip
import io
import json
import re

import openpyxl
import pytest
from corpora import about, themed

import subtopic
from subtopic.base.options import ALGORITHMS


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_answer_is_the_librarys(client, algorithm):
    settings = {"query": "coral", "algorithm": algorithm, "language": "en", "fields": ["snippet"]}
    settings["options"] = {"n_clusters": 3}
    response = client.post("/v1/cluster", json={"documents": themed(), **settings})
    assert response.json() == subtopic.cluster(themed(), **settings).to_dict()
    assert re.fullmatch(r"cluster;dur=[\d.]+", response.headers["server-timing"])


def test_csv_comes_on_request(client):
    body = {"documents": ["=1+1", *about("solar panel", "red wine")]}
    rows = list(
        csv.DictReader(io.StringIO(client.post("/v1/cluster?format=csv", json=body).content.decode("utf-8-sig")))
    )
    assert (rows[0]["text"], rows[1]["topic"], len(rows)) == ("'=1+1", "solar panel", 13)


def test_the_explorer_comes_as_a_download(client):
    response = client.post("/v1/cluster?format=html", json={"documents": about("solar panel", "red wine")})
    assert response.headers["content-disposition"] == 'attachment; filename="topics.html"'
    assert "solar panel" in response.text


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("", "broken JSON"),
        ("[]", "must be an object"),
        ("{}", "documents is missing"),
        ('{"documents": "a"}', "documents should be a valid list"),
        ('{"documents": [1]}', "document 0 is of type int"),
        ('{"documents": [], "querry": "a"}', "did you mean 'query'?"),
        ('{"documents": [], "algorithm": "lingoo"}', "did you mean 'lingo'?"),
        ('{"documents": [], "options": {"n_clusters": 0}}', "n_clusters must be"),
        ('{"documents": [], "options": {"n_clusters": NaN}}', "n_clusters must be"),
        ('{"documents": [], "options": {"stop_words": ["re:("]}}', "not valid RE2"),
        ('{"documents": [], "options": {"encoder": "static"}}', "only the server's operator"),
        ('{"documents": ["a"], "fields": ["\\ud800\\n"]}', "matches nothing"),
        (b'{"documents": ["\xff"]}', "not UTF-8"),
    ],
)
def test_bad_input_gets_its_cause_in_one_line(client, body, cause):
    response = client.post("/v1/cluster", content=body)
    assert response.status_code == 400
    assert cause in response.json()["error"]
    assert "\n" not in response.json()["error"]


def test_other_errors_have_the_same_shape(client):
    responses = [client.get("/nothing"), client.get("/v1/cluster"), client.post("/v1/cluster?format=pdf")]
    assert [(each.status_code, list(each.json())) for each in responses] == [(n, ["error"]) for n in (404, 405, 400)]


def test_a_catastrophic_expression_is_harmless(client):
    documents = [f"{'a' * 60}b {text}" for text in about("solar panel", "red wine")]
    options = {"stop_words": ["re:^(a+)+$"], "banned_labels": ["re:^(a|aa)+$", "re:wine"]}
    answer = client.post("/v1/cluster", json={"documents": documents, "options": options}).json()
    labels = " ".join(label for topic in answer["clusters"] for label in topic["labels"])
    assert "solar panel" in labels
    assert "wine" not in labels


def test_a_search_answers_with_its_hits(client):
    answer = client.post("/v1/search", json={"source": "shop", "query": "coral reef", "limit": 5}).json()
    assert len(answer["documents"]) == 5
    assert all(document in themed() and "coral" in document["title"] for document in answer["documents"])
    assert answer["layout"] == {"fields": ["title", "snippet"], "title": "title", "link": None}
    assert (answer["query"], answer["warnings"]) == ("coral reef", [])


def test_a_request_picks_a_source_but_cannot_name_one(server, tmp_path):
    (file := tmp_path / "mine.json").write_text(json.dumps(themed()))
    assert server.client.get("/v1/sources").json() == {"sources": [{"name": "shop"}]}
    for source in (str(file), f"solr:{server.url}"):
        response = server.client.post("/v1/search", json={"source": source, "query": "coral"})
        assert (response.status_code, response.json()["error"][:14]) == (400, "unknown source")
    assert server.client.post("/v1/upload", params={"filename": str(file)}).json()["documents"] == []


def _workbook():
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for row in [("title", "snippet"), *(tuple(document.values()) for document in themed())]:
        book.active.append(row)
    book.save(stream)
    return stream.getvalue()


@pytest.mark.parametrize("content", [_workbook(), gzip.compress(json.dumps(themed()).encode())], ids=["xlsx", "gz"])
def test_an_upload_takes_its_settings_from_the_url(client, content):
    settings = {"algorithm": "stc", "fields": ["snippet", "title"], "query": "tax"}
    answer = client.post("/v1/upload", params=settings | {"options": '{"n_clusters": 2}'}, content=content).json()
    assert answer["documents"] == themed()
    assert answer["clusters"] == subtopic.cluster(themed(), n_clusters=2, **settings).to_dict()["clusters"]


@pytest.mark.parametrize("format", ["csv", "html"])
def test_a_file_in_answer_says_what_was_skipped(client, format):
    parameters, rows = {"format": format, "filename": "é.csv"}, "id,text\n1,Late buses\n"
    skipping = client.post("/v1/upload", params=parameters, content="Report\n" + rows)
    assert json.loads(skipping.headers["subtopic-warnings"]) == "é.csv: skipped what is above row 2, from 'Report'"
    assert "subtopic-warnings" not in client.post("/v1/upload", params=parameters, content=rows).headers


def test_a_form_is_not_taken_for_a_file(client):
    response = client.post("/v1/upload", files={"file": ("hits.json", json.dumps(themed()))})
    assert response.status_code == 400
    assert "not in a form" in response.json()["error"]


@pytest.mark.parametrize("path", ["/v1/upload?algoritm=stc", "/v1/cluster?query=coral", "/v1/search?limit=5"])
def test_a_setting_in_the_url_is_never_passed_over(client, path):
    response, name = client.post(path, json={"documents": []}), re.search(r"(\w+)=", path)[1]
    assert (response.status_code, response.json()) == (400, {"error": f"the query parameter {name} is unknown here"})


def test_records_come_back_as_strict_json(client):
    response = client.post("/v1/upload", content='[{"title": "a \\ud800", "n": [NaN, -Infinity, 1e999]}]')
    answer = json.loads(response.content.decode(), parse_constant=pytest.fail)
    assert answer["documents"] == [{"title": "a \ud800", "n": [None] * 3}]


def test_the_operators_options_are_the_defaults(client):
    listed = client.get("/v1/algorithms").json()
    options = {each["name"]: each["schema"]["properties"] for each in listed["algorithms"]}
    assert (listed["default"], list(options)) == ("semantic", list(ALGORITHMS))
    assert options["lingo"]["banned_labels"]["default"] == ["glob:*forbidden*"]
    assert "encoder" not in options["semantic"]
    body = {"documents": about("forbidden", "red wine"), "algorithm": "lingo"}
    assert "forbidden" not in client.post("/v1/cluster", json=body).text
    assert "forbidden" in client.post("/v1/cluster", json=body | {"options": {"banned_labels": []}}).text


def test_metrics_count_requests_by_route(server):
    name = 'requests_total{route="/v1/sources",status="200"}'
    server.client.get("/v1/sources")
    before = server.metric(name)
    server.client.get("/v1/sources")
    assert server.metric(name) == before + 1
    assert server.metric("workers") == server.client.get("/healthz").json()["workers"] == 1


def test_only_a_large_answer_is_compressed_and_only_on_request(client):
    body = json.dumps(themed(each=40))
    packed = client.post("/v1/upload", content=body)
    plain = client.post("/v1/upload", content=body, headers={"Accept-Encoding": "identity"})
    assert (packed.headers["content-encoding"], packed.content) == ("gzip", plain.content)
    assert packed.num_bytes_downloaded < len(plain.content) / 3
    assert "content-encoding" not in {*plain.headers, *client.get("/healthz").headers}
