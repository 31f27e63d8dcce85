import gzip
import json
import sys
from pathlib import Path

import pytest
from corpora import THEMES, themed

from subtopic.cli import main

LABELLED = [record | {"topics": [list(THEMES)[number // 8]]} for number, record in enumerate(themed())]


@pytest.fixture(autouse=True)
def tasks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = [json.dumps({"documents": LABELLED[:size], "outliers": ["mountain bike"]}) for size in (19, 24, 32)]
    Path("tasks.jsonl").write_text("\n\n".join(lines))


@pytest.fixture
def run(capsys):
    def run(line, *words):
        with pytest.raises(SystemExit) as ended:
            main([*line.split(), *words])
        return (ended.value.code, *capsys.readouterr())

    return run


def test_the_table_compares_algorithms_and_their_settings(run):
    status, out, err = run("evaluate tasks.jsonl --density -a stc -a", "stc n_clusters=1")
    rows = [line.split() for line in out.splitlines()]
    assert (status, err) == (0, "")
    assert rows[0] == ["Means", "over", "3", "tasks"]
    assert (rows[3][:2], rows[4][:3]) == (["1.", "stc"], ["2.", "stc", "n_clusters=1"])
    assert float(rows[3][-1]) > float(rows[4][-1]) == 1
    assert all(part in out for part in ("1 against 2", "Outlier topics detected", "Similarity density"))


def test_a_query_reaches_the_tasks_and_a_format_asks_for_scores(run):
    status, out, _ = run("evaluate tasks.jsonl -q coral --save-tasks saved.jsonl --format json")
    assert (status, len(json.loads(out)["runs"][0]["tasks"])) == (0, 3)
    assert {json.loads(line)["query"] for line in Path("saved.jsonl").read_text().splitlines()} == {"coral"}


def test_scores_are_gzipped_if_so_named(run):
    assert run("evaluate tasks.jsonl -a stc -o scores.json.gz")[0] == 0
    assert json.loads(gzip.decompress(Path("scores.json.gz").read_bytes()))["runs"][0]["name"] == "stc"


def test_a_saved_batch_scores_as_its_algorithm_does(run):
    assert run("batch tasks.jsonl -a lingo --set factorization=svd -o out.jsonl")[0] == 0
    assert run("evaluate tasks.jsonl -a lingo --set factorization=svd --run out.jsonl -o scores.json")[0] == 0
    direct, saved = json.loads(Path("scores.json").read_text())["runs"]
    assert saved == direct | {"name": "out.jsonl"}
    assert [task["id"] for task in saved["tasks"]] == ["1", "3", "5"]


def test_an_algorithms_own_setting_overrides_the_shared_one(run):
    _, out, _ = run("evaluate tasks.jsonl --format json --set n_clusters=2 -a kmeans -a", "kmeans n_clusters=1")
    assert [each["means"]["clusters"] for each in json.loads(out)["runs"]] == [2, 1]


def test_sets_drawn_from_a_csv_can_be_saved_and_scored_later(run):
    Path("in.csv").write_text("text,team\n" + "".join(f"{each['title']},{each['topics'][0]}\n" for each in LABELLED))
    mix = "evaluate in.csv --topic-field team --mix 2-3 --per-topic 6 --outliers 0,1 --outlier-sizes 50 --repeats 2"
    told = "subtopic: read 32 documents (text: text)\nsubtopic: saved 8 tasks\n"
    assert run(f"{mix} --save-tasks sets.jsonl.gz") == (0, "", told)
    assert run("evaluate sets.jsonl.gz -a stc")[:2] == run(f"{mix} -a stc")[:2]


@pytest.mark.parametrize(("name", "start"), [("c.png", b"\x89PNG"), ("c.svg", b"<?xml"), ("c.pdf", b"%PDF")])
def test_a_chart_follows_the_extension(run, name, start):
    assert run(f"evaluate tasks.jsonl -a stc -o {name}") == (0, "", "")
    assert Path(name).read_bytes().startswith(start)


def test_a_chart_without_the_extra_says_how_to_install_it(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    monkeypatch.delitem(sys.modules, "subtopic.evaluation.charts", raising=False)
    status, _, err = run("evaluate tasks.jsonl -o c.png")
    assert (status, 'pip install ".[charts]"' in err) == (2, True)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("missing.jsonl", "cannot read missing.jsonl"),
        ("tasks.jsonl -a lngo", "did you mean 'lingo'?"),
        ("tasks.jsonl -a 'stc", "a quotation isn't closed"),
        ("tasks.jsonl -a stc --set theta=3", "unknown stc option 'theta'"),
        ("tasks.jsonl --level -1", "level must be a whole number"),
        ("tasks.jsonl --run tasks.jsonl", 'has no "clusters"'),
        ("tasks.jsonl --format png", "a chart needs a file"),
        ("tasks.jsonl -o out.xlsx", "unknown format 'xlsx'"),
        ("tasks.jsonl --format json -o tasks.jsonl", "would overwrite the input"),
        ("tasks.jsonl --save-tasks tasks.jsonl", "would overwrite the input"),
        ("tasks.jsonl --save-tasks a.json -o a.json", "name the same file"),
        ("tasks.jsonl -a trc --theta 3", "--theta needs --density"),
        ("tasks.jsonl --seed 1", "--seed needs --mix"),
        ("tasks.jsonl --mix 8-2", "--mix takes whole numbers"),
        ("tasks.jsonl --topic-field team", "line 1: found no topics"),
    ],
)
def test_bad_input_gets_one_line_and_costs_no_file(run, line, message):
    before = {file: file.read_bytes() for file in Path().iterdir()}
    status, out, err = run(f"evaluate {line}")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
    assert {file: file.read_bytes() for file in Path().iterdir()} == before
