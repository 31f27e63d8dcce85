"""Editing topics on screen. Each edit gives what the library's method gives."""

import pytest
from corpora import about
from playwright.sync_api import expect

import subtopic


def test_each_edit_by_mouse_is_undone_and_redone(app, example):
    first, second, third, fourth, *_ = (topic.label for topic in example.clusters)
    steps = [example]

    def gives(result):
        steps.append(result)
        app.shows(result)

    app.row(first).locator(".label").dblclick()
    app("input.name").fill("<b>Mine</b>")
    app("h1").click()
    gives(example.rename(first, "<b>Mine</b>"))
    expect(app(".heading h2")).to_have_text("<b>Mine</b>")

    app.row(second).drag_to(app.row(third))
    gives(steps[-1].merge([third, second], third))
    app.button("Split").click()
    gives(steps[-1].split(third))

    app.row(fourth).click()
    for place in (0, 1):
        app(".tick").nth(place).check()
    app.button("Move to…").click()
    app("dialog select").select_option(label="<b>Mine</b>")
    app.button("Move").click()
    moved = next(topic for topic in steps[-1].clusters if topic.label == fourth).documents[:2]
    gives(steps[-1].move(moved, "<b>Mine</b>", source=fourth))
    app.button("Remove").click()
    gives(steps[-1].remove(fourth))

    assert app.exported_json()["clusters"] == steps[-1].to_dict()["clusters"]
    for result in steps[-2::-1]:
        app.button("Undo the last change").click()
        app.shows(result)
    expect(app.button("Undo the last change")).to_be_disabled()
    for result in steps[1:]:
        app.button("Redo").click()
        app.shows(result)


def test_each_edit_by_keyboard(app, example):
    first, second, third, *_ = (topic.label for topic in example.clusters)

    def press(*keys):
        for key in keys:
            app.page.keyboard.press(key)

    app.tab_to(app.row("All documents"))
    press("ArrowDown", "F2", "n", "o", "Escape", "F2", "O", "n", "e", "Enter")
    app.shows(result := example.rename(first, "One"))
    expect(app.row("One")).to_be_focused()

    press("Space", "ArrowDown", "Space")
    app.tab_to(app.button("Merge"), most=3)
    press("Enter")
    app.shows(result := result.merge(["One", second]))
    expect(app(".row[aria-selected=true]")).to_be_focused()
    merged = app(".row[aria-selected=true] .label").inner_text()
    press("s")
    app.shows(result.split(merged))
    press("Control+z")
    app.shows(result)

    app.row(third).click()
    app.tab_to(app(".documents .scroller"))
    press("ArrowDown", "ArrowDown", "Space", "m", "End")
    app.tab_to(app.button("Move"), most=3)
    press("Enter")
    app.shows(result := result.move(example.clusters[2].documents[1], None, source=third))
    expect(app(".documents .scroller")).to_be_focused()

    app.row(third).focus()
    press("Delete")
    app.shows(result.remove(third))
    expect(app(".row[aria-selected=true]")).to_be_focused()
    press("Control+z")
    app.shows(result)
    press("Control+Shift+z")
    app.shows(result.remove(third))


def rename(explorer, label, name):
    explorer.row(label).click()
    explorer.button("Rename").click()
    explorer("input.name").fill(name)
    explorer.page.keyboard.press("Enter")


def test_what_is_done_during_an_edit_waits_for_it(app, example):
    first, second, *_ = (topic.label for topic in example.clusters)
    request = app.hold("edit")
    rename(app, first, "One")
    rename(app, second, "Two")
    app.page.keyboard.press("Control+z")
    request().continue_()
    expect(app.button("Redo")).to_be_enabled()
    app.shows(result := example.rename(first, "One"))
    app.button("Redo").click()
    app.shows(result.rename(second, "Two"))


def test_a_refused_edit_is_explained_and_changes_nothing(app, example):
    first, second, *_ = (topic.label for topic in example.clusters)
    with pytest.raises(subtopic.SubtopicError) as refusal:
        example.rename(first, second)
    app.expect_failure(400)
    rename(app, first, second)
    expect(app(".failure")).to_contain_text(f"That edit wasn't made. {refusal.value}", ignore_case=True)
    app.shows(example)


def test_tuning_says_that_it_drops_the_edits_and_undo_brings_them_back(app, example, documents):
    rename(app, example.clusters[0].label, "One")
    app.tune()
    app.control("Algorithm").select_option("stc")
    app.shows(subtopic.cluster(documents, algorithm="stc"))
    expect(app(".toast")).to_contain_text("without your edits")
    app.button("Undo").click()
    app.shows(example.rename(example.clusters[0], "One"))
    expect(app.control("Algorithm")).to_have_value("semantic")


def test_a_reload_asks_first_until_the_edits_are_saved(app, example, tmp_path):
    rename(app, example.clusters[0].label, "One")
    app.shows(edited := example.rename(example.clusters[0], "One"))
    # They are asked about even while other documents are on screen.
    app.button("Cluster these").click()
    expect(app("h1 bdi")).to_have_count(2)
    with app.page.expect_event("dialog"):
        app.page.evaluate("setTimeout(() => location.reload())")
    app.page.go_back()
    app.shows(edited)
    assert app.problems.pop() == "dialog: beforeunload"

    app.export("Topics").save_as(tmp_path / "mine.npz")
    assert subtopic.load(tmp_path / "mine.npz").clusters == edited.clusters
    app.page.reload()
    app.shows(example)
    app.open_file("mine.npz", (tmp_path / "mine.npz").read_bytes())
    app.shows(edited)


def test_the_pictures_and_the_exports_follow_an_edit(desk, tickets):
    explorer, result = desk
    kept, other, _ = (topic.label for topic in result.clusters)
    explorer.view("Map")
    expect(explorer(".labels .chip:not([data-sub])")).to_have_count(3)
    explorer.row(other).drag_to(explorer.row(kept))
    expect(explorer(".labels .chip:not([data-sub])")).to_have_count(2)
    explorer.view("Breakdown")
    expect(explorer("tbody .entry").filter(has_text=kept).first.locator(".count")).to_have_text("60")
    rows = explorer.exported_rows()
    assert sum(row["topic"] == kept for row in rows) == 60
    assert [row["product"] for row in rows] == [each["product"] for each in tickets]


def test_only_the_listed_passage_of_a_document_is_moved(start):
    wines, panels = about("red wine cellar", each=12), about("solar panel roof", each=12)
    texts = [f"I like the {wine}. I dislike the {panel}." for wine, panel in zip(wines, panels, strict=True)]
    result = subtopic.cluster(texts, passages=True)
    start.open_file("a.json", texts)
    start.tune()
    start.control("Passages").check()
    start.shows(result)
    topic = result.clusters[0]
    start.row(topic.label).click()
    expect(start(".card .passage").first).to_have_text(topic.passages[0])
    start(".card").first.press("m")
    start("dialog select").select_option(label="No topic")
    start.button("Move").click()
    start.shows(moved := result.move(topic.documents[0], None, source=topic))
    assert start.exported_json()["clusters"] == moved.to_dict()["clusters"]
    assert moved.unclustered == ()
