import pytest
import replay
from chat_model import named_after_drafts
from corpora import themed
from serving import serving

pytestmark = pytest.mark.slow


def test_the_operators_namer_names_requests_and_a_slow_one_still_leaves_an_answer():
    with (
        replay.serving(named_after_drafts) as model,
        serving("--namer-url", model.url, "--namer-model", "m", "--timeout", "8", "--workers", "1") as server,
    ):
        assert not model.requests

        def post(**more):
            return server.client.post("/v1/cluster", json={"documents": themed()} | more)

        topic = post().json()["clusters"][0]
        assert topic["summary"] == f"These texts discuss {topic['labels'][1]}."
        for attempt in ({"namer_url": model.url}, {"options": {"namer": model.url}}):
            assert post(**attempt).status_code == 400

        model.service = lambda _: replay.stall
        late = post()
        assert late.json()["clusters"][0]["labels"][0] == topic["labels"][1]
        assert "timeout of 4 s" in late.json()["warnings"][0]
        assert str(model.server_port) not in late.text
