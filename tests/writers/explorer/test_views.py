"""The trend, the breakdown and the map of documents, and the workbook and figures that are exported from them."""

import io
import json
import subprocess
import sys

import openpyxl
import pytest
from corpora import about
from playwright.sync_api import expect

from subtopic.writers.summary.data import Asked

ASKED = Asked(by=["product"], date="created", mean=["rating"])
LIT = """canvas => {
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  copy.drawImage(canvas, 0, 0);
  const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
  return data.filter((value, index) => index % 4 === 3 && value > 200).length;
}"""


def solar(result):
    return next(topic for topic in result.clusters if 0 in topic.documents)


@pytest.mark.parametrize("place", ["app", "file"])
def test_the_trend_and_the_breakdown_show_the_summary_and_lead_to_its_documents(show, place, tickets):
    explorer, result = show(place, tickets, asked=ASKED)
    topic, summary = solar(result), result.summary(by=["product"], date="created")
    row = summary.topics[result.clusters.index(topic)]
    explorer.view("Trend")
    course = explorer(".courses .entry").filter(has_text=topic.label)
    expect(course).to_contain_text("Rising")
    course.click()
    expect(explorer.row(topic.label)).to_have_attribute("aria-selected", "true")
    names = explorer(".bar").evaluate_all("all => all.map((bar) => bar.title.split(' document')[0])")
    assert names == [f"{period}: {count}" for period, count in zip(summary.timeline.periods, row.series, strict=True)]
    explorer(".bar").last.click()
    expect(explorer(".status")).to_have_text(f"{row.series[-1]} of {row.count}")
    explorer(".narrowing button").click()
    expect(explorer(".card")).to_have_count(row.count)

    explorer.view("Breakdown")
    if place == "app":
        explorer(".menus").get_by_label("Average").select_option("rating")
    cells = explorer("tr").filter(has_text=topic.label).locator("td")
    expect(cells).to_have_text(["▼1.00", "0", "0", "▲30"])
    explorer("tbody .entry").first.focus()
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        explorer.page.keyboard.press(key)
    explorer.lists([each for each in tickets if each["product"] == "Card"])
    expect(explorer(".cell[aria-pressed=true]")).to_be_focused()


def test_a_cell_can_be_clustered_again_and_the_period_chosen(desk, tickets):
    explorer, _ = desk
    explorer.view("Trend")
    explorer(".menus").get_by_label("By").select_option("quarter")
    expect(explorer(".bar")).to_have_count(2)
    explorer(".bar").first.click()
    explorer.button("Cluster these").click()
    expect(explorer("h1")).to_contain_text("created: 2024-Q1")
    explorer.lists([each for each in tickets if each["created"] < "2024-04"])


@pytest.mark.parametrize("place", ["app", "file"])
def test_the_map_lights_what_is_listed_moves_and_lists_an_area(show, place, tickets):
    explorer, result = show(place, tickets)
    page, topic = explorer.page, solar(result)
    explorer.view("Map")
    label = explorer(".labels .chip").filter(has_text=topic.label)
    expect(explorer(".labels .chip:not([data-sub])")).to_have_count(len(result.clusters))
    everything = explorer("canvas").evaluate(LIT)
    label.click()
    expect(explorer(".heading h2")).to_have_text(topic.label)
    expect(label).to_have_attribute("aria-pressed", "true")
    assert 0 < explorer("canvas").evaluate(LIT) < everything

    area, points = explorer(".surface").bounding_box(), result.coordinates()
    page.keyboard.down("Shift")
    page.mouse.move(area["x"] + 10, area["y"] + area["height"] - 10)
    page.mouse.down()
    page.mouse.move(area["x"] + area["width"] / 2, area["y"] + 2)
    page.mouse.up()
    page.keyboard.up("Shift")
    expect(explorer(".status")).to_have_text(f"{(points[:, 0] <= 0.5).sum()} of {len(tickets)}")

    before = label.get_attribute("style")
    explorer(".surface").press("ArrowRight")
    expect(explorer.page.locator(".labels .chip").filter(has_text=topic.label)).not_to_have_attribute("style", before)


