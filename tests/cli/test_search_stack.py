"""Diverse top results, digests and stored vectors on the command line."""

import csv
import json

import pytest
from corpora import themed

import subtopic
from subtopic.cli import main


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.json").write_text(json.dumps(themed()))

    def run(line):
        with pytest.raises(SystemExit) as ended:
            main(line.split())
        return (ended.value.code, *capsys.readouterr())

    return run


def test_diversify_gives_a_list_positions_or_rows(run):
    chosen = subtopic.cluster(themed()).diversify(4)
    titles = [themed()[position]["title"] for position in chosen]
    lines = run("cluster in.json --diversify 4")[1].splitlines()
    assert (len(lines), lines[0].lower()) == (4, " 1. grinder and espresso machine  [espresso machine]")
    assert [int(line[:2]) - 1 for line in lines] == list(chosen)
    assert json.loads(run("cluster in.json --diversify 4 --format json")[1])["diversified"] == list(chosen)
    rows = csv.reader(run("cluster in.json --diversify 4 --format csv")[1].splitlines()[1:])
    assert [row[0] for row in rows] == titles


def test_the_digest_is_a_format(run, tmp_path):
    result = subtopic.cluster(themed())
    assert run("cluster in.json --format md")[1] == result.to_markdown()
    run("cluster in.json -o out.md --budget 500")
    assert (tmp_path / "out.md").read_text("utf-8") == result.to_markdown(500)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--diversify 0", "'--diversify'"),
        ("--diversify 3 -o a.html", "--diversify needs one of the formats"),
        ("--diversify 3 --by title", "--diversify shows no summary"),
        ("--format md --by title", "the md format shows no summary"),
        ("--budget 500", "--budget is for the md format"),
    ],
)
def test_an_option_is_never_passed_over(run, options, message):
    status, _, err = run(f"cluster in.json {options}")
    assert (status, message in err) == (2, True)
