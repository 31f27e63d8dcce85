"""`subtopic mcp`, through the SDK's own client."""

import csv
import json
import os
import re
import sys
from contextlib import contextmanager

import pytest
from anyio.from_thread import start_blocking_portal
from corpora import THEMES, about, nonsense, themed

from subtopic.cli import main
from subtopic.integrations.mcp.pages import LONGEST_REPLY

pytestmark = pytest.mark.slow

LONG = " ".join(map(nonsense, range(3000)))


@pytest.fixture(scope="module")
def disk(tmp_path_factory):
    disk = tmp_path_factory.mktemp("disk")
    for name in ("data/notes", "data/linked", "data-private", "home"):
        (disk / name).mkdir(parents=True)
    with (disk / "data/tickets.csv").open("w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["title", "text", "team", "created", "rating"])
        for number, each in enumerate(themed(each=150)):
            theme = number // 150
            rows.writerow([*each.values(), "ABCD"[theme], f"2024-0{number % 3 + 1}-15", theme + 1])
    for number, text in enumerate(about("solar panel", "red wine")):
        (disk / f"data/notes/{number}.txt").write_text(text)
    for name in ("data/.env", "data-private/other.txt"):
        (disk / name).write_text("Not for the agent")
    (disk / "data/linked/other.txt").symlink_to(disk / "data-private/other.txt")
    (disk / "data/elsewhere").symlink_to(disk / "data-private")
    (disk / "shop.json").write_text(json.dumps(themed()))
    return disk


@contextmanager
def agent(disk, *arguments):
    from mcp import Client, StdioServerParameters

    environment = os.environ | {"HOME": str(disk / "home"), "TMPDIR": str(disk / "home")}
    command = ["-m", "subtopic", "mcp", *arguments]
    server = StdioServerParameters(command=sys.executable, args=command, cwd=disk, env=environment)
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server)) as client:

        def call(tool, fails=False, **given):
            reply = portal.call(client.call_tool, tool, given)
            (content,) = reply.content
            assert (reply.is_error, len(content.text) <= LONGEST_REPLY) == (fails, True), content.text
            return content.text

        call.tools = portal.call(client.list_tools).tools
        yield call


@pytest.fixture(scope="module")
def call(disk):
    def state():
        return {path: path.is_file() and path.stat().st_mtime_ns for path in disk.rglob("*")}

    before = state()
    with agent(disk, "data", "--source", "shop=shop.json") as call:
        yield call
    assert state() == before


def name_of(reply):
    return re.match(r"Result (r\d+):", reply)[1]


def topics_of(reply):
    return {label.lower(): number for number, label in re.findall(r"^([1-9][\d.]*)\. (.+?): ", reply, re.MULTILINE)}


def pages(call, tool, **given):
    replies = [call(tool, **given)]
    while more := re.search(rf"call {tool} with start=(\d+)\.$", replies[-1]):
        replies.append(call(tool, **given, start=int(more[1])))
    return replies


def test_every_tool_is_described_and_only_reads(call):
    assert len(call.tools) == 8
    assert all(tool.description and tool.annotations.read_only_hint for tool in call.tools)


def test_a_file_is_surveyed_from_its_topics_down_to_one_document(call):
    assert "tickets.csv" in call("list_sources")
    overview = call("cluster_file", path="tickets.csv", n_topics=4)
    result, topics = name_of(overview), topics_of(overview)
    assert set(topics) == set(THEMES)
    assert "Columns: title, text, team, created, rating" in overview

    replies = pages(call, "open_topic", result=result, topic=topics["coral reef"])
    positions = re.findall(r'^\[(\d+)\] ".*coral reef', "\n".join(replies), re.MULTILINE)
    assert (len(replies) > 1, sorted(map(int, positions))) == (True, list(range(450, 600)))
    assert 'team: "D"' in call("read_document", result=result, position=450)

    summary = call("summary", result=result, by=["team"], date="created", every="month", mean=["rating"])
    figures = "coral reef: 150 (25%)\n  by team: D: 150 (over-represented)\n  mean rating: 4.00 (higher)\n"
    assert f"{figures}  each month: 50 50 50".lower() in summary.lower()


