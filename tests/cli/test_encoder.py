import json

import pytest
from corpora import themed

from subtopic.cli import main
from subtopic.engine.meaning import encoders

GERMAN = [f"Der {thing} ist für die {n}. Woche nicht in dem Haus" for thing in ("Hund", "Wagen") for n in range(20)]


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "de.json").write_text(json.dumps(GERMAN))
    (tmp_path / "en.json").write_text(json.dumps([each | {"topics": each["snippet"][:9]} for each in themed()]))
    asked = set()
    monkeypatch.setattr(encoders, "_named", lambda name: asked.add(name) or (lambda texts: [[1, 0]] * len(texts)))

    def run(line):
        with pytest.raises(SystemExit) as ended:
            main(line.split())
        assert ended.value.code == 0
        return (*capsys.readouterr(), asked)

    return run


@pytest.mark.parametrize("command", ["cluster en.json", "search en.json reef", "evaluate en.json -a semantic -a stc"])
def test_the_flag_reaches_the_algorithm(run, command):
    assert run(f"{command} --encoder best")[2] == {encoders.BEST_FOR_ENGLISH}


def test_best_is_suggested_in_one_line_beside_the_output_and_nothing_is_loaded(run):
    out, err, asked = run("cluster de.json --format json")
    assert (json.loads(out)["language"], err.count("--encoder best"), asked) == ("de", 1, set())


@pytest.mark.parametrize(
    "rest",
    [
        "en.json",
        "de.json -a stc",
        "de.json --encoder static",
        "de.json --set encoder=best",
    ],
)
def test_best_is_not_suggested_where_it_would_gain_little_or_the_choice_is_made(run, rest):
    assert "--encoder" not in run(f"cluster {rest}")[1]
