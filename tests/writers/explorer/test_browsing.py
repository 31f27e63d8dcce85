"""The tree, the map and the documents, which the app, the file and the notebook share."""

import re
from dataclasses import replace
from itertools import combinations

import pytest
from corpora import about, nonsense, themed
from playwright.sync_api import expect

import subtopic
from subtopic.writers import View
from subtopic.writers.explorer import ties
from subtopic.writers.explorer.page import page_of

PHONE = {"viewport": {"width": 360, "height": 720}, "has_touch": True, "is_mobile": True}


def titles(result, positions):
    return [result.documents[position]["title"] for position in positions]


def test_a_topic_lists_its_documents_with_their_ties(show, place, documents):
    explorer, result = show(place, documents, "mercury")
    topic = result.clusters[0]
    explorer.row(topic.label).click()
    expect(explorer(".card h3")).to_have_text(titles(result, topic.documents))
    marked = explorer(".card").first.locator("mark").all_inner_texts()
    assert result.explain(topic, topic.documents[0])[0] in marked
    assert set(map(str.lower, marked)) <= set(map(str.lower, result.explain(topic, topic.documents[0])))
    expect(explorer.tile(topic.label)).to_have_attribute("aria-pressed", "true")

    explorer.button(f"{len(result.unclustered)} unclustered").click()
    expect(explorer(".card h3")).to_have_text(titles(result, result.unclustered))


def test_the_map_gives_each_topic_its_share_and_zooms(show, documents):
    explorer, result = show("file", documents, "mercury")
    tiles = explorer(".tile:not(.nested)").evaluate_all(
        """tiles => tiles.map((tile) => [tile.title,
            ...["x", "y", "width", "height"].map((name) => Number(tile.style.getPropertyValue(`--${name}`)))])"""
    )
    shares = [width * height / int(re.search(r"(\d+) documents?$", name)[1]) for name, _, _, width, height in tiles]
    assert shares == pytest.approx([shares[0]] * (len(result.clusters) + 1))
    for (_, x, y, width, height), (_, left, top, across, down) in combinations(tiles, 2):
        assert min(x + width - left, left + across - x, y + height - top, top + down - y) < 0.01

    topic = next(each for each in result.clusters if not each.clusters)
    explorer.tile(topic.label).dblclick()
    expect(explorer(".tile")).to_have_text(titles(result, topic.documents))
    explorer(".tile").last.click()
    expect(explorer(".card").last).to_be_focused()
    explorer.button("Zoom out").click()
    expect(explorer(".tile:not(.nested)")).to_have_count(len(tiles))


def test_sub_topics_open_in_the_tree_and_the_map(app, documents):
    result = subtopic.cluster(documents, algorithm="ahc", n_clusters=2)
    app.page.goto(app.page.url + '&algorithm=ahc&options={"n_clusters":2}')
    app.shows(result)
    parent = next(each for each in result.clusters if each.clusters)
    app.row(parent.label).locator(".twisty").click()
    expect(app(".row[aria-level='2'] .label")).to_have_text([child.label for child in parent.clusters])
    app.row(parent.label).click()
    app.button("Zoom in").click()
    child = max(parent.clusters, key=lambda each: len(each.documents))
    app.tile(child.label).click(position={"x": 10, "y": 10})
    expect(app(".card h3")).to_have_text(titles(result, child.documents))


def test_a_paper_is_cited_and_its_abstract_opens_at_the_tie(show):
    filler = " ".join(map(nonsense, range(80)))
    cited = {"authors": ["Ash B", "Cole D"], "journal": "Notes", "year": 1999}
    papers = [{"title": "A paper", "abstract": f"{filler}. {each['snippet']}"} | cited for each in themed()]
    explorer, _ = show("app", papers)
    explorer.tune()
    explorer.control("Number of clusters").fill("2")
    explorer.shows(subtopic.cluster(papers, n_clusters=2))
    explorer(".row").nth(1).click()
    card = explorer(".card").first
    expect(card.locator(".citation")).to_have_text("Ash B et al. · Notes · 1999")
    expect(card.locator("p mark").first).to_be_visible()
    expect(card).not_to_contain_text(filler)
    card.get_by_role("button", name="More").click()
    expect(card).to_contain_text(filler)


