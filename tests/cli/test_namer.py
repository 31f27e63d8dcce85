import json

import pytest
from chat_model import named_after_drafts
from corpora import themed
from replay import Answer, serving


@pytest.fixture
def run(command, tmp_path):
    (tmp_path / "texts.json").write_text(json.dumps(themed()))
    (tmp_path / "tasks.jsonl").write_text(json.dumps({"documents": themed()}))
    return command


def test_names_and_summaries_are_shown_and_assigning_asks_for_nothing_more(run):
    with serving(named_after_drafts) as model:
        status, out, _ = run(f"cluster texts.json --save topics --namer-url {model.url} --namer-model m")
        assert (status, "All about" in out, "These texts discuss" in out) == (0, True, True)
        model.requests.clear()
        status, out, _ = run("assign topics texts.json --format csv")
        assert (status, "All about" in out, "These texts discuss" in out, model.requests) == (0, True, True, [])


def test_a_failing_model_costs_one_line_of_warning(run):
    with serving(lambda _: Answer(status=404)) as model:
        status, out, err = run(f"cluster texts.json --namer-url {model.url} --namer-model m")
    assert (status, out, err.count("topics not named")) == (0, run("cluster texts.json")[1], 1)


@pytest.mark.parametrize("flag", ["--namer-url http://localhost", "--namer-model m"])
def test_one_flag_alone_is_refused_before_anything_is_read(run, flag):
    assert run(f"cluster missing.json {flag}") == (2, "", "subtopic: --namer-url and --namer-model go together\n")


@pytest.mark.slow
def test_a_batch_is_named(run, tmp_path):
    with serving(named_after_drafts) as model:
        assert run(f"batch tasks.jsonl -o out.jsonl --jobs 1 --namer-url {model.url} --namer-model m")[0] == 0
    assert json.loads((tmp_path / "out.jsonl").read_text())["clusters"][0]["summary"].startswith("These texts")
