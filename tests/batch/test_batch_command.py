import gzip
import json
from pathlib import Path

import pytest
from corpora import themed

import subtopic
from subtopic.batch.tasks import ClusterLines

DOCUMENTS = themed()
TASK = {"id": "t", "query": "coral reef", "language": "en", "documents": DOCUMENTS}


def answer(content, **settings):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return json.loads(ClusterLines(subtopic.Semantic(), **settings).run([(7, content)]).output)


def test_each_line_gets_what_python_gives_or_an_error_record(command):
    lines = [json.dumps(TASK), "", '{"id": "cut", "documents": ["a', json.dumps({"documents": DOCUMENTS[:16]})]
    Path("in.jsonl.gz").write_bytes(gzip.compress("\n".join(lines).encode()))
    status, out, err = command("batch in.jsonl.gz -o out.jsonl -a lingo -n 3 --fields title --order rank")
    settings = {"algorithm": "lingo", "n_clusters": 3, "fields": ["title"], "order": "rank"}
    cause = "broken JSON at column 29: unterminated string"
    assert list(map(json.loads, Path("out.jsonl").read_text().splitlines())) == [
        {"id": "t", **subtopic.cluster(DOCUMENTS, query="coral reef", language="en", **settings).to_dict()},
        {"id": "cut", "line": 3, "error": cause},
        {"id": 4, **subtopic.cluster(DOCUMENTS[:16], **settings).to_dict()},
    ]
    assert (status, out, err) == (2, "", f"subtopic: 1 of 3 lines failed; line 3: {cause}\n")


def test_the_command_line_overrides_a_lines_query_and_language(command):
    Path("in.jsonl").write_text(json.dumps(TASK | {"language": "klingon"}))
    status, out, err = command("batch in.jsonl -q bike --language de")
    assert (status, err, json.loads(out)["query"], json.loads(out)["language"]) == (0, "", "bike", "de")


def test_the_answer_key_changes_nothing():
    keyed = [each | {"topics": [f"secret class {number % 2}"]} for number, each in enumerate(DOCUMENTS)]
    assert answer(TASK | {"documents": keyed, "topics": {"1": "secret class"}}) == answer(TASK)


@pytest.mark.parametrize(
    ("content", "identifier", "cause"),
    [
        (b'{"id": 12, "documents": ["caf\xe9"]}', 12, "is not UTF-8"),
        (b'{"documents": [{"id": "inner"}, oops], "id": "last"}', "last", "broken JSON"),
        (b'{"query": "[", "id": "second", oops', "second", "broken JSON"),
        (b'{"documents": [{"id": "inner", "title": "cut', None, "broken JSON"),
        (b'{"id": "deep", "documents": ' + b"[" * 5000, "deep", "nested past the limit"),
        (TASK | {"language": "klingon"}, "t", "language 'klingon'"),
        (TASK | {"language": 5}, "t", "language"),
        (TASK | {"query": ["a"]}, "t", "the query must be text"),
        (TASK | {"documents": [1]}, "t", "document 0 is of type int"),
        (TASK | {"documents": ["x" * 10_000_001]}, "t", "past the limit of 10 MB"),
        ({"id": "t", "title": "a"}, "t", 'a list of "documents"'),
        ([], 7, 'a list of "documents"'),
    ],
    ids=range(12),
)
def test_a_bad_line_is_named(content, identifier, cause):
    record = answer(content)
    assert (record["id"], record["line"]) == (identifier, 7)
    assert cause in record["error"]
    assert "unexpected" not in record["error"]


@pytest.mark.parametrize(("given", "shown"), [(b"0", 0), (b'["a", 1]', ["a", 1]), (b"1e999", 7), (b"[NaN]", 7)])
def test_an_id_is_kept_if_json_can_hold_it(given, shown):
    assert answer(b'{"id": %s, "documents": []}' % given)["id"] == shown


def test_empty_input_is_warned_of(command):
    Path("in.jsonl").write_text("\n")
    assert command("batch in.jsonl") == (0, "", "subtopic: warning: in.jsonl is empty\n")


def test_a_changed_model_folder_is_another_job(tmp_path):
    job = ClusterLines(subtopic.Semantic(encoder=str(tmp_path)))
    (tmp_path / "model").write_text("one")
    before = job.identity()
    (tmp_path / "model").write_text("another")
    assert job.identity() != before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("missing.jsonl -o out.jsonl", "cannot read missing.jsonl"),
        ("cut.gz -o out.jsonl", "damaged or cut short"),
        ("in.jsonl -o out.jsonl --language klingon", "language 'klingon'"),
        ("in.jsonl -o out.jsonl --set colour=red", "unknown semantic option"),
        ("in.jsonl -o out.jsonl --set banned_labels=re:(", "("),
        ("in.jsonl -o in.jsonl", "would overwrite the input"),
        ("in.jsonl -o out.csv", "writes JSON Lines"),
        ("in.jsonl -o out.HTML.gz", "writes JSON Lines"),
        ("in.jsonl -o .", "cannot write"),
        ("in.jsonl -j 0", "--jobs"),
        ("in.jsonl -j 2 --scheduler tcp://127.0.0.1:1", "not both"),
    ],
)
def test_a_bad_command_is_one_line_and_touches_nothing(command, arguments, cause):
    files = {
        "in.jsonl": json.dumps(TASK).encode(),
        "out.jsonl": b"old",
    }
    files["cut.gz"] = gzip.compress(files["in.jsonl"], mtime=0)[:-30]
    for name, content in files.items():
        Path(name).write_bytes(content)
    status, out, err = command(f"batch {arguments}")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == files