def test_the_keyboard_alone_goes_from_the_start_to_a_selection(start, example):
    press, tab_to = start.page.keyboard.press, start.tab_to
    tab_to(start(".way").last)
    press("Enter")
    tab_to(start.row("All documents"))
    first, second = example.clusters[:2]
    for key in ("ArrowDown", "Space", "ArrowDown", "Space"):
        press(key)
    expect(start(".heading h2")).to_have_text(second.label)
    tab_to(start.tile(second.label))
    press("Enter")
    expect(start(".sizes .trail")).to_contain_text(second.label)
    press("Escape")
    expect(start.tile(second.label)).to_be_focused()
    start.row(second.label).focus()
    tab_to(start.button("Cluster again"), most=1)
    press("Enter")
    expect(start("h1")).to_contain_text(f"{first.label} + {second.label}")
    expect(start("h1")).to_be_focused()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_has_the_contrast_that_wcag_asks(open_app, example, scheme):
    explorer = open_app("?example=mercury", color_scheme=scheme)
    explorer.row(example.clusters[0].label).click()
    explorer.tune()
    measured = explorer.page.evaluate(
        """() => {
        const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
        const luminance = (colour) => {
          pen.fillStyle = colour;
          pen.fillRect(0, 0, 1, 1);
          const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((byte) => ((byte / 255 + 0.055) / 1.055) ** 2.4);
          return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
        };
        const ground = (element) => {
          const colour = getComputedStyle(element).backgroundColor;
          return colour === "rgba(0, 0, 0, 0)" ? ground(element.parentElement) : luminance(colour);
        };
        const texts = [...document.body.querySelectorAll("*")].filter(
          (each) => each.checkVisibility() && [...each.childNodes].some((node) => node.data?.trim()));
        const ratios = texts.map((each) => [luminance(getComputedStyle(each).color) / ground(each), each.textContent]);
        return { page: ground(document.body), ratios };
        }"""
    )
    assert (measured["page"] > 0.5) == (scheme == "light")
    assert len(measured["ratios"]) > 100
    assert [text for ratio, text in measured["ratios"] if 1 / 4.5 < ratio < 4.5] == []


def test_a_phone_shows_one_pane_at_a_time_and_nothing_sticks_out(open_app, example):
    explorer = open_app("?example=mercury", **PHONE)

    def fits():
        edges = explorer(".toolbar button, .topbar button, .selection, .pane:not(.column)").evaluate_all(
            "all => all.flatMap((each) => [each.getBoundingClientRect().left, each.getBoundingClientRect().right])"
        )
        assert min(edges) >= 0
        assert max(*edges, explorer.page.evaluate("document.documentElement.scrollWidth")) <= 360

    topic = example.clusters[0]
    explorer.row(topic.label).locator(".check").tap()
    fits()
    explorer.row(topic.label).tap()
    expect(explorer(".card")).to_have_count(len(topic.documents))
    expect(explorer(".tree")).to_be_hidden()
    fits()
    explorer(".segmented").get_by_role("button", name="Pictures").tap()
    expect(explorer.tile(topic.label)).to_be_in_viewport()
    explorer.button("Compare").tap()
    explorer.tune()
    fits()


def test_right_to_left_documents_run_right_to_left_beside_others(show):
    explorer, _ = show("file", about("كرة القدم", "מזג האוויר", "solar panel"))
    directions = explorer(".card .line").evaluate_all("all => all.map((each) => getComputedStyle(each).direction)")
    assert directions == ["rtl"] * 12 + ["ltr"] * 6
    explorer.row("كرة القدم").click()
    expect(explorer(".card mark").filter(has_text="كرة القدم")).to_have_count(6)


