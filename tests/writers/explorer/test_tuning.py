"""Settings, their copies as code, and the comparison."""

import json
import re
from contextlib import ExitStack
from pathlib import Path

import pytest
import replay
from copying import clusters_of_command, copied, result_of_python
from corpora import about, themed
from playwright.sync_api import expect
from serving import serving, wait_until

import subtopic
from subtopic.base.options import ALGORITHMS


def test_every_option_but_the_operators_has_a_control_with_its_meaning(app):
    app.tune()
    for name, algorithm in ALGORITHMS.items():
        app.control("Algorithm").select_option(name)
        offered = {option: each.meaning for option, each in algorithm.options().items() if not each.operator_only}
        shown = app(".control:has(> label[title])").evaluate_all(
            "all => all.map((each) => [each.firstChild.title, each.lastChild.textContent])"
        )
        assert dict(shown) == offered


def test_each_kind_of_control_applies_live_and_reset_undoes_all(app, documents, example):
    app.tune()
    app.control("Algorithm").select_option("lingo")
    app.control("Factorization").select_option("svd")
    app.control("Assign all").check()
    app.control("Phrase boost").fill("4.5")
    app.control("Stop words").fill("planet, outboard\n")
    options = {"factorization": "svd", "assign_all": True, "phrase_boost": 4.5, "stop_words": ["planet", "outboard"]}
    app.shows(subtopic.cluster(documents, algorithm="lingo", options=options))
    app.button("Reset").click()
    app.shows(example)
    expect(app.control("Stop words")).to_have_value("")


def test_a_refused_setting_is_explained_and_dismissing_it_undoes_it(app, example):
    app.expect_failure(400)
    app.tune()
    app.control("Number of clusters").fill("0")
    expect(app(".failure")).to_contain_text("“Number of clusters” must be")
    app.button("Dismiss").click()
    expect(app.control("Number of clusters")).to_have_value("")
    app.shows(example)


def test_a_late_reply_never_overwrites_a_newer_one(app, documents):
    # The first reply is read in full and held, so that cancelling its request can't be what stops it.
    app.page.evaluate(
        """() => {
        const real = fetch;
        window.fetch = async (...request) => {
          window.fetch = real;
          const bytes = await (await real(...request)).arrayBuffer();
          await new Promise((resolve) => { window.release = resolve; });
          return { ok: true, headers: new Headers(), arrayBuffer: async () => bytes };
        };
        }"""
    )
    app.tune()
    app.control("Number of clusters").fill("2")
    wait_until(lambda: app.page.evaluate("'release' in window"))
    app.control("Number of clusters").fill("5")
    app.shows(newer := subtopic.cluster(documents, n_clusters=5))
    app.page.evaluate("() => { release(); return new Promise((resolve) => setTimeout(resolve)); }")
    app.shows(newer)
    expect(app.control("Number of clusters")).to_have_value("5")


def test_a_click_or_a_key_bans_a_label_and_undo_restores_it(app, documents, example):
    label = example.clusters[0].label
    without = subtopic.cluster(documents, options={"banned_labels": [label]})
    assert label not in [topic.label for topic in without.clusters]
    app.row(label).click()
    app.button("Ban label").click()
    app.shows(without)
    app.button("Undo").click()
    app.shows(example)
    app.row(label).click()
    app.page.keyboard.press("b")
    app.shows(without)


