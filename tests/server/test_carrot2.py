import json

import pytest
from corpora import about, themed
from serving import nested

import subtopic
from subtopic.base.package import EXAMPLE
from subtopic.server.carrot2.names import ALGORITHM_NAMES
from subtopic.server.carrot2.table import PARAMETERS, SORT_WEIGHT
from subtopic.server.carrot2.wire import IGNORED_HEADER

HITS = [{"title": hit["title"], "snippet": hit["snippet"]} for hit in subtopic.read(EXAMPLE)]
HITS += [{"title": text} for text in about("deep sea oil rig")]  # A long phrase, for the limits on length to cut.
HITS += [{"title": text} for text in about("violin lesson, cello teacher", each=7)]  # Two, for the limit on labels.
TUNED = [
    (name, path, each)
    for name, ours in ALGORITHM_NAMES.items()
    for path, each in PARAMETERS[ours].items()
    if each.sets and (each.kind in ("int", "float") or len(each.choices or ()) > 1) and each.sets != SORT_WEIGHT
]


def ask(client, algorithm="Lingo", parameters=None, documents=None, **arguments):
    body = {"algorithm": algorithm, "language": "English", "parameters": parameters, "documents": documents or themed()}
    return client.post("/service/cluster", json=body, params=arguments)


def labels(response):
    return [cluster["labels"][0] for cluster in response.json()["clusters"]]


def check_clusters(clusters):
    for cluster in clusters:
        assert list(cluster) == ["labels", "documents", "clusters", "score"]
        assert {type(label) for label in cluster["labels"]} == {str}
        assert {type(position) for position in cluster["documents"]} == {int}
        assert isinstance(cluster["score"], float)
        check_clusters(cluster["clusters"])


def check_like(ours, recorded):
    assert list(ours) == list(recorded)
    check_clusters(ours.get("clusters", []))
    assert bool(ours.get("clusters")) <= bool(recorded.get("clusters"))
    assert (ours.get("type"), ours.get("message")) == (recorded.get("type"), recorded.get("message"))
    assert {key: type(value) for key, value in ours.get("serviceInfo", {}).items()} == dict.fromkeys(
        recorded.get("serviceInfo", {}), int
    )
    assert all(set(known) <= set(ours["algorithms"][name]) for name, known in recorded.get("algorithms", {}).items())
    assert all(ours["templates"][name] == template for name, template in recorded.get("templates", {}).items())


def test_the_recorded_exchanges(client, shared):
    exchanges = list(map(json.loads, (shared / "reference/carrot2-dcs-exchanges.jsonl").read_text().splitlines()))
    assert len(exchanges) > 80
    for exchange in exchanges:
        response = client.request(exchange["method"], exchange["path"], content=exchange["body"])
        crashed_on_good_input = exchange["name"] in ("km-one", "lang-Chinese-Traditional")
        expected = exchange["status"] if exchange["status"] != 500 else 200 if crashed_on_good_input else 400
        assert response.status_code == expected, exchange["name"]
        if exchange["status"] != 500 and "raw" not in exchange["response"]:
            check_like(response.json(), exchange["response"])


@pytest.mark.parametrize("algorithm", ALGORITHM_NAMES)
def test_every_listed_algorithm_answers_largest_first(client, algorithm):
    assert algorithm in client.get("/service/list").json()["algorithms"]
    response = ask(client, algorithm, documents=themed()[3:])
    clusters = response.json()["clusters"]
    check_clusters(clusters)
    sizes = [len(cluster["documents"]) for cluster in clusters]
    assert len(sizes) >= 3
    assert sizes == sorted(sizes, reverse=True)
    assert response.headers["content-type"] == "application/json; charset=UTF-8"
    assert IGNORED_HEADER not in response.headers


@pytest.mark.parametrize("name", ["id", "", "a.b", None])
def test_every_field_is_clustered_however_many_there_are(client, name):
    texts = about("solar panel", "red wine", each=30)
    documents = [{f"key{number}" if name is None else name: [text, "x"]} for number, text in enumerate(texts)]
    clusters = ask(client, "STC", documents=documents).json()["clusters"]
    assert {cluster["labels"][0]: len(cluster["documents"]) for cluster in clusters} == {
        "red wine": 30,
        "solar panel": 30,
    }


