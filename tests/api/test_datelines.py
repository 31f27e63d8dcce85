"""Where a report was written is not its topic."""

import pytest

import subtopic
from subtopic.engine.text.wrapping.datelines import without_dateline

PLACES = ["Vienna", "Berlin/Paris", "Vienna", "St. Gallen", "Vienna", "Rio de Janeiro", "Vienna", "Évora"]
HEADLINE = "Shock in Town – Report {place[0]}. "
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


@pytest.mark.parametrize(
    ("headline", "dateline"),
    [
        *((HEADLINE, dateline) for dateline in ("{place} – ", "{place}—", "{place} (AP) -- ")),
        *(("", dateline) for dateline in ("{place}, Sept. 3 (Reuters) - ", "{place} (AP) -- ")),
    ],
)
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
        filled("{place} - {report}", places=["Billing", "Shipping"] * 3 + ["Login", "Returns"]),
        filled("Sent today. {place} - {report}", places=["Billing", "Shipping"] * 3 + ["Login", "Returns"]),
        filled("See below. {place} - {report}", places="Ant Bee Cat Dog Eel Fox Gnu Hen".split()),
    ],
    ids=["titles", "one sentence", "tags", "headings", "glossary"],
)
def test_other_words_before_a_dash_stay(documents):
    assert "datelines" not in subtopic.cluster(documents).set_aside.wrapping


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("LONDON (Reuters) - Markets slid. Boeing - Europe's rival - {}", "Markets slid. Boeing - Europe's rival - {}"),
        ("2019 - 2020 was hard. {}", "2019 - 2020 was hard. {}"),
    ],
)
def test_a_reports_own_dashes_stay(text, message):
    assert without_dateline(text.format(REPORTS[0])) == message.format(REPORTS[0])


def test_saved_topics_take_datelines_off_new_documents(tmp_path):
    subtopic.cluster(filled(HEADLINE + "{place} – {report}")).save(tmp_path / "topics")
    assigned = subtopic.load(tmp_path / "topics").assign([f"Oslo – {REPORTS[0]}"])
    assert assigned.set_aside.messages == {0: (REPORTS[0],)}
