"""Where a report was written is not its topic."""

import pytest

import subtopic

PLACES = ["Vienna", "Berlin/Paris", "Vienna", "St. Gallen", "Vienna", "Rio de Janeiro", "Vienna", "Évora"]
REPORTS = [
    "The central bank raised interest rates on Monday, surprising most economists",
    "A late goal won the football final, and thousands celebrated until the morning",
    "A late penalty decided the football derby after ninety goalless minutes of rain",
    "Interest rates will stay high, the governor of the central bank told investors",
    "Savers welcomed higher interest rates, which the central bank announced today",
    "The football league fined two clubs whose supporters had thrown fireworks",
    "Fans of the football champions queued overnight for next season's tickets",
    "Mortgages grew dearer once the central bank had lifted interest rates again",
]


def filled(shape, places=PLACES, reports=REPORTS):
    return [shape.format(place=place, report=report) for place, report in zip(places, reports, strict=True)]


@pytest.mark.parametrize("headline", ["", "Shock in Town – Report {place[0]}. "])
@pytest.mark.parametrize("dateline", ["{place} – ", "{place}—", "{place}, Sept. 3 (Reuters) - ", "{place} (AP) -- "])
@pytest.mark.parametrize("query", [None, "news"])
def test_a_dateline_is_set_aside(headline, dateline, query):
    result = subtopic.cluster(filled(headline + dateline + "{report}"), query=query)
    assert result.set_aside.wrapping["datelines"] == len(REPORTS)
    for position, report in enumerate(REPORTS):
        (message,) = result.set_aside.messages[position]
        assert message.endswith(report)
        assert PLACES[position] not in message
    assert sorted(sorted(topic.documents) for topic in result.clusters) == [[0, 3, 4, 7], [1, 2, 5, 6]]


@pytest.mark.parametrize(
    "documents",
    [
        filled("{place} - {report}", reports=[f"How to sum column {number}" for number in range(8)]),
        filled("{place} - {report}", reports=[report.lower() for report in REPORTS]),
        filled("{place} - {report}", places=["Billing", "Shipping"] * 4),
        filled("{place} - {report}", places="Ant Bee Cat Dog Eel Fox Gnu Hen".split()),
    ],
    ids=["titles", "one sentence", "tags", "glossary"],
)
def test_other_words_before_a_dash_stay(documents):
    assert "datelines" not in subtopic.cluster(documents).set_aside.wrapping


def test_saved_topics_take_datelines_off_new_documents(tmp_path):
    subtopic.cluster(filled("{place} – {report}")).save(tmp_path / "topics")
    assigned = subtopic.load(tmp_path / "topics").assign([f"Oslo – {REPORTS[0]}"])
    assert assigned.set_aside.messages == {0: (REPORTS[0],)}
