"""Every view, by the rules of axe-core. Set SUBTOPIC_TEST_AXE to its axe.min.js."""

import json
import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

import subtopic
from subtopic.writers.summary.data import Asked

# With `preload`, axe would fetch the style sheets again, which a file's policy refuses.
RUN = """async () => (await axe.run({ preload: false, resultTypes: ["violations"] })).violations.flatMap(
  ({ id, nodes }) => nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`))"""


@pytest.fixture
def audit():
    if not (script := os.environ.get("SUBTOPIC_TEST_AXE")):
        pytest.skip("needs axe-core")
    faults = {}

    def audit(explorer, view, ready):
        expect(explorer(ready).first).to_be_visible()
        if explorer.page.evaluate("typeof axe") == "undefined":
            explorer.page.evaluate(Path(script).read_text("utf-8"))
        faults[view] = explorer.page.evaluate(RUN)

    yield audit
    assert not any(faults.values()), json.dumps(faults, indent=1)


@pytest.mark.parametrize(("scheme", "width"), [("light", 1440), ("dark", 1440), ("light", 360)])
def test_the_served_page(open_app, audit, tickets, scheme, width):
    explorer = open_app(color_scheme=scheme, viewport={"width": width, "height": 720})
    press = explorer.page.keyboard.press
    audit(explorer, "start", ".ways")
    explorer.open_file("tickets.json", tickets[::3])
    explorer(".row").nth(1).locator(".check").click()
    explorer(".row").nth(2).locator(".check").click()
    audit(explorer, "tree", ".selection")
    explorer(".row").nth(1).click()
    explorer.filter("r")
    explorer(".tick").first.check()
    audit(explorer, "documents", "mark.found")
    if width < 700:
        explorer.button("Pictures").click()
    for view, ready in {"Map": ".labels .chip", "Trend": ".bar", "Breakdown": ".cell"}.items():
        explorer.view(view)
        audit(explorer, view, ready)
    explorer.button("Compare").click()
    explorer(".entry").first.click()
    expect(explorer(".spinner")).to_have_count(0)
    audit(explorer, "comparison", ".card")
    explorer.tune()
    explorer("summary").filter(has_text="Copy as code").click()
    explorer.expect_failure(400)
    explorer.control("Number of clusters").fill("0")
    audit(explorer, "tuning and a failure", ".failure")
    if (scheme, width) == ("light", 1440):
        explorer.button("Export").click()
        audit(explorer, "exports", ".menu")
        press("Escape")
        for opener in ("Paste", "Your topics", "File options"):
            explorer.button(opener).click()
            audit(explorer, opener, "dialog")
            press("Escape")


def test_what_is_new_and_an_edit(start, audit, tickets, tmp_path):
    subtopic.cluster(tickets[:60]).save(tmp_path / "old.npz")
    (tmp_path / "new.json").write_text(json.dumps(tickets[30:]))
    start.page.set_input_files("input[type=file]", [tmp_path / "old.npz", tmp_path / "new.json"])
    start(".row:has(.new)").first.click()
    start.page.keyboard.press("F2")
    audit(start, "renaming", "input.name")
    start.page.keyboard.press("Escape")
    start(".card").first.press("m")
    audit(start, "moving", "dialog")


def test_the_file(show, audit, tickets):
    explorer, _ = show("file", tickets[::3], asked=Asked(by=["product"], mean=["rating"]))
    audit(explorer, "breakdown", ".cell")
    explorer.view("Sizes")
    audit(explorer, "sizes", ".tile")
