"""A floor under the default algorithm's topics, on every third task of the labelled sets in ../shared/bench."""

import pytest

import subtopic
from subtopic.evaluation import read_tasks

# `ari` and `topic_f1`, about 0.02 under what was last measured. Raise a floor when its figure rises.
FLOORS = {
    "ambient": (0.65, 0.69),
    "moresque": (0.38, 0.61),
    "odp-separation": (0.62, 0.79),
    "odp-outliers": (0.52, 0.71),
    "stackoverflow": (0.67, 0.82),
    "banking": (0.68, 0.75),
    "odp-turkish": (0.36, 0.53),
    "news-chinese": (0.30, 0.55),
    "news-german": (0.18, 0.47),
    "mixed-languages": (0.39, 0.63),
}


@pytest.mark.parametrize("name", FLOORS)
def test_topics_agree_with_peoples(shared, name):
    tasks = read_tasks(shared / f"bench/tasks/{name}.jsonl.gz")[::3]
    means = subtopic.evaluate(tasks).means["semantic"]
    least_ari, least_f1 = FLOORS[name]
    assert means["ari"] >= least_ari
    assert means["topic_f1"] >= least_f1
