import base64
import io
import json

import numpy as np
import pytest
from corpora import about

import subtopic

TEXTS = about("solar panel", "violin lesson", "passport renewal")


@pytest.fixture
def first(client):
    return client.post("/v1/cluster", json={"documents": TEXTS, "save": True}).json()


def label_at(answer, position):
    return next(topic["labels"][0] for topic in answer["clusters"] if position in topic["documents"])


def with_header(saved, **changes):
    arrays, stream = dict(np.load(io.BytesIO(base64.b64decode(saved)))), io.BytesIO()
    header = json.dumps(json.loads(arrays["header"].tobytes()) | changes)
    np.savez_compressed(stream, **arrays | {"header": np.frombuffer(header.encode(), np.uint8)})
    return base64.b64encode(stream.getvalue()).decode()


def test_edits_give_what_python_gives_and_last_through_assigning(client, first, tmp_path):
    solar, violin, passport = (label_at(first, position) for position in (0, 6, 12))
    edits = [
        {"action": "merge", "topics": [solar, [violin]], "label": "Both"},
        {"action": "split", "topic": "Both"},
        {"action": "rename", "topic": passport, "label": "Travel"},
        {"action": "move", "positions": [0], "topic": "Travel"},
        {"action": "remove", "topic": violin},
    ]
    answer = client.post("/v1/edit", json={"saved": first["saved"], "edits": edits}).json()
    expected = subtopic.cluster(TEXTS).merge([solar, violin], "Both").split("Both").rename(passport, "Travel")
    expected = expected.move([0], "Travel").remove(violin)
    saved = answer.pop("saved")
    assert answer == expected.to_dict()
    (tmp_path / "topics").write_bytes(base64.b64decode(saved))
    assert subtopic.load(tmp_path / "topics") == expected
    later = client.post("/v1/assign", json={"saved": saved, "documents": ["My passport renewal"]}).json()
    assert label_at(later, 0) == "Travel"
    assert "saved" not in later


def test_the_documents_bring_their_other_columns_back(client):
    records = [{"text": text, "shop": "AB"[number % 2]} for number, text in enumerate(TEXTS)]
    first = client.post("/v1/cluster", json={"documents": records, "save": True}).json()
    request = {"saved": first["saved"], "edits": [{"action": "rename", "topic": label_at(first, 0), "label": "Mine"}]}
    table = client.post("/v1/edit?format=csv", json=request | {"documents": records}).text
    assert ",A,Mine," in table.splitlines()[1]
    refused = client.post("/v1/edit", json=request | {"documents": records[::-1]})
    assert "not the documents that the saved topics hold" in refused.json()["error"]


@pytest.mark.parametrize(
    ("change", "status", "message"),
    [
        (lambda saved: {"saved": "not base 64!"}, 400, "not base64"),
        (lambda saved: {"saved": saved[:400]}, 400, "is not a saved result, or is damaged"),
        (lambda saved: {"saved": with_header(saved, encoder="some/folder")}, 400, "that this server doesn't offer"),
        (lambda saved: {"edits": [{"action": "remove"}]}, 400, "remove needs topic"),
        (lambda saved: {"edits": [{"action": "remove", "topic": "x", "n": 2}]}, 400, "remove takes no n"),
        (lambda saved: {"edits": [{"action": "remove", "topic": "x"}] * 2}, 400, "edit 1: no topic is called 'x'"),
    ],
)
def test_a_bad_request_names_its_cause(client, first, change, status, message):
    answer = client.post("/v1/edit", json={"saved": first["saved"], "edits": []} | change(first["saved"]))
    assert answer.status_code == status
    assert message in answer.json()["error"]


def test_a_file_has_no_place_for_saved_topics(client):
    answer = client.post("/v1/cluster?format=csv", json={"documents": TEXTS, "save": True})
    assert answer.json() == {"error": "save needs the format json"}


def test_categories_and_discovering_give_what_python_gives(client):
    given, later = {"Energy": ["solar panel"], "Dentist": []}, about("my solar panel", "harbour crane")
    first = client.post("/v1/cluster", json={"documents": TEXTS, "categories": given, "save": True}).json()
    saved, expected = first.pop("saved"), subtopic.cluster(TEXTS, categories=given)
    assert first == expected.to_dict()
    uploaded = client.post("/v1/upload", params={"categories": json.dumps(given)}, content="\n".join(TEXTS)).json()
    assert label_at(uploaded, 0) == "Energy"
    second = client.post("/v1/assign", json={"saved": saved, "documents": later, "discover": True}).json()
    assert second == expected.assign(later, discover=True).to_dict()
    assert [topic["labels"][0] for topic in second["clusters"] if topic.get("new")] == ["harbour crane"]
