"""Users' text stays text."""

import pytest
import replay
from corpora import about
from playwright.sync_api import expect

import subtopic
from subtopic.writers import View
from subtopic.writers.explorer.page import page_of

IMAGE = "<img src=x onerror=alert(1)>"
MARKUP = [IMAGE, "</script><script>alert(2)</script>", "<!--<script>", '"></iframe><svg onload=alert(3)>']
NOT_LINKS = [
    "javascript:alert(4)",
    " JaVaScRiPt:alert(5)",
    "java\tscript:alert(6)",
    "data:text/html,x",
    "//example.org",
]
LINK = 'https://example.org/?a="><img src=x>'
INJECTED = "img[src=x], [onerror], [onload]"


def test_markup_in_titles_and_the_query_stays_text_and_only_web_links_are_links(show, place):
    records = [
        *({"title": each, "snippet": each} for each in MARKUP),
        *({"title": "No link", "url": each} for each in NOT_LINKS),
        {"title": "A link", "url": LINK},
        *({"title": each} for each in about("solar panel", "red wine")),
    ]
    explorer, _ = show(place, records, query="".join(MARKUP))
    assert explorer(".card h3").all_inner_texts()[: len(MARKUP)] == MARKUP
    expect(explorer("h1").first).to_have_text("results.json" if place == "app" else "".join(MARKUP))
    assert set(explorer.root.locator("a").evaluate_all("all => all.map((a) => a.getAttribute('href'))")) == {LINK}
    expect(explorer.root.locator(INJECTED)).to_have_count(0)
    expect(explorer.page.locator(INJECTED)).to_have_count(0)


def test_markup_in_labels_stays_text(show, place):
    # No label that is found has markup, but a preferred one is the caller's own text.
    labels = ["<img src=x onerror=solar(panel)", "</script> red wine"]
    records = [{"title": each} for each in about("img src x onerror solar panel", "script red wine")]
    explorer, result = show(place, records, preferred_labels=labels)
    assert {topic.label for topic in result.clusters} == set(labels)
    for label in labels:
        explorer.tile(label).click()
        expect(explorer(".heading h2")).to_have_text(label)
    expect(explorer.root.locator(INJECTED)).to_have_count(0)


def test_markup_in_file_names_columns_and_errors_stays_text(start):
    start.open_file(f"{IMAGE}.json", [{IMAGE: each} for each in about("solar panel roof", "red wine cellar")])
    expect(start("h1")).to_have_text(f"{IMAGE}.json")
    start.button(IMAGE).click()
    expect(start.control(IMAGE)).to_be_checked()
    start.expect_failure(400)
    start.open_file(f"{IMAGE}.pdf", b"%PDF-1.4\n\0\0\1")
    expect(start(".failure")).to_contain_text(f"{IMAGE}.pdf")
    expect(start.page.locator(INJECTED)).to_have_count(0)


def test_the_server_sends_a_strict_policy(web_server):
    policy = web_server.client.get("/").headers["content-security-policy"]
    rules = dict(rule.split(" ", 1) for rule in policy.split("; "))
    assert rules.pop("require-trusted-types-for") == "'script'"
    assert {rules[name] for name in ("default-src", "base-uri", "form-action", "frame-ancestors")} == {"'none'"}
    assert set(rules.values()) == {"'none'", "'self'"}


def test_the_policy_would_stop_markup_and_requests_and_these_tests_would_notice(show, place):
    explorer, _ = show(place, [{"text": each} for each in about("solar panel")])
    with pytest.raises(Exception, match="TrustedHTML"):
        explorer("body").evaluate("body => { body.innerHTML = '<b>x</b>'; }")
    with replay.serving(lambda _: "reached") as other:
        explorer("body").evaluate("(_, url) => fetch(url).catch(() => null)", other.url)
        assert other.requests == []
    expect(explorer(".tree")).to_be_visible()
    assert any("Content Security Policy" in each for each in explorer.problems)
    explorer.problems.clear()


def test_the_notebook_view_cannot_reach_the_notebook(show):
    explorer, _ = show("notebook", about("solar panel"))
    with pytest.raises(Exception, match="SecurityError"):
        explorer("body").evaluate("() => parent.document.title")


def test_half_a_character_does_not_stop_a_page_being_written():
    result = subtopic.cluster(["broken \ud83d emoji"], query="\ud83d")
    assert page_of(result, View(explain=result.explain)).encode()
