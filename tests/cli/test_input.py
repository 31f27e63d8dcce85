"""Every command that reads files can be told how."""

import io
import json
import sys

import pytest
from reading import SAID


@pytest.fixture
def run(command, tmp_path):
    (tmp_path / "a.csv").write_text("\n".join(["text", *SAID]))
    rows = [f"{text} Größe,{'ab'[n % 2]}" for n, text in enumerate(SAID)]
    (tmp_path / "dos.csv").write_text("\n".join(["title,year", "Spring,2024", "text,topics", *rows]), "cp850")
    command("cluster a.csv --save saved.topics")
    return command


@pytest.mark.parametrize("start", ["cluster {}", "assign saved.topics {}", "search {} größe", "evaluate {}"])
def test_the_header_row_and_the_encoding_are_used_and_the_encoding_is_named(run, start):
    status, _, err = run(start.format("dos.csv") + " --header-row 3 --encoding cp850")
    assert (status, err) == (0, "subtopic: read 6 documents (text: text; encoding: cp850)\n")


@pytest.mark.parametrize("start", ["cluster", "assign saved.topics"])
def test_several_files_are_read_as_one(run, tmp_path, start):
    (tmp_path / "b.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in SAID[:2]))
    _, out, err = run(f"{start} a.csv b.jsonl --format csv")
    assert "read 8 documents" in err
    assert (out.count(",a.csv,"), out.count(",b.jsonl,")) == (6, 2)
    assert "would overwrite the input" in run(f"{start} b.jsonl a.csv -o a.csv")[2]


@pytest.mark.parametrize(("flag", "count"), [("--header", 6), ("--no-header", 7)])
def test_standard_input_takes_the_header_options(run, monkeypatch, flag, count):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\n".join(["Said", *SAID]).encode())))
    assert f"read {count} documents" in run(f"cluster - {flag}")[2]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("cluster a.csv -", "not both"),
        ("cluster a.csv --no-header --header-row 2", "not both"),
        ("cluster a.csv --header-row 20", "row 20"),
        ("cluster a.csv --encoding klingon", "unknown encoding"),
        ("assign saved.topics a.csv --stream --no-header", "--stream"),
    ],
)
def test_options_that_cannot_be_followed_are_refused(run, line, cause):
    status, _, err = run(line)
    assert (status, cause in err) == (2, True)
