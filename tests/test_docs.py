"""The docs' examples work, and print what the docs show. `make examples` writes what they print into the pages.

A block that opens with ```sh run or ```python run is run, as if in the project's folder. If the next block opens with
```text output, it holds what was printed. One that ends in a line of "…" holds only the first lines.
"""

import io
import os
import re
import shlex
import subprocess
import sys
import textwrap
from contextlib import ExitStack, redirect_stdout
from pathlib import Path

import pytest
from huggingface_hub import try_to_load_from_cache
from serving import serving

from subtopic.engine.meaning.encoders import BEST_FOR_ENGLISH

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^```(?P<kind>[^\n]*)\n(?P<body>.*?)^```$", re.DOTALL | re.MULTILINE)
PAGES = [
    page
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if re.search(r"```\w+ run", page.read_text("utf-8"))
]
SERVER = "localhost:8080"
WRAPPER = textwrap.TextWrapper(120, subsequent_indent=" ", break_on_hyphens=False)


def printed_by_shell(code):
    command = f'subtopic() {{ {shlex.quote(sys.executable)} -m subtopic "$@"; }}\n{code}'
    settings = {"COLUMNS": str(WRAPPER.width), "HF_HUB_OFFLINE": "1", "no_proxy": "127.0.0.1"}
    done = subprocess.run(
        ["bash", "-ec", command], env=os.environ | settings, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    assert done.returncode == 0, done.stdout
    return done.stdout.replace("\ufeff", "")  # A terminal shows nothing for a CSV file's byte order mark.


def printed_by_python(code, names):
    with redirect_stdout(io.StringIO()) as stream:
        exec(code, names)
    return stream.getvalue()


def as_shown(printed, before):
    lines = [part for line in printed.splitlines() for part in WRAPPER.wrap(line) or [""]]
    if before.endswith("\n…\n"):
        lines = [*lines[: before.count("\n") - 1], "…"]
    return "".join(f"{line}\n" for line in lines)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_shows_what_its_examples_print(page, tmp_path, monkeypatch):
    text = page.read_text("utf-8")
    code = "".join(block["body"] for block in BLOCK.finditer(text) if block["kind"].endswith(" run"))
    if "--encoder best" in code and not isinstance(try_to_load_from_cache(BEST_FOR_ENGLISH, "tokenizer.json"), str):
        pytest.skip("needs the model: run any command with --encoder best once")
    monkeypatch.chdir(tmp_path)  # So that what the examples write is thrown away.
    for folder in ("docs", "src"):
        Path(folder).symlink_to(ROOT / folder)
    names, printed = {}, None

    def refreshed(block):
        nonlocal printed
        if block["kind"] == "text output":
            return f"```text output\n{as_shown(printed, block['body'])}```"
        if block["kind"] == "sh run":
            printed = printed_by_shell(block["body"].replace(SERVER, address))
        elif block["kind"] == "python run":
            printed = printed_by_python(block["body"], names)
        return block[0]

    with ExitStack() as stack:
        address = stack.enter_context(serving()).url if SERVER in code else SERVER
        current = BLOCK.sub(refreshed, text)
    if os.environ.get("SUBTOPIC_REFRESH_DOCS"):
        page.write_text(current, "utf-8")
    else:
        assert text == current, "the output has changed; if it is right, run `make examples`"
