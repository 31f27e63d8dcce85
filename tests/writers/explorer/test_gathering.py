"""Scatter/Gather, and the browser's history."""

from playwright.sync_api import expect

import subtopic


def gathered(result, *topics, **settings):
    positions = sorted({position for topic in topics for position in topic.documents})
    return subtopic.cluster([result.documents[position] for position in positions], query=result.query, **settings)


def test_selections_nest_and_back_forward_and_breadcrumbs_retrace_them(app, example):
    chosen = example.clusters[:3]
    for topic in chosen:
        app.row(topic.label).locator(".check").click()
    app.button("Cluster again").click()
    app.shows(first := gathered(example, *chosen))
    app.row(first.clusters[0].label).click()
    app.button("Cluster these").click()
    app.shows(second := gathered(first, first.clusters[0]))
    names = ["mercury", " + ".join(topic.label for topic in chosen), first.clusters[0].label]
    expect(app("h1 bdi")).to_have_text(names)

    app.page.go_back()
    app.shows(first)
    expect(app(".heading h2")).to_have_text(first.clusters[0].label)
    app.page.go_forward()
    app.shows(second)
    app("h1").get_by_role("button", name="mercury", exact=True).click()
    app.shows(example)
    app.page.go_back()
    app.shows(second)


def test_a_tuned_selection_outlives_a_reload_and_so_does_back(app, example):
    chosen = example.clusters[:2]
    for topic in chosen:
        app.tile(topic.label).click(modifiers=["Shift"], position={"x": 10, "y": 10})
    app.button("Cluster again").click()
    app.shows(gathered(example, *chosen))
    app.tune()
    app.control("Algorithm").select_option("lingo")
    app.shows(tuned := gathered(example, *chosen, algorithm="lingo"))
    app.page.reload()
    app.shows(tuned)
    app.page.go_back()
    app.shows(example)
