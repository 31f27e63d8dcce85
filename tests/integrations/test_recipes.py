"""The code in docs/recipes.md, run as it stands."""

import json
import os
import re
import shlex
import sys
from pathlib import Path

import anyio
import pytest
from serving import serving

pytestmark = pytest.mark.slow

ROOT = Path(__file__).resolve().parents[2]


def blocks(language):
    return re.findall(
        rf"^```{language}(?: run)?\n(.*?)^```", (ROOT / "docs/recipes.md").read_text("utf-8"), re.M | re.S
    )


def test_the_search_box_and_the_rag_steps(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    names, printed = {}, []
    for code in blocks("python"):
        exec(code, names)
        printed.append(capsys.readouterr().out)
    _, from_langchain, from_llama_index, _ = printed
    assert from_langchain == from_llama_index
    assert len({node.metadata["topic"] for node in names["kept"]} - {None}) == 5
    assert "Freddie Mercury" in names["digest"]
    assert len(names["digest"]) <= 2000


def test_the_request_to_the_server():
    (command,) = blocks("sh")
    _, address, *_, body = shlex.split(command)
    with serving("--workers", "1") as server:
        answer = server.client.post(address.removeprefix("localhost:8080"), content=body).json()
    shown = set(answer["diversified"])
    assert [len(shown.intersection(topic["documents"])) for topic in answer["clusters"]] == [1, 1]


def test_the_agents_settings():
    from mcp import Client, StdioServerParameters

    (settings,) = map(json.loads, blocks("json"))
    entry = settings["mcpServers"]["subtopic"]

    async def ask():
        server = StdioServerParameters(
            command=sys.executable, args=["-m", entry["command"], *entry["args"]], cwd=ROOT, env=dict(os.environ)
        )
        async with Client(server) as client:
            return (await client.list_tools()).tools, await client.call_tool("cluster_file", {"path": "mercury.json"})

    tools, reply = anyio.run(ask)
    assert "Freddie Mercury" in reply.content[0].text
    assert all(f"`{tool.name}`" in (ROOT / "docs/recipes.md").read_text("utf-8") for tool in tools)
