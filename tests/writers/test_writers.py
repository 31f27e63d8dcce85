import csv
import dataclasses
import io
import json

import pandas
import polars
import pytest

import subtopic
from subtopic import SubtopicError, Topic
from subtopic.writers import View, csv_file, json_file, tree
from subtopic.writers.counts import counts_by
from subtopic.writers.frame import to_frame
from subtopic.writers.summary.data import Asked

RECORDS = [
    {"title": "Zürich <b>trams</b>", "year": 2024, "tags": ["a", "b"]},
    {"title": "Night buses", "year": 2023},
    {"title": "Bus and bike", "year": 2024},
    {"title": "Stray", "year": None},
]


def topic(label, members, *children):
    return Topic((label,), tuple(members), tuple(members.values()), (), 0.5, children)


TOPICS = (
    topic("Transit", {0: 0.9, 1: 0.8, 2: 0.4}, topic("Buses", {1: 0.7, 2: 0.6}, topic("Night", {1: 1.0}))),
    topic("Bikes", {2: 0.6}),
    topic("Empty", {}),
)


def result_of(documents=RECORDS, topics=TOPICS, unclustered=(3,), query=None):
    return dataclasses.replace(subtopic.cluster(documents, query=query), clusters=topics, unclustered=unclustered)


class Screen(io.BytesIO):
    def isatty(self):
        return True


def written(writer, result, stream=io.BytesIO, with_documents=False, **asked):
    writer.write(result, kept := stream(), View(Asked(**asked) if asked else None, with_documents))
    return kept.getvalue().decode()


def rows(result, **view):
    return list(csv.reader(io.StringIO(written(csv_file, result, **view).removeprefix("\ufeff"), newline="")))


def test_csv_has_each_row_with_its_columns_and_then_its_topics():
    assert rows(result_of()) == [
        ["title", "year", "tags", "topic", "subtopic", "membership", "other_topics"],
        ["Zürich <b>trams</b>", "2024", "a; b", "Transit", "", "0.9", ""],
        ["Night buses", "2023", "", "Transit", "Buses > Night", "0.8", ""],
        ["Bus and bike", "2024", "", "Bikes", "", "0.6", "Transit"],
        ["Stray", "", "", "", "", "", ""],
    ]


def test_csv_is_marked_once_as_utf8_for_excel():
    text = written(csv_file, result_of())
    assert (text[0], text.count("\ufeff"), text.count("\r\n")) == ("\ufeff", 1, 5)


@pytest.mark.parametrize("cell", ["=1+1", "+cmd|x", "-2+3", "@SUM(A1)", "\t=1", " =1", "＝1"])
def test_a_formula_stays_text_in_cells_headings_and_labels(cell):
    header, row = rows(result_of([{"title": cell, cell: "-3.5"}], (topic(cell, {0: 1.0}),), ()))
    assert (header[1], row[:3]) == (f"'{cell}", [f"'{cell}", "-3.5", f"'{cell}"])


def test_a_column_named_topic_is_kept():
    header, row = rows(result_of([{"title": "a", "Topic": "mine"}], (topic("Found", {0: 1.0}),), ()))
    assert (header[1:3], row[1:3]) == (["Topic", "topic_2"], ["mine", "Found"])


def test_counts_by_a_column():
    assert rows(result_of(), by="year") == [
        ["topic", "2023", "2024", "(blank)"],
        ["Transit", "1", "2", "0"],
        ["Bikes", "0", "1", "0"],
        ["Empty", "0", "0", "0"],
        ["(unclustered)", "0", "0", "1"],
    ]
    assert counts_by(result_of(), "tags")["Transit"] == {"a": 1, "b": 1, "(blank)": 2}
    assert counts_by(result_of(pandas.DataFrame(RECORDS)), "year") == counts_by(result_of(), "year")
    assert "2023: 1   2024: 2" in written(tree, result_of(), by="year")
    with pytest.raises(SubtopicError, match="'yaer' matches nothing"):
        counts_by(result_of(), "yaer")


def test_csv_holds_the_summary_when_more_than_one_column_is_asked_for():
    header, transit, buses, *_ = rows(result_of(), by=["year", "tags"], mean=["year"], count="first")
    cells = dict(zip(header, transit, strict=True))
    assert [cells[name] for name in ("count", "also", "year: 2024", "tags: a", "mean year")] == [*"2111", "2023.5"]
    assert buses[:3] == ["Transit", "Buses", "1"]


def test_json_is_the_results_dictionary_with_what_was_asked_for():
    result = result_of([*RECORDS[:3], {"title": "Stray", "year": float("nan")}])
    assert json.loads(written(json_file, result)) == result.to_dict()
    full = json.loads(written(json_file, result, by="year", with_documents=True))
    assert (full["documents"], full["counts"]["Bikes"]["2024"]) == (RECORDS, 1)


def test_an_infinite_number_is_written_as_valid_json():
    result = result_of([*RECORDS[:3], {"title": "Stray", "scores": [float("inf"), 1]}])
    assert json.loads(written(json_file, result, with_documents=True))["documents"][3]["scores"] == [None, 1]


def test_frames_come_back_in_their_own_kind():
    labels = ["Transit", "Transit", "Bikes"]
    given = pandas.DataFrame(RECORDS, index=list("wxyz"))
    assert to_frame(result_of(given))["topic"].dropna().to_dict() == dict(zip("wxy", labels, strict=True))
    assert "topic" not in given
    assert to_frame(result_of(polars.DataFrame(RECORDS)))["topic"].to_list() == [*labels, None]
    assert list(to_frame(result_of()).columns) == rows(result_of())[0]


def test_the_tree_shows_sizes_subtopics_and_clean_titles():
    lines = [" ".join(line.replace("■", "").split()) for line in written(tree, result_of()).splitlines()]
    assert lines[0].startswith("3 topics in 4 documents")
    assert list(filter(None, lines[1:])) == [
        *("A document counts in each of its topics.", "Transit 3 75%", "└─ Buses (2) Night", "Bikes 1 25%"),
        *("└─ Bus and bike", "Empty 0 0%", "Unclustered 1 25%", "└─ Stray"),
    ]
    assert "Zürich trams" in written(tree, result_of(topics=(), unclustered=(0,)))


def test_the_tree_of_a_huge_result_is_capped():
    text = written(tree, result_of(topics=tuple(topic(f"T{n}", {0: 1.0}) for n in range(1000))))
    assert "and 900 more" in text
    assert text.count("\n") < 200


@pytest.mark.parametrize("writer", [tree, csv_file, json_file])
def test_control_characters_never_reach_the_terminal(writer, monkeypatch):
    monkeypatch.setenv("TERM", "dumb")
    nasty = "[red]a\x1b]0;b\x07\x9b2J\u202e\x7f\ud800"
    result = result_of([{"title": nasty, "by": nasty}], (topic(nasty, {0: 1.0}),), (), nasty)
    for view in ({"with_documents": True}, {"by": "by"}):
        text = written(writer, result, Screen, **view)
        assert "[red]a" in text
        assert not set(text) & set("\x1b\x07\x9b\u202e\x7f")
