"""Sorting documents into saved topics or a list of categories."""

import json
import re
from pathlib import Path

import pytest
from copying import clusters_of_command, copied, result_of_python
from corpora import about, themed
from playwright.sync_api import expect

import subtopic


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def sort(explorer, guide, file=None):
    explorer.page.get_by_role("button", name=re.compile("your (own )?topics", re.IGNORECASE)).click()
    explorer("dialog").get_by_label("Saved topics").set_input_files(guide)
    if file:
        explorer("dialog").get_by_label("Documents").set_input_files(file)
    explorer.button("Sort the documents").click()


def check_code(explorer, result):
    explorer.tune()
    explorer("summary").filter(has_text="Copy as code").click()
    assert result_of_python(copied(explorer, "Python")).clusters == result.clusters
    assert clusters_of_command(copied(explorer, "CLI")) == result.to_dict()["clusters"]


def test_saved_topics_sort_a_new_file_and_show_what_is_new_and_what_changed(start):
    first = subtopic.cluster(about("solar panel roof", "red wine cellar", "tax return deadline", each=60))
    saved = first.rename(next(topic for topic in first.clusters if 0 in topic.documents), "Energy")
    saved.save("mine.npz")
    later = [*about("solar panel roof", "red wine cellar", each=60)[:80], *about("coral reef diving", each=20)]
    Path("later.json").write_text(json.dumps([{"comment": each} for each in later]))
    sort(start, "mine.npz", "later.json")
    start.shows(result := saved.assign(later, discover=True))

    (new,) = (topic for topic in result.clusters if topic.new)
    expect(start(".row:has(.new) .label")).to_have_text([new.label])
    start.button("1 new").click()
    expect(start(".heading h2 bdi")).to_have_text(new.label)
    expect(start.row("Energy")).to_have_accessible_name("Energy, Grew, 60 documents")
    start.row("Energy").click()
    expect(start(".names")).to_contain_text("It had 60 documents last time")
    check_code(start, result)

    # A topic that was left empty is in every picture, and can be removed.
    (empty,) = (topic for topic in result.clusters if not topic.documents)
    start.row(empty.label).click()
    start.view("Map")
    expect(start(".labels .chip:not([data-sub])")).to_have_count(3)
    start.button("Remove").click()
    start.shows(result := result.remove(empty))
    assert [row["comment"] for row in start.exported_rows() if row["topic"] == "Energy"] == later[:60]


def test_categories_sort_the_open_documents_by_the_chosen_column_and_can_be_exported(start, web_server):
    records = [{"text": "the same in every row", "remark": each["title"]} for each in themed()]
    Path("a.json").write_text(json.dumps(records))
    Path("list.txt").write_text("Coffee\n  > espresso machine\nCycling\n")
    start.open_file("a.json", records)
    start.tune()
    start.control("remark").check()
    start.control("text").uncheck()
    start.shows(subtopic.cluster(records, fields=["remark"]))
    start.button("Close tuning").click()
    sort(start, "list.txt")
    result = subtopic.cluster(records, fields=["remark"], categories=subtopic.read_categories("list.txt"))
    start.shows(result)
    expect(start(".row:not(:has(.new))[draggable] .label")).to_have_text(["Coffee", "Cycling"])
    check_code(start, result)
    body = json.loads(copied(start, "JSON")) | {"documents": records}
    assert web_server.client.post("/v1/cluster", json=body).json() == result.to_dict()

    download = start.export("Categories")
    download.save_as(download.suggested_filename)
    assert list(subtopic.read_categories("a-topics.txt")) == [topic.label for topic in result.clusters]


def test_a_faulty_list_is_named_and_the_topics_stay(app, example):
    Path("list.txt").write_text("> an example of nothing\n")
    app.expect_failure(400)
    sort(app, "list.txt")
    expect(app(".failure")).to_contain_text("Your topics couldn't be used. list.txt, line 1")
    app.shows(example)
