"""ChatNamer, against llama.cpp's server with a very small model. It shows that they understand each other."""

import os
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from corpora import PETS

import subtopic

pytestmark = pytest.mark.outside


@pytest.fixture
def url():
    if not (folder := os.environ.get("SUBTOPIC_TEST_LLAMA_CPP")):
        pytest.skip("set SUBTOPIC_TEST_LLAMA_CPP to a folder with bin/llama-server and model.gguf, as .ci/run does")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = f"--host 127.0.0.1 --port {port} --ctx-size 4096 --parallel 1 --threads 1 --api-key opens".split()
    with subprocess.Popen([Path(folder, "bin/llama-server"), "-m", Path(folder, "model.gguf"), *settings]) as server:
        try:
            while not is_ready(f"http://127.0.0.1:{port}/health"):
                assert server.poll() is None
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def is_ready(url):
    with suppress(httpx.TransportError):
        return httpx.get(url, trust_env=False).is_success
    return False


def test_a_real_model_names_topics_if_it_has_the_key(url, monkeypatch):
    # There is one topic, since a model this small may give a topic its sibling's name, which is refused.
    namer = subtopic.ChatNamer(url, "SmolLM2-135M-Instruct", timeout=200)
    with pytest.warns(UserWarning, match="401"):
        plain = subtopic.cluster(PETS, n_clusters=1, namer=namer)
    monkeypatch.setenv("SUBTOPIC_NAMER_API_KEY", "opens")
    named = subtopic.cluster(PETS, n_clusters=1, namer=namer)
    assert [topic.documents for topic in named.clusters] == [topic.documents for topic in plain.clusters]
    assert named.clusters[0].summary
    assert not any("language model" in warning for warning in named.warnings)