def test_20000_documents_are_drawn_only_as_they_are_reached(show):
    lines = about("solar panel", "red wine", each=50)
    explorer, _ = show("app", [{"text": line} for line in lines * 199 + ["a needle"] * 100])
    drawn = explorer(".card").count()
    assert 0 < drawn < 200
    explorer(".card").last.scroll_into_view_if_needed()
    expect(explorer(".card").nth(drawn)).to_be_attached()
    explorer.filter("NEEDLE")
    expect(explorer(".status")).to_have_text("100 of 20,000")
    explorer.row("red wine").click()
    explorer.button("Zoom in").click()
    assert explorer("body *").count() < 2000


def test_the_boundary_is_marked_and_the_rest_of_a_topic_is_listed_and_zoomed_to(visit, tmp_path):
    result = subtopic.cluster(about("solar panel", each=10))
    whole = subtopic.Topic(("solar panel",), tuple(range(10)), (1.0,) * 10, (), 1.0)
    part = replace(
        whole,
        labels=("roofs",),
        documents=whole.documents[:6],
        memberships=whole.memberships[:6],
        core=whole.documents[:4],
    )
    page = tmp_path / "page.html"
    page.write_text(
        page_of(replace(result, clusters=(replace(whole, clusters=(part,)),), unclustered=()), View()), "utf-8"
    )
    explorer = visit(page.as_uri())
    rest = [result.documents[position]["text"] for position in whole.documents[6:]]
    explorer.tile("roofs").click()
    expect(explorer(".card:has(.badge)")).to_have_count(2)
    explorer.tile("Others").click()
    expect(explorer(".card .line")).to_have_text(rest)
    explorer.tile("Others").click()
    expect(explorer(".tile")).to_have_text(rest)


def test_in_a_large_topic_every_document_that_has_ties_is_highlighted(show, monkeypatch):
    monkeypatch.setattr(ties, "_DOCUMENTS_EXPLAINED", 4)
    records = [{"text": each} for each in about("refund", "solar panel", each=10) + about("refunds", each=3)]
    explorer, result = show("file", records)
    topic = next(each for each in result.clusters if len(records) - 1 in each.documents)
    explorer.row(topic.label).click()
    expect(explorer(".card:has(mark)")).to_have_count(13)


def test_arrows_move_through_the_tiles_by_where_they_lie(app):
    moves = 0
    for tile in app(".tile:not(.parent)").all():
        here = tile.bounding_box()
        for key, start, length in (("ArrowRight", "x", "width"), ("ArrowDown", "y", "height")):
            tile.press(key)
            there = app(".tile:focus").bounding_box()
            assert there == here or 0 <= there[start] - here[start] - here[length] < 12
            moves += there != here
    assert moves >= 10


def test_the_focus_is_kept_after_a_cards_label_and_after_clearing_the_selection(app, example):
    app(".chip").first.press("Enter")
    expect(app(".documents .scroller")).to_be_focused()
    app.row(example.clusters[0].label).click()
    app.page.keyboard.press("Space")
    app.button("Clear the selection").press("Enter")
    expect(app.row(example.clusters[0].label)).to_be_focused()


def test_a_phone_held_sideways_has_room_for_the_map_and_a_small_one_shows_errors(open_app):
    explorer = open_app("?example=mercury", **PHONE | {"viewport": {"width": 844, "height": 340}})
    explorer(".panes > .segmented").get_by_role("button").nth(1).tap()
    assert explorer(".canvas").bounding_box()["height"] > 200
    explorer.button("Export").tap()
    explorer(".menu button").last.scroll_into_view_if_needed()
    expect(explorer(".menu button").last).to_be_in_viewport(ratio=0.9)
    explorer.page.keyboard.press("Escape")
    explorer.page.set_viewport_size({"width": 320, "height": 480})
    explorer(".brand").tap()
    explorer(".way").last.scroll_into_view_if_needed()
    explorer.expect_failure(400)
    explorer.open_file("paper.pdf", b"%PDF-1.4\n\0\0\1")
    expect(explorer(".failure")).to_be_in_viewport(ratio=0.99)