def test_the_command_writes_a_report_that_opens_on_the_trend_and_holds_each_column(visit, tickets, tmp_path):
    (tmp_path / "tickets.json").write_text(json.dumps(tickets))
    options = "--by product --by rating --mean rating --date created --every quarter -o report.html"
    command = [sys.executable, "-m", "subtopic", "cluster", "tickets.json", *options.split()]
    subprocess.run(command, cwd=tmp_path, check=True)
    explorer = visit((tmp_path / "report.html").as_uri(), offline=True)
    expect(explorer(".ticks span")).to_have_text(["2024-Q1", "2024-Q2"])
    explorer.view("Breakdown")
    expect(explorer("thead th")).to_have_text(["Topic", "Mean rating", "App", "Card", "Home"])
    explorer(".menus select").select_option("rating")
    expect(explorer("thead th")).to_have_text(["Topic", "Mean rating", "1", "3", "4", "5"])


def test_views_without_data_are_not_offered(show):
    explorer, _ = show("file", about("solar panel", "red wine"))
    expect(explorer(".views > header button")).to_have_text(["Sizes", "Map"])


@pytest.mark.filterwarnings("ignore:.*extension is not supported")
def test_the_workbook_the_figures_and_the_page_hold_what_was_looked_at(desk, visit, tickets, tmp_path):
    explorer, result = desk
    assert (
        "Card" not in explorer.export("HTML").path().read_text("utf-8").partition("</script>")[0].partition("<body>")[2]
    )
    explorer.view("Breakdown")
    expect(explorer("table")).to_be_visible()
    book = openpyxl.load_workbook(io.BytesIO(explorer.export("Workbook").path().read_bytes()))
    cells = {cell for sheet in book for row in sheet.iter_rows(values_only=True) for cell in row}
    assert cells >= {"Card", solar(result).label, *(each["text"] for each in tickets)}
    assert len(book.sheetnames) >= 4

    def choose():
        explorer("dialog").get_by_label("Figure").select_option("trend")
        explorer("dialog").get_by_role("button", name="Export").click()

    figure = explorer.export("Figure…", then=choose)
    assert figure.suggested_filename == "results-trend-topics.svg"
    assert solar(result).label in figure.path().read_text("utf-8")

    explorer.export("HTML").save_as(tmp_path / "sent.html")
    sent = visit((tmp_path / "sent.html").as_uri(), offline=True)
    expect(sent(".views > header button")).to_have_text(["Sizes", "Map", "Breakdown"])


def test_a_cell_lists_only_those_that_count_in_their_first_topic(show):
    texts = about("solar panel", "red wine", "tax return", "coral reef", each=20)
    texts += about("solar panel, red wine", "red wine, solar panel", each=1)
    shops = ["North", "South"] * 40 + ["North"] * 2
    records = [{"text": text, "shop": shop} for text, shop in zip(texts, shops, strict=True)]
    explorer, result = show("file", records, asked=Asked(by=["shop"], count="first"))
    row = max(result.summary(by=["shop"], count="first").topics, key=lambda row: row.also)
    topic = next(topic for topic in result.clusters if topic.label == row.label)
    assert sum(records[each]["shop"] == "North" for each in topic.documents) > row.by["shop"]["North"]
    explorer.view("Breakdown")
    explorer("tr").filter(has_text=row.label).locator(".cell").first.click()
    expect(explorer(".card")).to_have_count(row.by["shop"]["North"])


def test_what_was_set_aside_is_shown_apart(show):
    signature = "Kind regards,\nAnn Lee\nSent from my phone"
    texts = [f"{each} " + "and so on " * 28 + f"is broken.\n\n{signature}" for each in about("solar panel", "red wine")]
    explorer, result = show("file", texts)
    assert result.set_aside.wrapping
    expect(explorer(".card").first.locator(".aside")).to_contain_text("Kind regards")
    expect(explorer(".card").first.locator(".aside")).not_to_contain_text("solar")