@pytest.mark.parametrize("origin", ["file", "selection"])
def test_copied_settings_give_the_same_topics(start, web_server, tmp_path, monkeypatch, documents, origin, capsys):
    name, column, word = "-it's $(a) file.json", 'what, "exactly"?', 'it\'s "$HOME" \\ `x` é'
    records = [{"title": each["title"], column: each["snippet"], "text": "unread"} for each in documents]
    monkeypatch.chdir(tmp_path)
    Path(name).write_text(json.dumps(records))
    start.open_file(name, records)
    start.tune()
    start.control(column).check()
    start.control("text").uncheck()
    start.control("Algorithm").select_option("lingo")
    start.control("Assign all").check()
    start.control("Phrase boost").fill("0.25")
    start.control("Language").select_option("en")
    start.control("Banned labels").fill(f"planet\n{word}")
    start.control("Query").fill("-mercury's")
    expect(start(".results")).to_have_attribute("aria-busy", "false")
    if origin == "selection":
        for place in range(1, 5):
            start(".row").nth(place).locator(".check").click()
        start.button("Cluster again").click()
        expect(start("h1 bdi")).to_have_count(2)
    download = start.export("JSON")
    shown = json.loads(download.path().read_text("utf-8"))
    exported = shown.pop("documents")
    assert (shown["algorithm"], shown["query"], shown["unclustered"]) == ("lingo", "-mercury's", [])
    if origin == "selection":
        download.save_as(download.suggested_filename)

    start("summary").filter(has_text="Copy as code").click()
    result = result_of_python(copied(start, "Python"))
    assert result.to_dict() == shown
    assert result.clusters[0].label in capsys.readouterr().out
    assert result.algorithm.banned_labels == ("planet", word)
    assert clusters_of_command(copied(start, "CLI")) == shown["clusters"]
    body = json.loads(copied(start, "JSON")) | {"documents": exported}
    assert web_server.client.post("/v1/cluster", json=body).json() == shown


@pytest.fixture(scope="module")
def services(shared):
    """A server with a stand-in for each kind of search service, and where each stand-in is."""
    with ExitStack() as stack:
        played = {kind: replay.serving(replay.replayed(kind, shared / "samples")) for kind in replay.SAMPLES}
        places = {kind: f"{kind}:{stack.enter_context(each).url}/docs" for kind, each in played.items()}
        yield stack.enter_context(serving(*(f"--source={place}" for place in places.values()))), places


@pytest.mark.parametrize("kind", replay.SAMPLES)
def test_a_search_of_each_service_is_shared_and_copied_as_code(visit, services, kind, tmp_path, monkeypatch):
    server, places = services
    monkeypatch.chdir(tmp_path)
    explorer = visit(f"{server.url}/?source={kind}&q=-a+test&limit=50&algorithm=stc", server.url)
    download = explorer.export("JSON")
    download.save_as(download.suggested_filename)
    shown = json.loads(download.path().read_text("utf-8"))
    assert shown["documents"]
    explorer.button("Share").click()
    explorer.page.goto(wait_until(explorer.clipboard))
    assert explorer.exported_json() == shown

    explorer.tune()
    explorer("summary").filter(has_text="Copy as code").click()
    python, command = (copied(explorer, each) for each in ("Python", "CLI"))
    assert ("subtopic.search(" in python) == (kind in ("pubmed", "arxiv", "wikipedia", "openalex"))
    assert "127.0.0.1" not in python + command
    # Pointed at the stand-in, the code never reaches the public service.
    assert result_of_python(python.replace(f'"{kind}"', f'"{places[kind]}"')).to_dict()["clusters"] == shown["clusters"]
    if kind in ("pubmed", "solr"):
        assert clusters_of_command(command.replace(f" {kind} ", f" {places[kind]} ")) == shown["clusters"]


def test_algorithms_stand_side_by_side_with_their_times(app, documents):
    app.button("Compare").click()
    results = {name: subtopic.cluster(documents, algorithm=name) for name in ALGORITHMS}
    for name, result in results.items():
        column = app(f".column[aria-label={name}]")
        expect(column.locator(".entry bdi")).to_have_text([*(each.label for each in result.clusters), "Unclustered"])
        expect(column.locator(".time")).to_have_text(re.compile(r"^[\d.]+ m?s$"))

    picked = set(results["semantic"].clusters[0].documents)
    app(".entry").first.click()
    expect(app(".card")).to_have_count(len(picked))
    shares = [(len(picked & set(each.documents)), len(each.documents)) for each in results["stc"].clusters]
    counts = [f"{shared} of {size}" if shared else str(size) for shared, size in shares]
    expect(app(".column[aria-label=stc] .scroller .count")).to_have_text(counts)

    app(".choices").get_by_label("trc").uncheck()
    expect(app(".column")).to_have_count(len(ALGORITHMS) - 1)
    app.button("Use stc").click()
    app.shows(results["stc"])


