"""CSV, JSON and the page that can be sent."""

import csv
import io
import subprocess
import sys

import pytest
from corpora import about, themed
from playwright.sync_api import expect
from serving import serving

import subtopic
from subtopic.writers import View
from subtopic.writers.explorer.page import page_of
from subtopic.writers.explorer.texts import texts_of
from subtopic.writers.rows import topic_columns

FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@SUM(A1)", '=HYPERLINK("a","b")', "＝1+1"]


def test_exports_hold_the_topics_and_keep_formulas_as_text(show, place, documents):
    explorer, result = show(place, [*({"title": each} for each in FORMULAS), *documents], "mercury")
    rows = explorer.exported_rows()
    assert [row["title"] for row in rows[:7]] == [*(f"'{each}" for each in FORMULAS), documents[0]["title"]]
    for name, values in topic_columns(result).items():
        read = float if name == "membership" else str
        assert [read(row[name]) if row[name] else None for row in rows] == values

    saved = explorer.exported_json()
    assert [each["title"] for each in saved.pop("documents")] == [each["title"] for each in result.documents]
    assert saved == result.to_dict()


def test_the_app_exports_every_column_and_every_digit(start):
    records = [each | {"id": 2**60 + number, "=note": "=1+1"} for number, each in enumerate(themed())]
    start.open_file("Tickets 2024.json", records)
    assert start.export("CSV").suggested_filename == "tickets-2024-topics.csv"
    assert [(int(row["id"]), row["'=note"]) for row in start.exported_rows()] == [
        (each["id"], "'=1+1") for each in records
    ]
    assert start.exported_json()["documents"] == records


def test_a_selection_is_saved_under_its_own_name_as_a_page_that_works_offline(app, visit, example, tmp_path):
    topic = example.clusters[0]
    app.row(topic.label).click()
    app.button("Cluster these").click()
    result = subtopic.cluster([example.documents[each] for each in sorted(topic.documents)], query="mercury")
    app.shows(result)
    download = app.export("HTML")
    assert download.suggested_filename == f"mercury-{topic.label.lower().replace(' ', '-')}-topics.html"
    download.save_as(tmp_path / "sent.html")
    sent = visit((tmp_path / "sent.html").as_uri(), offline=True)
    sent.shows(result)
    assert [int(row["row"]) for row in sent.exported_rows()] == [each + 1 for each in sorted(topic.documents)]


def test_a_file_exports_the_texts_as_they_were_given_with_their_ids(show):
    given = [
        "Long. " + "word " * 3000 + "end",
        "Copyright 2020 Acme. All rights reserved.",
        "A <b>bold</b>\n\nclaim",
        "N/A",
    ]
    texts = [*given, *about("solar panel")]
    records = [{"Ticket ID": f"T{number}", "user_id": "u", "text": text} for number, text in enumerate(texts)]
    explorer, _ = show("file", records)
    expected = [{"row": number + 1, "Ticket ID": f"T{number}", "text": text} for number, text in enumerate(texts)]
    assert explorer.exported_json()["documents"] == expected
    assert [list(row.values())[:3] for row in explorer.exported_rows()] == [
        list(map(str, each.values())) for each in expected
    ]
    expect(explorer(".card").nth(1)).to_contain_text(given[1])


def test_a_wide_survey_that_could_be_opened_is_exported_cell_for_cell(visit):
    questions = [
        f"How far do you agree with this statement about our service, number {number}?" for number in range(40)
    ]
    header = ["comment", "2024", "2023", *questions]
    rows = [[text, "1.0", "007", *"3" * 40] for text in about("solar panel roof", "red wine cellar", each=50)]
    csv.writer(table := io.StringIO()).writerows([header, *rows])
    with serving("--max-body-mb", 0.1) as server:  # As records, the rows are three times that.
        explorer = visit(server.url)
        explorer.open_file("survey.csv", table.getvalue().encode())
        exported = explorer.exported_rows()
    assert list(exported[0])[: len(header)] == header
    assert [list(row.values())[: len(header)] for row in exported] == rows


def test_the_command_writes_a_page_without_the_parts_that_need_a_server(visit, documents, tmp_path):
    file = tmp_path / "topics.html"
    command = [sys.executable, "-m", "subtopic", "cluster", "--example", "--order", "rank", "--format", "html"]
    file.write_bytes(subprocess.run(command, capture_output=True, check=True).stdout)
    explorer = visit(file.as_uri(), offline=True)
    explorer.shows(subtopic.cluster(documents, order="rank"))
    explorer(".row").nth(1).click()
    expect(explorer(".status")).to_contain_text("in their original order")
    expect(explorer(".actions button, .heading button, .check")).to_have_text(["Export"])


def test_a_page_carries_no_column_that_it_does_not_show():
    result = subtopic.cluster([each | {"author": "Zqprivate", "year": 1999} for each in themed()])
    page = page_of(result, View(explain=result.explain))
    assert "espresso" in page
    assert "Zqprivate" not in page


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"Authors": "Ash B.; Cole D.", "Source title": "Notes", "Year": "1999"}, "Ash B. et al. · Notes · 1999"),
        ({"author": "Ash, B. and Cole, D.", "booktitle": "Talks", "year": "1999"}, "Ash, B. et al. · Talks · 1999"),
        ({"AU": "Ash B.C., Cole D.", "SO": "Notes", "PY": 1999}, "Ash B.C. et al. · Notes · 1999"),
        ({"authors": ["Ash B"], "year": None}, "Ash B"),
    ],
)
def test_papers_are_cited_from_their_usual_columns(columns, expected):
    result = subtopic.cluster([{"title": "Reefs", "abstract": "On reefs."} | columns])
    assert texts_of(result)["documents"][0]["citation"] == expected


def test_a_result_too_large_for_a_notebook_shows_as_text():
    assert subtopic.cluster(about("solar panel", each=1) * 20_001)._repr_html_() is None