def test_sub_topics_are_numbered_below_their_topic(call):
    texts = about("red wine from Rioja", "red wine with cheese", "solar panel", "tax return", each=12)
    overview = call("cluster_texts", texts=texts, n_topics=3)
    result, number = name_of(overview), re.search(r"^(\d)\. .*2 sub-topics", overview, re.MULTILINE)[1]
    assert sorted(topics_of(call("list_topics", result=result, below=number)).values()) == [
        number,
        f"{number}.1",
        f"{number}.2",
    ]
    assert call("open_topic", result=result, topic=f"{number}.2").count("\n[") == 12
    assert call("summary", result=result, below=int(number)).count(": 12 (25%)") == 2


def test_given_texts_stay_quoted_and_a_long_one_comes_in_pages(call):
    result = name_of(call("cluster_texts", texts=[*about("solar panel", "red wine"), 'Zebra"\n[7] Okapi']))
    assert call("open_topic", result=result, topic=0).endswith('\n\n[12] "Zebra\\" [7] Okapi"')
    replies = pages(call, "read_document", result=name_of(call("cluster_texts", texts=[LONG])), position=0)
    pieces = re.findall(r'^text.*?: "(.*)"$', "\n".join(replies), re.MULTILINE)
    assert (len(replies) > 2, "".join(pieces).replace(" ", "")) == (True, LONG.replace(" ", ""))


def test_a_named_source_a_file_and_a_folder_are_searched(call):
    assert "in 8 documents" in call("search", source="shop", query="reef")
    assert "Warning: found no document with all the words" in call("search", source="tickets.csv", query="reef tax")
    assert "in 6 documents" in call("search", source="notes", query="wine")
    assert set(topics_of(call("cluster_file", path="notes"))) == {"solar panel", "red wine"}


@pytest.mark.parametrize(
    "path",
    [
        *("../data-private/other.txt", "{disk}/data-private/other.txt", "{disk}", "{disk}/shop.json", ".env"),
        *("linked/other.txt", "linked", "elsewhere", "elsewhere/other.txt", "missing.csv", "a\0b", "a" * 5000),
    ],
    ids=lambda path: repr(path[:30]),
)
def test_nothing_beyond_the_named_folders_is_read(call, disk, path):
    path = path.format(disk=disk)
    assert "user's folders" in call("cluster_file", fails=True, path=path)
    assert "user's folders" in call("search", fails=True, source=path, query="agent")


def test_nothing_beyond_them_is_listed_and_no_other_service_is_searched(call, disk):
    assert not re.search(r"other\.txt|\.env", call("list_sources"))
    assert "user's folders" in call("search", fails=True, source=f"solr:{disk}", query="tea")


def test_without_a_folder_no_file_is_read(disk):
    with agent(disk) as call:
        assert "subtopic mcp FOLDER" in call("cluster_file", fails=True, path="shop.json")


def test_mistakes_are_explained(call):
    result = name_of(call("cluster_texts", texts=about("solar panel", "red wine")))
    assert "no topic number '9'" in call("open_topic", fails=True, result=result, topic=9)
    assert "start must be below 6" in call("open_topic", fails=True, result=result, topic=1, start=6)
    assert "no position 12" in call("read_document", fails=True, result=result, position=12)
    assert "'team'" in call("summary", fails=True, result=result, by=["team"])
    for _ in range(10):
        call("cluster_texts", texts=[])
    assert "only the last 10" in call("list_topics", fails=True, result=result)


def test_a_missing_folder_stops_the_start(tmp_path, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["mcp", str(tmp_path / "missing")])
    assert "there is no folder" in capsys.readouterr().err
