import csv
import json
from pathlib import Path

import pytest
from corpora import themed

import subtopic
from subtopic.batch import placements
from subtopic.engine.model import model

NEW = [
    {"id": "a", "title": "A quiet grinder for an espresso machine"},
    {"id": "b", "title": "Bent pedal on my mountain bike"},
    {"id": "c", "title": "Help", "snippet": "My accountant missed the tax return deadline"},
    {"id": "d", "title": ""},
]


@pytest.fixture
def saved(command):
    Path("old.json").write_text(json.dumps(themed()))
    Path("new.jsonl").write_text("\n".join(map(json.dumps, NEW)))
    assert command("cluster old.json --save topics.npz -o old.csv")[0] == 0
    return subtopic.load("topics.npz")


def test_saved_topics_take_new_documents(command, saved):
    status, out, _ = command("assign topics.npz new.jsonl --format json")
    assert (status, json.loads(out)) == (0, subtopic.cluster(themed()).assign(NEW).to_dict())
    command("assign topics.npz new.jsonl -o new.csv")
    rows = csv.DictReader(Path("new.csv").read_text("utf-8-sig").splitlines())
    assert [row["topic"].lower() for row in rows] == ["espresso machine", "mountain bike", "tax return", ""]


def test_workers_give_what_one_process_does(command, saved, monkeypatch):
    monkeypatch.setattr(model, "BLOCK", 2)
    documents = NEW + themed()[::5] + NEW[:1]
    Path("new.json").write_text(json.dumps(documents))
    status, out, _ = command("assign topics.npz new.json --format json --jobs 2")
    assert (status, json.loads(out)) == (0, saved.assign(documents).to_dict())


def test_a_stream_gets_a_line_for_each_document(command, saved, monkeypatch):
    monkeypatch.setattr(placements, "PART_LINES", 2)  # The first part has no snippet, and the last no title.
    with Path("new.jsonl").open("a") as file:
        file.write('\n{"id": "e", oops\n7\n"The lagoon has a coral reef"')
    status, _, err = command("assign topics.npz new.jsonl --stream -j 1 -o out.jsonl")
    records = list(map(json.loads, Path("out.jsonl").read_text().splitlines()))
    assert [record["id"] for record in records] == ["a", "b", "c", "d", "e", None, 7]
    for position in range(4):
        assert {topic["label"]: topic["membership"] for topic in records[position]["topics"]} == {
            topic.label: pytest.approx(topic.memberships[topic.documents.index(position)], abs=2e-4)
            for topic in saved.assign(NEW).clusters
            if position in topic.documents
        }
    assert [record["line"] for record in records[4:6]] == [5, 6]
    assert records[6]["topics"][0]["label"].lower() == "coral reef"
    assert status == 2
    assert "2 of 7 lines failed; first, line 5: broken JSON" in err


@pytest.mark.parametrize(
    ("document", "asked", "fields"),
    [
        ({"title": "a b", "body": "c"}, None, ("title", "snippet", "body")),
        ({"title": "a b", "snippet": "", "body": "c"}, None, ("title", "snippet")),
        ({"headline": "a b", "body": "c"}, None, ("headline", "body")),
        ({"title": "a b", "body": "c"}, ["body"], ("body",)),
    ],
)
def test_a_streams_fields_are_the_saved_ones_where_it_has_them(document, asked, fields):
    first = [(1, b"broken"), (2, json.dumps(document).encode())]
    assert placements.settled_fields(first, ("title", "snippet"), asked) == fields


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("assign missing.npz new.jsonl", "cannot read missing.npz"),
        ("assign old.json new.jsonl", "subtopic: old.json is not a saved result"),
        ("assign topics.npz new.jsonl --fields body", "'body' matches nothing"),
        ("assign topics.npz new.jsonl --fields body --stream", "'body' matches nothing"),
        ("assign topics.npz new.jsonl --stream --format csv", "takes no --format"),
        ("assign topics.npz new.jsonl --stream -o new.csv", "writes JSON Lines"),
        ("assign topics.npz new.jsonl --stream -o topics.npz", "would overwrite the input"),
        ("assign topics.npz new.jsonl --format json -o topics.npz", "would overwrite the input"),
        ("cluster old.json --save old.json", "--save old.json would overwrite the input"),
        ("cluster old.json --save same.json -o ./same.json", "a file of its own"),
        ("cluster old.json --save nowhere/topics.npz", "folder doesn't exist"),
    ],
)
def test_a_bad_command_is_one_line_and_touches_nothing(command, saved, line, cause):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    status, out, err = command(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
