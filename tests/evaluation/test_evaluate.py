import pytest
from corpora import THEMES, themed

import subtopic
from subtopic import LimitError, SubtopicError
from subtopic.base.progress import reporting_to
from subtopic.evaluation import Task, running

LABELLED = [record | {"topics": [list(THEMES)[number // 8]]} for number, record in enumerate(themed())]
TASKS = [{"id": number, "documents": LABELLED[: 8 * number]} for number in (2, 3, 4)]


def run_of(tasks, size):
    """Clusters of the first `size` documents of each theme."""
    return [
        {
            "id": task["id"],
            "clusters": [{"documents": range(at, at + size)} for at in range(0, len(task["documents"]), 8)],
        }
        for task in tasks
    ]


def test_the_default_algorithm_separates_plain_topics():
    means = subtopic.evaluate(TASKS).means
    assert list(means) == ["semantic"]
    assert means["semantic"]["ari"] > 0.9


def test_settings_are_compared_under_names_that_tell_them_apart():
    means = subtopic.evaluate(TASKS, ["stc", subtopic.Stc(n_clusters=1)]).means
    assert means["stc n_clusters=1"]["clusters"] == 1 < means["stc"]["clusters"]


def test_clustering_gets_the_query_and_language_but_never_the_topics(monkeypatch):
    seen = []

    def spy(documents, **options):
        seen.append((documents.query, options["language"], {key for record in documents for key in record}))
        return subtopic.cluster(documents, **options)

    monkeypatch.setattr(running, "cluster", spy)
    documents = [record | {"team": record["topics"]} for record in LABELLED]
    subtopic.evaluate([{"query": "reef", "language": "de", "documents": documents}], "stc", topic_field="team")
    assert seen == [("reef", "de", {"title", "snippet"})]
    with pytest.raises(SubtopicError, match="holds the answers"):
        subtopic.evaluate(TASKS, fields=["title", "topics"])


def test_levels_replace_a_cluster_by_its_children_if_it_has_any():
    halves = [{"documents": range(8)}, {"documents": range(8, 16)}]
    run = [{"id": 3, "clusters": [{"documents": [], "clusters": halves}, {"documents": range(16, 24)}]}]
    top, below, deeper = (subtopic.evaluate(TASKS[1], runs={"r": run}, level=n).means["r"] for n in (0, 1, 2))
    assert (top["clusters"], top["snippet_coverage"], below["clusters"], below["ari"]) == (2, 1, 3, 1)
    assert deeper == below


def test_the_test_is_mann_whitneys_two_sided():
    tasks = [{"id": size, "documents": LABELLED} for size in range(1, 5)]
    runs = {name: [run_of([task], task["id"] + more)[0] for task in tasks] for name, more in (("few", 0), ("most", 4))}
    test = subtopic.evaluate(tasks, runs=runs).compare("few", "most", "snippet_coverage")
    assert (test.u, test.p, test.difference) == (0, pytest.approx(2 / 70), -0.5)  # 2 of the 70 orders are as extreme.


def test_equal_runs_do_not_differ_and_one_task_allows_no_test():
    runs = {"a": run_of(TASKS, 8), "b": run_of(TASKS, 8)}
    assert {test.p for test in subtopic.evaluate(TASKS, runs=runs).comparisons()} == {1}
    assert subtopic.evaluate(TASKS[:1], runs=runs).comparisons() == []


@pytest.mark.parametrize(
    ("run", "message"),
    [
        ([{"id": "other", "clusters": []}], "r has no result for 1 of 1 task ids, the first being '2'"),
        ([{"id": 2, "clusters": []}] * 2, "result 2: an earlier result has the id '2'"),
        ([{"id": 2, "error": "it broke"}], 'has no "clusters": it broke'),
        ([{"id": 2, "clusters": [[0, 1]]}], "must be a list of objects"),
        ([{"id": 2, "clusters": [{"labels": ["a"]}]}], "must be a list of positions"),
        ([{"id": 2, "clusters": [{"documents": [16]}]}], "no position 16 among the task's 16"),
        ([{"id": 2, "clusters": [{"documents": [0]}], "unclustered": [1]}], "is for 2 documents, but the task has 16"),
        ([7], "expected an object"),
    ],
)
def test_a_run_that_does_not_fit_the_tasks_is_refused(run, message):
    with pytest.raises(SubtopicError, match=message):
        subtopic.evaluate(TASKS[0], runs={"r": run})


def test_enrichment_relates_documents_that_share_no_word():
    texts = ["comet orbit violin", "comet orbit", "comet piano", "orbit cello", "violin", "piano", "cello"]
    task = Task.from_documents([{"text": text, "topics": "a"} for text in texts])
    found = subtopic.evaluate(task, density=True, theta=2, language="en")
    assert (found.scores, found.density[0].plain, found.density[0].enriched) == ({}, 8, 9)


def test_density_refuses_a_task_too_large_to_pair():
    with pytest.raises(LimitError, match="density limit of 5,000"):
        subtopic.evaluate({"documents": LABELLED * 200}, density=True)


def test_progress_counts_tasks_and_not_their_stages():
    heard = []
    with reporting_to(lambda *state: heard.append(state)):
        subtopic.evaluate(TASKS, ["stc", "kmeans"])
    assert heard == [("Evaluating", done, 6) for done in range(6)]


def test_the_chart_has_a_bar_for_each_mean_and_keeps_names_as_text(tmp_path):
    tasks = [task | {"outliers": ["mountain bike"]} for task in TASKS]
    found = subtopic.evaluate(tasks, runs={r"_$\broken{$": run_of(TASKS, 6)}, density=True)
    measures, outliers, _ = found.chart().axes
    (means,) = found.means.values()
    assert [bar.get_height() for bar in measures.patches] == [means[name] for name in means if name != "clusters"]
    assert [bar.get_height() for bar in outliers.patches] == [1]
    found.save_chart(tmp_path / "chart.svg")
    assert r"_$\broken{$" in (tmp_path / "chart.svg").read_text()


@pytest.mark.parametrize(
    ("tasks", "run", "ari", "topic_f1"),
    [
        ("tasks/ambient", "ambient.carrot2-lingo", 0.406, 0.671),
        ("corpora/stackoverflow", "stackoverflow-whole.carrot2-stc", 0.265, 0.464),
    ],
)
def test_overlapping_runs_score_as_the_benchmarks_own_scorer_has_them(shared, tasks, run, ari, topic_f1):
    found = subtopic.evaluate(shared / f"bench/{tasks}.jsonl.gz", runs=shared / f"bench/peers/{run}.jsonl.gz")
    (means,) = found.means.values()
    assert (round(means["ari"], 3), round(means["topic_f1"], 3)) == (ari, topic_f1)