def test_an_algorithm_that_refuses_leaves_the_others_to_run(start):
    start.open_file("a.json", themed())
    start.expect_failure(413)
    start.page.route(
        "**/explorer/cluster",
        lambda route: (
            route.fulfill(status=413, json={"error": "past lingo's limit"})
            if b'"algorithm":"lingo"' in route.request.post_data_buffer
            else route.continue_()
        ),
    )
    start.button("Compare").click()
    expect(start(".column[aria-label=lingo]")).to_contain_text("Past lingo's limit")
    expect(start(".column .time")).to_have_count(len(ALGORITHMS) - 1)


def test_a_setting_that_does_nothing_or_leaves_nothing_says_so(app):
    app.tune()
    app.control("Number of clusters").press_sequentially("5-8")
    expect(app(".fault")).to_have_text("Not applied. Type one number, from 1 to 1,000.")
    app.button("Reset").click()
    expect(app(".fault")).to_have_count(0)
    app.control("Min cluster size").fill("500")
    expect(app(".empty")).to_contain_text("look at “Min cluster size”")


def test_an_algorithm_keeps_its_tuning_while_another_is_tried(app, documents):
    app.tune()
    app.control("Algorithm").select_option("lingo")
    app.control("Factorization").select_option("svd")
    app.control("Algorithm").select_option("stc")
    app.shows(subtopic.cluster(documents, algorithm="stc"))
    app.control("Algorithm").select_option("lingo")
    expect(app.control("Factorization")).to_have_value("svd")
    app.shows(subtopic.cluster(documents, algorithm="lingo", options={"factorization": "svd"}))


def test_a_ban_is_announced_once_it_holds_and_its_undo_stays_with_its_view(app, example):
    app.expect_failure(500)
    app.row(example.clusters[0].label).click()
    request = app.hold("cluster")
    app.button("Ban label").click()
    request().fulfill(status=500, json={"error": "it broke"})
    expect(app(".failure")).to_contain_text("It broke")
    expect(app(".toast")).to_have_count(0)
    app.button("Dismiss").click()
    app.button("Ban label").click()
    expect(app(".toast")).to_contain_text("Banned")
    app(".row").nth(1).click()
    app.button("Cluster these").click()
    expect(app("h1 bdi")).to_have_count(2)
    assert app(".toast").count() == 0


def test_a_link_that_is_shared_during_a_change_has_the_new_settings(app):
    app.tune()
    request = app.hold("cluster")
    app.control("Algorithm").select_option("stc")
    app.button("Share").click()
    request().continue_()
    expect(app(".toast")).to_have_text("Link copied")
    assert "algorithm=stc" in app.clipboard()


@pytest.mark.parametrize("is_picked", [False, True])
def test_on_a_laptop_every_algorithm_is_in_view_and_no_word_is_broken(open_app, is_picked):
    explorer = open_app(viewport={"width": 1280, "height": 800})
    explorer.open_file("a.json", about("immunohistochemistry", "neurodegeneration", each=120))
    explorer.button("Compare").click()
    expect(explorer(".column .time")).to_have_count(len(ALGORITHMS))
    if is_picked:
        explorer(".entry").first.click()
    for column in explorer(".column").all():
        expect(column).to_be_in_viewport(ratio=0.99)
    heights = explorer(".entry bdi").evaluate_all("all => all.map((each) => [each.textContent, each.offsetHeight])")
    assert {height < 20 for label, height in heights if " " not in label} == {True}


def test_the_best_topics_are_offered_only_where_the_operator_allows_them(app, web_server):
    expect(app.page.get_by_role("switch")).to_have_count(0)
    refused = web_server.client.post("/v1/cluster", json={"documents": ["a"], "options": {"encoder": "best"}})
    assert "operator" in refused.json()["error"]


def test_one_switch_gives_the_best_topics_and_no_other_encoder_can_be_asked_for(visit, documents, example):
    with serving("--allow-best") as server:
        explorer = visit(f"{server.url}/?example=mercury", server.url)
        explorer.shows(example)
        explorer.page.get_by_role("switch", name="Best topics").check()
        best = subtopic.cluster(documents, options={"encoder": "best"})
        assert explorer.exported_json()["clusters"] == best.to_dict()["clusters"] != example.to_dict()["clusters"]
        explorer.tune()
        explorer("summary").filter(has_text="Copy as code").click()
        expect(explorer("pre")).to_contain_text('"encoder": "best"')
        other = server.client.post("/v1/cluster", json={"documents": ["a"], "options": {"encoder": "some/model"}})
        assert "operator" in other.json()["error"]
