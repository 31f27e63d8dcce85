"""Diverse top results and stored vectors over HTTP."""

import csv
import json

import pytest
from corpora import HALVES, embedded, themed
from serving import serving

import subtopic


def members(response):
    return sorted(sorted(topic["documents"]) for topic in response.json()["clusters"])


def test_every_route_diversifies(client):
    chosen = list(subtopic.cluster(themed()).diversify(4))
    assert client.post("/v1/cluster", json={"documents": themed(), "diversify": 4}).json()["diversified"] == chosen
    assert client.post("/v1/upload?diversify=4", json=themed()).json()["diversified"] == chosen
    table = client.post("/v1/upload?diversify=4&format=csv", json=themed()).text
    assert [row[0] for row in csv.reader(table.splitlines()[1:])] == [themed()[each]["title"] for each in chosen]
    found = client.post("/v1/search", json={"source": "shop", "query": "reef wine", "diversify": 2}).json()
    assert found["diversified"] == list(subtopic.cluster(found["documents"], query="reef wine").diversify(2))
    assert "diversified" not in client.post("/v1/cluster", json={"documents": themed()}).json()


def test_vectors_come_in_a_field_or_in_a_list(client):
    texts, vectors = zip(*(each.values() for each in embedded()), strict=True)
    assert members(client.post("/v1/cluster", json={"documents": texts})) != HALVES
    assert members(client.post("/v1/cluster", json={"documents": texts, "vectors": vectors})) == HALVES
    assert members(client.post("/v1/cluster", json={"documents": embedded(), "vectors": "embedding"})) == HALVES
    assert members(client.post("/v1/upload?vectors=embedding", json=embedded())) == HALVES


@pytest.mark.parametrize(
    ("url", "settings", "status", "cause"),
    [
        ("", {"diversify": 0}, 400, "diversify should be greater"),
        ("?format=xlsx", {"diversify": 2}, 400, "diversify needs the format"),
        ("?format=csv", {"diversify": 2, "summary": {}}, 400, "without a summary"),
        ("", {"vectors": [[1, 0]]}, 400, "each of the 2 documents, not 1"),
        ("", {"vectors": [[1, 0], [1]]}, 400, "row 1 of vectors has 1 numbers"),
        ("", {"vectors": [[1, 0], [1, None]]}, 400, "row 1 of vectors holds NaN"),
        ("", {"vectors": [[1] * 20_000, [1]]}, 413, "limit of 16,384 numbers"),
        ("", {"vectors": "embedding"}, 400, "no document has the field 'embedding'"),
    ],
)
def test_a_mistake_is_named(client, url, settings, status, cause):
    response = client.post(f"/v1/cluster{url}", json={"documents": ["red wine", "green tea"], **settings})
    assert response.status_code == status
    assert cause in response.json()["error"]


def test_an_upload_can_be_told_its_encoding_and_header(client):
    def read(**parameters):
        return client.post("/v1/upload", params=parameters, content="text\nGröße".encode("cp850")).json()["documents"]

    assert read(encoding="cp850", header_row=1, filename="a.csv") == [{"text": "Größe"}]
    assert len(read(encoding="cp850", header=False, filename="a.csv")) == 2


@pytest.mark.slow
def test_a_sources_vectors_are_used_but_not_shown(tmp_path):
    (file := tmp_path / "a.json").write_text(
        json.dumps([each | {"text": f"tea {each['text']}"} for each in embedded()])
    )
    (tmp_path / "a.toml").write_text(f'[sources.a]\nsource = {json.dumps(str(file))}\nvectors = "embedding"')
    with serving("--config", tmp_path / "a.toml", "--workers", "1") as server:
        response = server.client.post("/v1/search", json={"source": "a", "query": "tea"})
    assert (members(response), "embedding" in response.text) == (HALVES, False)
