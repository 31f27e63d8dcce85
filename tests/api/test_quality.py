"""A floor under the default algorithm's topics, on every third task of the labelled sets in ../shared/bench."""

import pytest

import subtopic
from subtopic.evaluation import read_tasks

# `ari` and `topic_f1`, about 0.02 under what was last measured. Raise a floor when its figure rises.
FLOORS = {
    "ambient": (0.66, 0.67),
    "moresque": (0.43, 0.63),
    "odp-separation": (0.62, 0.79),
    "odp-outliers": (0.47, 0.69),
    "stackoverflow": (0.69, 0.81),
    "banking": (0.67, 0.73),
    "odp-turkish": (0.37, 0.59),
    "news-chinese": (0.26, 0.50),
}


@pytest.mark.parametrize("name", FLOORS)
def test_topics_agree_with_peoples(shared, name):
    tasks = read_tasks(shared / f"bench/tasks/{name}.jsonl.gz")[::3]
    means = subtopic.evaluate(tasks).means["semantic"]
    least_ari, least_f1 = FLOORS[name]
    assert means["ari"] >= least_ari
    assert means["topic_f1"] >= least_f1
