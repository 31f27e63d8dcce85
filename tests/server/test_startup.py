import asyncio
import socket

import pytest

from subtopic.base.errors import SubtopicError
from subtopic.cli import main
from subtopic.server.carrot2.templates import read_templates
from subtopic.server.config import load_config, named_sources
from subtopic.server.sources import Sources


def refusal(capsys, *arguments):
    with pytest.raises(SystemExit) as end:
        main(["serve", "--port", "0", *map(str, arguments)])
    assert end.value.code == 2
    (line,) = capsys.readouterr().err.splitlines()
    return line


@pytest.fixture(autouse=True)
def without_token(monkeypatch):
    monkeypatch.delenv("SUBTOPIC_TOKEN", raising=False)


def test_the_defaults():
    config = load_config(None, {})
    assert (config.host, config.max_body, config.max_documents, config.timeout) == ("127.0.0.1", 32e6, 20_000, 60)


def test_flags_win_over_the_file_and_add_to_its_tables(tmp_path):
    (file := tmp_path / "server.toml").write_text('port = 1\ntimeout = 5\n[sources]\nmed = "pubmed"')
    config = load_config(str(file), {"port": 2, "timeout": None, "sources": {"wiki": "wikipedia"}})
    assert (config.port, config.timeout, config.sources) == (2, 5, {"med": "pubmed", "wiki": "wikipedia"})


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--host", "0.0.0.0"], "set SUBTOPIC_TOKEN, or give --no-auth"),
        (["--token", ""], "not empty"),
        (["--workers", 0], "workers should be greater than or equal to 1"),
        (["--allow-origin", "example.org"], "like https://example.org"),
        (["--set", "n_clusters=0"], "n_clusters must be"),
        (["--set", "stop_words=re:("], "not valid RE2"),
        (["--source", "missing.csv"], "the source 'missing'"),
        (["--config", "missing.toml"], "cannot read missing.toml"),
        (["--template", "missing.json"], "cannot read missing.json"),
    ],
)
def test_bad_flags_are_told_in_one_line(capsys, arguments, cause):
    assert cause in refusal(capsys, *arguments)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("port =", "not valid TOML"),
        ("worker = 2", "did you mean 'workers'?"),
        ('timeout = "5"', "timeout should be a valid number"),
        ("[options.lingo]\nphrase_bost = 1", "did you mean 'phrase_boost'?"),
        ('[templates.a]\nalgorithm = "lingo"', "the template 'a': unknown algorithm"),
        ('[templates.a]\nalgorithm = "STC"\nparameters.maxClusters = 0', "maxClusters is out of range"),
    ],
)
def test_a_bad_file_is_told_in_one_line(capsys, tmp_path, text, cause):
    (file := tmp_path / "server.toml").write_text(text)
    assert cause in refusal(capsys, "--config", file)


def test_a_template_for_another_algorithm_is_skipped_only_in_a_folder(capsys, tmp_path):
    (tmp_path / "01-main.json").write_text('{"algorithm": "STC"}')
    (foreign := tmp_path / "02 main.json").write_text('{"algorithm": "Lingo3G"}')
    told = []
    assert read_templates([str(tmp_path)], told.append) == {"main": {"algorithm": "STC"}}
    assert told[0].startswith(f"skipped {foreign}: unknown algorithm 'Lingo3G'")
    assert "unknown algorithm 'Lingo3G'" in refusal(capsys, "--template", foreign)


def test_a_port_in_use(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in refusal(capsys, "--port", taken.getsockname()[1])


def test_a_sources_name_is_never_its_place():
    flags = ["pubmed", "/data/tickets.csv.gz", "solr:http://me:secret@host/solr/a?b=c", "news=solr:http://host/?b=c"]
    assert list(named_sources(flags)) == ["pubmed", "tickets", "solr", "news"]
    with pytest.raises(SubtopicError, match="two sources"):
        named_sources(["a/tickets.csv", "b/tickets.csv"])


def test_a_files_warnings_do_not_give_its_path_away(tmp_path):
    (file := tmp_path / "tickets.csv").touch()
    hits = asyncio.run(Sources({"help": str(file)}, 1).find("help").search("printer", 10))
    assert hits.warnings == ("help is empty",)
