"""Diverse top results, digests and stored vectors on the command line."""

import csv
import json

import polars
import pytest
from corpora import HALVES, embedded, themed

import subtopic


@pytest.fixture
def run(command, tmp_path):
    (tmp_path / "in.json").write_text(json.dumps(themed()))
    return command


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
        ("--diversify 3 --questions", "neither goes with --questions"),
        ("--budget 500", "--budget is for the md format"),
    ],
)
def test_an_option_is_never_passed_over(run, options, message):
    status, _, err = run(f"cluster in.json {options}")
    assert (status, message in err) == (2, True)


@pytest.fixture
def with_vectors(tmp_path):
    records = [record | {"text": f"tea {record['text']}"} for record in embedded()]
    polars.DataFrame(records).write_parquet(tmp_path / "in.parquet")
    (tmp_path / "tasks.jsonl").write_text(json.dumps({"documents": records}))
    (tmp_path / "reply.json").write_text(json.dumps({"hits": {"hits": [{"_source": each} for each in records]}}))


def members(out):
    return sorted(sorted(topic["documents"]) for topic in json.loads(out)["clusters"])


@pytest.mark.usefixtures("with_vectors")
def test_every_command_takes_vectors_from_a_field(run):
    assert members(run("cluster in.parquet -q tea --format json")[1]) != HALVES
    commands = ("cluster in.parquet -q tea --save saved", "cluster reply.json -q tea", "search in.parquet tea")
    for command in (*commands, "assign saved reply.json"):
        assert members(run(f"{command} --vectors embedding --format json")[1]) == HALVES
    assert "no document has the field 'embeding'" in run("cluster in.parquet --vectors embeding")[2]
    assert "takes no" in run("assign saved tasks.jsonl --stream --vectors embedding")[2]


@pytest.mark.usefixtures("with_vectors")
def test_a_batch_takes_vectors_and_diversifies(run, tmp_path):
    run("batch tasks.jsonl -q tea --vectors embedding --diversify 2 -j 1 -o out.jsonl")
    out = (tmp_path / "out.jsonl").read_text()
    assert (members(out), [position % 2 for position in json.loads(out)["diversified"]]) == (HALVES, [0, 1])
