import gzip
import io
import json
import os
import subprocess
import sys

import pytest

import subtopic
from subtopic.base.options import ALGORITHMS
from subtopic.base.package import EXAMPLE

PROGRAM = [sys.executable, "-m", "subtopic"]


@pytest.fixture
def run(command, tmp_path):
    (tmp_path / "in.json").write_bytes(EXAMPLE.read_bytes())
    return command


def test_the_example_prints_its_topics_and_the_fields_read(run):
    status, out, err = run("cluster --example")
    assert (status, err) == (0, "subtopic: read 61 documents (title: title; text: snippet; link: url)\n")
    assert "Freddie Mercury" in out
    assert "\x1b" not in out


def test_options_mean_what_they_do_in_python(run):
    _, out, _ = run(
        "cluster in.json -q planet -a lingo -n 4 --assign-all --set stop_words=queen --language en "
        "--fields snippet --order rank --format json"
    )
    algorithm = subtopic.Lingo(n_clusters=4, assign_all=True, stop_words=("queen",))
    expected = subtopic.cluster(
        subtopic.read(EXAMPLE), query="planet", algorithm=algorithm, language="en", fields=["snippet"], order="rank"
    )
    assert json.loads(out) == expected.to_dict()


def test_standard_input_is_read(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(EXAMPLE.read_bytes())))
    assert run("cluster -") == run("cluster in.json")


@pytest.mark.parametrize(("name", "start"), [("out.CSV", "\ufefftitle,"), ("out.json", '{"format": 1')])
def test_the_format_follows_the_extension(run, tmp_path, name, start):
    assert run(f"cluster in.json -o {name}")[:2] == (0, "")
    assert (tmp_path / name).read_text(encoding="utf-8").startswith(start)
    assert run(f"cluster in.json -o {name}.gz")[:2] == (0, "")
    assert gzip.decompress((tmp_path / f"{name}.gz").read_bytes()) == (tmp_path / name).read_bytes()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("clustre", "did you mean 'cluster'"),
        ("cluster missing.csv", "missing.csv: no such file"),
        ("cluster in.json --colour", "--colour"),
        ("cluster in.json -n many", "--n-clusters"),
        ("cluster in.json -n 0", "from 1 to 1000"),
        ("cluster in.json -a lingoo", "did you mean 'lingo'"),
        ("cluster in.json --set size=3", "'size'"),
        ("cluster in.json --language klingon", "klingon"),
        ("cluster in.json --fields title,body", "'body' matches nothing"),
        ("cluster in.json --by year", "'year' matches nothing"),
        ("cluster in.json --format yaml", "yaml"),
        ("cluster in.json -o out.docx", ".docx"),
        ("cluster in.json --mean title", "has no numbers"),
        ("cluster in.json --date title", "has no dates"),
        ("cluster in.json --every month", "needs a date column"),
        ("cluster in.json -o nowhere/out.csv", "folder doesn't exist"),
        ("cluster in.json -o ./in.json", "overwrite the input"),
        ("cluster . -o in.json", "overwrite the input"),
        ("cluster \x1b[2Jx", "[2jx"),
    ],
)
def test_bad_input_is_one_line_and_status_2(run, tmp_path, line, cause):
    status, out, err = run(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err.lower()
    assert err.rstrip().isprintable()
    assert (tmp_path / "in.json").read_bytes() == EXAMPLE.read_bytes()


def test_ctrl_c_while_writing_keeps_the_old_file(run, tmp_path, monkeypatch):
    def interrupted(result, stream, view):
        stream.write(b"half")
        raise KeyboardInterrupt

    monkeypatch.setattr("subtopic.writers.csv_file.write", interrupted)
    (tmp_path / "out.csv").write_text("old")
    assert run("cluster in.json -o out.csv")[0] == 130
    assert {path.name for path in tmp_path.iterdir()} == {"in.json", "out.csv"}
    assert (tmp_path / "out.csv").read_text() == "old"


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    ended = subprocess.run([*PROGRAM, "cluster", "--example"], stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert (ended.returncode, ended.stderr.count("\n")) == (1, 1)


def test_help_imports_nothing_heavy():
    ended = subprocess.run([sys.executable, "-X", "importtime", *PROGRAM[1:], "--help"], capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in ended.stderr.splitlines()}
    assert "cluster" in ended.stdout
    assert "typer" in imported
    assert not imported & {"numpy", "rich", "httpx", "fastapi", "chardet"}


def test_every_option_of_every_algorithm_is_listed(run):
    for name, algorithm in ALGORITHMS.items():
        out = run(f"algorithms {name}")[1]
        assert all(f"  {option}=" in out for option in algorithm.options())


def test_it_says_what_was_set_aside_unless_told_to_keep_it(run, tmp_path):
    lines = ["@acme_help late parcel", "@acme_help lost parcel", "don't know"]
    (tmp_path / "tweets.txt").write_text("\n".join(lines))
    _, _, err = run("cluster tweets.txt")
    assert "set aside @handles (2)" in err
    assert "left out 1 non-answer" in err
    assert run("cluster tweets.txt --keep-wrapping")[2] == "subtopic: read 3 documents (text: text)\n"


def test_passages_are_what_they_are_in_python(run):
    _, out, _ = run("cluster in.json --passages --format json")
    assert json.loads(out) == subtopic.cluster(subtopic.read(EXAMPLE), passages=True).to_dict()
