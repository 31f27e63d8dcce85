import re
import subprocess
import sys

import pytest


@pytest.mark.slow
def test_schemathesis_finds_no_fault(server, tmp_path):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json", "--checks", checks]
    command += ["--seed", "1", "--max-examples", "15", "--phases", "examples,fuzzing", "--generation-database", "none"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
    assert int(re.search(r"(\d+) generated", run.stdout)[1]) > 50


def test_the_reference_page_shows_every_route_and_loads_nothing(client):
    description, page = client.get("/openapi.json").json(), client.get("/docs").text
    assert {"/v1/cluster", "/v1/search", "/v1/upload", "/service/cluster"} < set(description["paths"])
    assert all(f">{path}<" in page for path in description["paths"])
    assert ">merge_threshold<" in page
    assert ">encoder<" not in page
    assert not re.search(" or [<,]|string or string", re.sub("</?a[^>]*>", "", page))
    assert not re.search(r"<script|<link|src=|://", page)
    assert set(re.findall(r'href="#([^"]+)', page)) <= set(re.findall(r'id="([^"]+)', page))
