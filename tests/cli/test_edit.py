import json
from pathlib import Path

import pytest
from corpora import about

import subtopic

TEXTS = about("solar panel", "violin lesson", "passport renewal")


@pytest.fixture
def saved(command):
    Path("texts.txt").write_text("\n".join(TEXTS))
    assert command("cluster texts.txt --save topics")[0] == 0
    return subtopic.load("topics")


@pytest.mark.parametrize(
    ("words", "edit"),
    [
        (["rename", "solar panel", "Energy"], lambda result: result.rename("solar panel", "Energy")),
        (
            ["merge", "solar panel", "violin lesson", "--label", "Both"],
            lambda result: result.merge(["solar panel", "violin lesson"], "Both"),
        ),
        (["move", "solar panel", "6", "7"], lambda result: result.move([6, 7], "solar panel")),
        (["move", "-", "--containing", "VIOLIN"], lambda result: result.move(range(6, 12), None)),
        (["remove", "solar panel"], lambda result: result.remove("solar panel")),
    ],
)
def test_an_edit_is_that_of_python_and_may_be_saved_in_place(command, saved, words, edit):
    status, output, _ = command("edit topics --save topics --format json", *words)
    assert (status, json.loads(output)) == (0, edit(saved).to_dict())
    assert subtopic.load("topics") == edit(saved) != saved


def test_a_split_undoes_a_merge(command, saved):
    command("edit topics --save topics merge --label Both", "solar panel", "violin lesson")
    command("edit topics --save topics split Both 2")
    assert {topic.label: set(topic.documents) for topic in subtopic.load("topics").clusters} == {
        topic.label: set(topic.documents) for topic in saved.clusters
    }


def test_an_edit_that_is_not_saved_says_so(command, saved):
    assert "the edit isn't kept" in command("edit topics remove", "solar panel")[2]
    assert subtopic.load("topics") == saved


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("edit topics renam a b", "did you mean 'rename'?"),
        ("edit topics rename solar panel Energy", "write it as: rename TOPIC LABEL"),
        ("edit topics remove solar", "did you mean 'solar panel'?"),
        ("edit topics move - --containing zebra", "no document contains 'zebra'"),
        ("edit topics -o topics", "would overwrite the input"),
        ("cluster texts.txt --categories missing.txt", "cannot read missing.txt"),
        ("cluster --example --categories texts.txt -o texts.txt", "would overwrite the input"),
        ("assign topics texts.txt --discover --stream", "doesn't go with --stream"),
    ],
)
def test_a_slip_names_its_cause(command, saved, line, message):
    status, output, messages = command(line)
    assert (status, output) == (2, "")
    assert message in messages


def test_topics_are_written_edited_and_passed_back(command, saved):
    command("edit topics -o mine.categories")
    outline = Path("mine.categories")
    outline.write_text(outline.read_text().replace("\nsolar panel\n", "\nEnergy\n") + "Dentist\n")
    found = json.loads(command("cluster texts.txt --categories mine.categories --format json")[1])["clusters"]
    assert {topic["labels"][0]: min(topic["documents"], default=None) for topic in found} == {
        "Energy": 0,
        "violin lesson": 6,
        "passport renewal": 12,
        "Dentist": None,
    }
    Path("tasks.jsonl").write_text(json.dumps({"documents": TEXTS}))
    assert json.loads(command("batch tasks.jsonl --jobs 1 --categories mine.categories")[1])["clusters"] == found


@pytest.mark.parametrize(
    ("options", "marks"),
    [
        ("--format text", ["1 new topic; 1 old topic grew or shrank", "■  new", "share grew, was 6"]),
        ("--format md", ["**harbour crane**: 6 documents (13%), new", ", share grew, was 6"]),
        ("--format csv --summary", [",previous count,change", ",6,grew", ",,new"]),
        ("--format json", ['"new": true', '"previous": 6, "change": "grew"']),
    ],
)
def test_each_format_says_what_is_new_and_what_grew(command, saved, options, marks):
    later = [
        *about("solar panel", each=36),
        *about("violin lesson", "passport renewal", each=2),
        *about("harbour crane"),
    ]
    Path("later.txt").write_text("\n".join(later))
    output = command(f"assign topics later.txt --discover {options}")[1]
    assert [mark for mark in marks if mark not in output] == []
