"""Downloading, from a stand-in for the hub."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

import pytest
from replay import Answer, serving

pytestmark = pytest.mark.slow

SCRIPT = """
from subtopic.base.progress import reporting_to
from subtopic.engine.meaning.models import load_model
with reporting_to(lambda stage, *_: print(stage)):
    print(load_model("someone/tiny")(["coral reef"]).tolist())
"""


def hub_of(folder, broken):
    files = {file.relative_to(folder).as_posix(): file.read_bytes() for file in Path(folder).rglob("*.*")}

    def answer(request):
        if "/tree/" in request.path:
            return [{"type": "file", "path": name, "size": len(files[name]), "oid": "0"} for name in files]
        name = request.path.partition("/resolve/")[2].partition("/")[2]
        if name in broken or name not in files:
            return Answer(status=403)
        headers = {"X-Repo-Commit": "a" * 40, "ETag": hashlib.sha256(files[name]).hexdigest()}
        return Answer(files[name], headers=headers)

    return answer


def test_a_broken_download_is_finished_later_and_then_the_hub_is_never_asked(tiny_bert, tmp_path):
    from subtopic.engine.meaning.models import load_model

    folder, broken = tiny_bert({"1_Pooling/config.json": {"pooling_mode": "cls"}}), {"1_Pooling/config.json"}
    expected = str(load_model(folder)(["coral reef"]).tolist())
    with serving(hub_of(folder, broken)) as hub:
        others = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
        environment = others | {"HF_ENDPOINT": hub.url, "HF_HOME": str(tmp_path / "home"), "NO_PROXY": "127.0.0.1"}

        def run():
            return subprocess.run([sys.executable, "-c", SCRIPT], env=environment, capture_output=True, text=True)

        assert "cannot load the encoder 'someone/tiny'" in run().stderr
        broken.clear()
        lines = run().stdout.splitlines()
        assert (lines[0], lines[-1]) == ("Downloading tiny", expected)
        hub.requests.clear()
        assert (run().stdout.splitlines(), hub.requests) == (["Encoding", expected], [])
