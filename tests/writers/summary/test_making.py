import json
from itertools import pairwise

import numpy as np
import pytest
from plain import result_of, topic

from subtopic import SubtopicError
from subtopic.writers.summary.wording import sparkline

OVERLAPPING = result_of(
    [
        {"shop": "Web", "stars": "1", "day": "2024-01-05"},
        {"shop": "Web", "stars": "2", "day": "2024-03-05"},
        {"shop": "Mall", "stars": "", "day": "2024-03-06"},
        {"shop": "", "stars": "5", "day": ""},
        {"text": " ", "shop": "Web", "stars": "5", "day": "2024-03-06"},
    ],
    topic("Late", {0: 0.9, 1: 0.8, 2: 0.4}, topic("Parcels", [1, 2])),
    topic("Rude", {2: 0.6}),
)
COLUMNS = {"by": ["shop"], "mean": ["stars"], "date": "day", "every": "month"}


def test_a_summary_has_each_topics_figures():
    data = json.loads(json.dumps(OVERLAPPING.summary(**COLUMNS).to_dict()))
    assert (data["documents"], data["blank"], data["by"]) == (4, 1, {"shop": {"Mall": 1, "Web": 2, "(blank)": 1}})
    assert (data["timeline"]["periods"], data["timeline"]["undated"]) == (["2024-01", "2024-02", "2024-03"], 1)
    late = data["topics"][0]
    assert (late["count"], late["share"], late["series"]) == (3, 0.75, [1, 0, 2])
    assert late["by"] == {"shop": {"Mall": 1, "Web": 2}}
    assert late["means"] == {"stars": {"mean": 1.5, "count": 2, "mark": None}}
    assert late["quotes"][0] == {"position": 0, "text": "Text 0"}


def test_the_two_ways_of_counting_can_be_reconciled():
    each, first = (OVERLAPPING.summary(**COLUMNS, count=count) for count in ("each", "first"))
    assert [(row["count"], row["first"], row["also"]) for row in each.to_rows()] == [
        *((3, 2, 1), (2, 1, 1), (1, 1, 0), (1, 1, 0))
    ]
    assert [row["count"] for row in first.to_rows()] == [2, 1, 1, 1]
    assert (first.topics[0].by, "only in its first" in first.counting) == ({"shop": {"Web": 2}}, True)


def tickets(chance, count=1200):
    """Columns that have nothing to do with position: a growing volume, a skewed amount and a rare event."""
    columns = {
        "day": [f"2024-{month + 1:02}-15" for month in (12 * chance.random(count) ** 0.5).astype(int)],
        "shop": chance.choice(list("ABCDE"), count, p=[0.6, 0.2, 0.1, 0.09, 0.01]),
        "amount": chance.lognormal(3, 2, count).round(1),
        "fraud": (chance.random(count) < 0.02).astype(int),
    }
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def marks(records):
    edges = [0, 3, 8, 20, 50, 100, 200, 400, 700, 1200]
    topics = [topic(f"T{start}", range(start, end)) for start, end in pairwise(edges)]
    summary = result_of(records, *topics).summary(["shop"], "day", "month", ["amount", "fraud"])
    found = {
        row.label: [*row.over["shop"], *(mean.mark for mean in row.means.values()), row.trend, *row.peaks]
        for row in summary.topics
    }
    return {label: list(filter(None, each)) for label, each in found.items() if any(each)}


def test_chance_alone_is_hardly_ever_marked():
    assert sum(bool(marks(tickets(np.random.default_rng(seed)))) for seed in range(20)) <= 1


def test_real_differences_are_marked():
    records = tickets(np.random.default_rng(0))
    for position in range(50, 100, 2):
        records[position] |= {"shop": "D", "amount": 0.1}
        records[position + 1] |= {"amount": 1.0}
    for position in range(100, 200, 3):
        records[position] |= {"day": "2024-01-02", "fraud": 1}
    found = marks(records)
    assert (found["T50"], found["T100"]) == (["D", "lower"], ["higher", "falling", "2024-01"])


def test_a_topic_that_starts_late_is_rising():
    records = tickets(np.random.default_rng(1))
    for position in range(20, 50):
        records[position]["day"] = f"2024-{11 + position % 2}-01"
    assert "rising" in marks(records)["T20"]


def test_a_burst_that_came_and_went_is_a_peak_and_no_trend():
    records = tickets(np.random.default_rng(2))
    for position in range(200, 280):
        records[position]["day"] = "2024-04-01"
    assert marks(records)["T200"] == ["2024-04"]


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"by": ["shpo"]}, "'shpo' matches nothing"),
        ({"by": [1]}, "list of column names"),
        ({"mean": ["shop"]}, "'shop' has no numbers; it holds 'Web'"),
        ({"date": "stars"}, "'stars' has no dates"),
        ({"date": "day", "every": "months"}, "did you mean 'month'"),
        ({"by": ["shop"], "every": "month"}, "needs a date column"),
        ({"count": "all"}, "each, first"),
    ],
)
def test_a_bad_request_names_its_cause(asked, cause):
    with pytest.raises(SubtopicError, match=cause):
        OVERLAPPING.summary(**asked)


def test_no_documents_give_an_empty_summary():
    assert result_of([]).summary(**COLUMNS).to_rows()[0]["count"] == 0


def test_a_sparkline_starts_at_zero_and_fits_its_width():
    assert (sparkline([0, 1, 50, 100], 10), sparkline([4] * 7, 3)) == ("▁▂▅█", "███")
