"""The ways in, and what the page says while it waits, finds nothing or fails."""

import pytest
import replay
from corpora import about, themed
from playwright.sync_api import expect
from serving import serving

import subtopic


def test_one_click_shows_the_example_and_back_returns_to_the_start(start, example):
    start(".way").filter(has_text="Try the example").click()
    start.shows(example)
    expect(start.page).to_have_title("mercury · subtopic")
    start.page.go_back()
    expect(start(".ways")).to_be_visible()


def test_a_search_has_a_link_that_gives_others_the_same_topics(start, visit, web_server, example_file):
    hits = subtopic.search(str(example_file), "mercury", limit=50)
    start.page.get_by_label("Source").select_option("mirror")
    start.page.get_by_label("Most results").select_option("50")
    start.search("mercury")
    start.shows(subtopic.cluster(hits))
    start.tune()
    start.control("Algorithm").select_option("stc")
    start.shows(tuned := subtopic.cluster(hits, algorithm="stc"))
    start.button("Share").click()
    expect(start(".toast")).to_have_text("Link copied")
    other = visit(start.clipboard(), web_server.url)
    other.shows(tuned)
    expect(other(".toolbar .summary")).to_contain_text(
        f"50 of {len(subtopic.search(str(example_file), 'mercury'))} results"
    )
    expect(other.page.get_by_label("Source")).to_have_value("mirror")
    expect(other.page.get_by_role("searchbox", name="Search for")).to_have_value("mercury")


def test_a_dropped_file_has_its_columns_guessed_and_they_can_be_changed(start):
    notes = about("solar panel", "red wine", each=16)
    records = [each | {"agent": note} for each, note in zip(themed(), notes, strict=True)]
    table = "title\tsnippet\tagent\n" + "".join("\t".join(record.values()) + "\n" for record in records)
    transfer = start.page.evaluate_handle(
        "text => { const data = new DataTransfer(); data.items.add(new File([text], 'a.tsv')); return data }", table
    )
    start.page.dispatch_event("body", "drop", {"dataTransfer": transfer})
    start.shows(subtopic.cluster(records))
    expect(start.button("Share")).to_be_hidden()
    start.button("title, snippet").click()
    for column in ("agent", "title", "snippet"):
        start.control(column).click()
    start.shows(subtopic.cluster(records, fields=["agent"]))
    start.control("agent").click()
    expect(start.control("agent")).to_be_checked()


def test_pasted_lines_are_clustered(start):
    lines = about("solar panel", "red wine")
    start(".way").filter(has_text="Paste text").click()
    start("dialog textarea").fill("\n\n".join(lines))
    start.button("Find topics").click()
    start.shows(subtopic.cluster(lines))
    start.button("Paste").click()
    expect(start("dialog textarea")).to_have_value("\n\n".join(lines))


@pytest.mark.parametrize("columns", [["agent", "comment"], ["comment"]])
def test_rows_pasted_from_a_spreadsheet_give_the_files_result(start, columns):
    comments = about("solar panel roof", "red wine cellar")
    records = [{"agent": ["Ann Lee", "Bo Diaz"][number % 2], "comment": each} for number, each in enumerate(comments)]
    rows = [columns, *([record[name] for name in columns] for record in records)]
    start.page.evaluate(
        """text => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", text);
        clipboardData.setData("text/html", "<table><tr><td>The same cells</td></tr></table>");
        document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        "".join("\t".join(row) + "\r\n" for row in rows),
    )
    start.shows(subtopic.cluster(comments))


def test_empty_results_say_what_to_do(start):
    start.search("zqzqzq")
    expect(start(".empty")).to_have_text(
        ["The search found nothingCheck the spelling, or try fewer or more general words."]
    )
    start.open_file("two.json", ["apple", "bridge"])
    expect(start(".empty")).to_contain_text(["No topics found"])
    expect(start(".card")).to_have_text(["apple", "bridge"])


def test_a_slow_request_says_so_and_can_be_cancelled(app, example):
    app.page.route("**/explorer/search", lambda route: None)
    app.search("planet")
    expect(app(".progress")).to_contain_text("Searching web…")
    with app.page.expect_event("requestfailed"):
        app.button("Cancel").click()
    expect(app(".progress")).to_be_hidden()
    app.shows(example)


def test_an_unreadable_file_is_named_and_the_result_stays(app, example):
    app.expect_failure(400)
    app.open_file("paper.pdf", b"%PDF-1.4\n\0\0\1")
    expect(app(".failure")).to_contain_text("paper.pdf is a PDF")
    expect(app(".failure")).to_contain_text("Try CSV")
    app.shows(example)


def test_a_server_that_was_away_can_be_tried_again(start, example):
    start.expect_failure("ERR_FAILED")
    start.page.route("**/explorer/cluster", lambda route: route.abort(), times=1)
    start(".way").filter(has_text="Try the example").click()
    expect(start(".failure")).to_contain_text("Check that subtopic serve is still running")
    start.button("Try again").click()
    start.shows(example)
    expect(start(".failure")).to_be_hidden()


@pytest.mark.parametrize(
    ("parameter", "cause"),
    [
        ("gather={", "link is damaged"),
        ("options=null", "link is damaged"),
        ('gather={"settings":{},"keys":["gone"]}', "no longer in the results"),
        ("algorithm=lingoo", "lingoo"),
    ],
)
def test_a_bad_link_is_explained(open_app, parameter, cause):
    explorer = open_app()
    explorer.expect_failure(400)
    explorer.page.goto(f"{explorer.page.url}?example=mercury&{parameter}")
    expect(explorer(".failure")).to_contain_text(cause)
    expect(explorer(".ways")).to_be_visible()


def test_a_token_is_asked_for_once_and_a_failing_source_is_told(visit):
    refusing = replay.serving(lambda _: replay.Answer({"error": "no such index"}, 404))
    with refusing as index, serving("--token", "sesame", "--source", f"opensearch:{index.url}/docs") as server:
        explorer = visit("about:blank", server.url)
        explorer.expect_failure(401)
        explorer.expect_failure(502)
        explorer.page.goto(server.url)
        for heading, token in (("needs a token", "barley"), ("was refused", "sesame")):
            expect(explorer("dialog")).to_contain_text(heading)
            explorer("dialog input").fill(token)
            explorer.button("Continue").click()
        explorer.search("anything")
        expect(explorer(".failure")).to_contain_text("The search failed")
        expect(explorer(".failure")).to_contain_text("404")