def test_the_query_hint_takes_effect(client):
    assert "coral reef" in labels(ask(client))
    assert "coral reef" not in labels(ask(client, parameters={"queryHint": "coral reef"}))


@pytest.mark.parametrize("algorithm", ["Lingo", "STC"])
def test_the_sort_weight_orders_by_score(client, algorithm):
    by_size, by_score = (ask(client, algorithm, {"scoreWeight": weight}, HITS).json()["clusters"] for weight in (0, 1))
    scores = [cluster["score"] for cluster in by_score]
    assert by_size != by_score
    assert scores == sorted(scores, reverse=True)


@pytest.mark.parametrize(("name", "path", "parameter"), TUNED, ids=[f"{name}-{path}" for name, path, _ in TUNED])
def test_a_tuned_parameter_changes_the_clusters(client, name, path, parameter):
    values = list(parameter.choices or [parameter.minimum, min(parameter.maximum, 20)])
    first, *others = (ask(client, name, nested(path, value), HITS).json()["clusters"] for value in values)
    assert first not in others


def test_k_means_splits_as_often_as_it_is_asked_to(client):
    counts = [len(labels(ask(client, "Bisecting K-Means", {"clusterCount": count}, HITS))) for count in (3, 14)]
    assert counts == [3, 14]


def test_ignored_parameters_are_named(client):
    parameters = {"maxClusters": 2, "singleTermBoost": 1, "preprocessing": {"@type": "BasicPreprocessingPipeline"}}
    response = ask(client, "STC", parameters | {"maxPhraseOverlap": 0.5})
    assert len(labels(response)) == 2
    assert response.headers[IGNORED_HEADER] == "singleTermBoost, maxPhraseOverlap"


def test_a_boosted_field_may_be_absent(client):
    def clusters(**builder):
        return ask(client, parameters={"matrixBuilder": builder}).json()["clusters"]

    assert clusters(boostFields=["absent"]) == clusters(boostFields=[]) == clusters(boostedFieldWeight=1)
    assert clusters(boostFields=["absent", "title"]) == clusters(boostFields=["title"]) != clusters(boostFields=[])


def test_dictionaries_add_to_the_operators(client):
    documents = [{"f": text} for text in about("forbidden", "coupon", "voucher", "rebate")]
    dictionaries = {"labelFilters": [{"exact": ["Coupon"]}], "wordFilters": [{"regexp": ["^vou", "^(a+)+$"]}]}
    assert labels(ask(client, parameters={"dictionaries": dictionaries}, documents=documents)) == ["rebate"]


def test_templates_merge_shallowly_under_the_request(client):
    def using(template, **body):
        return labels(client.post(f"/service/cluster?template={template}", json={"documents": themed(), **body}))

    assert len(using("few")) == 2
    assert len(using("few", parameters={"maxClusters": 3})) == 3
    assert "coral reef" not in using("no-reefs", parameters={"queryHint": "other"})
    assert "coral reef" in using("no-reefs", parameters={"dictionaries": {"wordFilters": []}})
    assert using("lingo", algorithm="STC") == labels(ask(client, "STC"))
    assert client.get("/service/list").json()["templates"]["few"] == {"language": "English", "algorithm": "STC"}


def test_our_algorithms_take_our_options_but_no_model(client):
    assert len(labels(ask(client, "Semantic", {"n_clusters": 2}))) == 2
    response = ask(client, "Semantic", {"encoder": "static"})
    assert (response.status_code, response.json()["message"]) == (400, "only the server's operator can set encoder")


@pytest.mark.parametrize(("value", "on"), [("", True), ("Yes", True), ("1", False)])
def test_switches(client, value, on):
    response = ask(client, indent=value, serviceInfo=value)
    assert ("\n" in response.text, "serviceInfo" in response.json()) == (on, on)


def test_comments_are_skipped_but_not_inside_strings(client):
    body = '// {\n{"documents": [{"f": "/* red wine */ }"}, /* " */ {"f": "red wine // \\""}, {"f": "tea"}]} } junk'
    assert labels(client.post("/service/cluster?template=stc", content=body)) == ["red wine"]


def test_a_fixed_message_comes_with_its_cause(client):
    assert ask(client, documents=[{"year": 2024}]).json() == {
        "type": "BAD_REQUEST",
        "message": "Could not parse request body.",
        "exception": "the field 'year' of document 0 must be a string or a list of strings",
    }
