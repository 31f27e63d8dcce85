"""Finding documents by their words."""

from corpora import about
from playwright.sync_api import expect

import subtopic


def test_words_are_found_anywhere_in_any_order_and_without_their_accents(show):
    filler = "and so on " * 1500
    texts = [f"Les États-Unis {filler} mercury {filler} in Łódź's fish", "mercury in fish", "C++ (or not)"]
    explorer, _ = show("file", [*texts, *about("solar panel")])
    for sought, count, found in [
        ("fish MERCURY", 2, ["mercury", "fish", "mercury", "fish"]),
        ('"mercury in fish"', 1, ["mercury in fish"]),
        ("etats lodz’s", 1, ["États", "Łódź's"]),
        ("c++ (", 1, ["C++", "("]),
    ]:
        explorer.filter(sought)
        expect(explorer(".status")).to_have_text(f"{count} of 9")
        expect(explorer("mark.found")).to_have_text(found)
        expect(explorer("mark.found").last).to_be_in_viewport()


def test_a_filter_that_finds_nothing_here_leads_to_all_documents(app, example):
    app.row(next(each.label for each in example.clusters if "Freddie" in each.label)).click()
    app.filter("mercury fish")
    app.button("Filter all documents").click()
    expect(app(".facts input")).to_have_value("mercury fish")
    expected = [each["title"] for each in example.documents if "fish" in (each["title"] + each["snippet"]).lower()]
    expect(app(".card h3")).to_have_text(expected)


def test_cluster_these_takes_what_the_filter_shows_and_so_does_its_link(app, documents):
    app.filter("planet")
    app.button("Cluster these").click()
    shown = [each for each in documents if "planet" in (each["title"] + each["snippet"]).lower()]
    app.shows(result := subtopic.cluster(shown, query="mercury"))
    app.page.reload()
    app.shows(result)
    app("h1").get_by_role("button", name="mercury").click()
    app.filter(f'"{documents[0]["title"]}"')
    expect(app(".card")).to_have_count(1)
    expect(app.button("Cluster these")).to_have_count(0)
