"""Against a real OpenSearch: `export SUBTOPIC_TEST_OPENSEARCH=$(.ci/opensearch start)`."""

import json
import os
import uuid

import httpx
import pytest
from corpora import HALVES, THEMES, embedded, nonsense, themed

import subtopic
from subtopic.sources import SourceError, open_source

pytestmark = pytest.mark.outside

FILLER = "Nothing of note happens in this sentence. " * 40
DOCUMENTS = [
    *({"title": each["title"], "body": f"Guide. {each['snippet']}", "year": 2024} for each in themed()),
    *({"title": nonsense(number), "body": "bulk"} for number in range(2500)),
    {"title": "Languages", "body": "Both C++ (a:b) and Rust", "private": "confidential"},
    {"title": "Huge", "body": f"An okapi hides. {FILLER * 600}"},
    {"title": "Long", "body": f"{FILLER}A zebra crosses the plain. {FILLER}"},
    *({"title": each["text"], "body": "embedded", "vector": each["embedding"]} for each in embedded()),
    {"title": "Zebra", "body": FILLER},
]


@pytest.fixture(scope="module")
def spec():
    if not (server := os.environ.get("SUBTOPIC_TEST_OPENSEARCH")):
        pytest.skip("needs an OpenSearch's URL in SUBTOPIC_TEST_OPENSEARCH")
    url = f"{server}/subtopic-test-{uuid.uuid4().hex}"
    english = {"type": "text", "analyzer": "english"}
    mappings = {"properties": dict.fromkeys(("title", "body"), english | {"fields": {"exact": {"type": "text"}}})}
    lines = "".join(f'{{"index": {{}}}}\n{json.dumps(document)}\n' for document in DOCUMENTS)
    with httpx.Client(timeout=120, trust_env=False, headers={"Content-Type": "application/json"}) as client:
        client.put(url, json={"settings": {"number_of_shards": 2}, "mappings": mappings}).raise_for_status()
        assert not client.post(f"{url}/_bulk?refresh=true", content=lines).json()["errors"]
        yield f"opensearch:{url}"
        client.delete(url)


@pytest.mark.parametrize(
    "fields", [[], ["title^2", "body"], ["title.exact^2", "body", "body.exact"], ["ti*", "b*"], ["*"]], ids=str
)
def test_hits_cluster_into_their_themes(spec, fields):
    result = subtopic.cluster(subtopic.search(open_source(spec, {"fields": fields}), "guides"))
    assert result.documents.warnings == ()
    assert (len(result.documents), result.layout.fields) == (32, ("title", "body"))
    assert {topic.label.lower() for topic in result.clusters} == set(THEMES)
    for topic in result.clusters:
        assert [topic.label.lower() in result.documents[hit]["body"] for hit in topic.documents] == [True] * 8


@pytest.mark.parametrize(("limit", "count"), [(2100, 2100), (10_000, 2500)])
def test_paging(spec, limit, count):
    hits = subtopic.search(spec, "bulk", limit=limit)
    assert (len(hits), len({hit["title"] for hit in hits}), hits.warnings) == (count, count, ())


@pytest.mark.parametrize(
    ("query", "count"),
    [
        ("C++ (a:b", 1),
        ("the languages rust", 1),
        ("title:zebra", 0),
        ("zeb*", 0),
        ("zebra OR rust", 0),
        ('"zebra crosses', 1),
        ('"coral reef" guide', 8),
        ('"reef coral"', 0),
    ],
)
def test_the_query_stays_text(spec, query, count):
    assert len(subtopic.search(spec, query)) == count


def test_the_engines_syntax_can_be_turned_on(spec):
    source = open_source(spec, {"syntax": True})
    assert len(source.search("title:zebra OR rust", 10)) == 2
    with pytest.raises(subtopic.SubtopicError, match="400 Bad Request: Failed to parse"):
        source.search("(a:b", 10)


@pytest.mark.parametrize("settings", [{}, {"fields": ["title", "body"]}, {"fields": ["title", "body.exact"]}])
def test_highlights_stand_for_a_long_text(spec, settings):
    hits = open_source(spec, settings | {"highlights": True}).search("zebra", 10)
    passages = {hit["title"]: " ".join(hit["highlight"]["body"]) for hit in hits}
    assert hits.layout.fields == ("title", "highlight.body")
    assert "<em>zebra</em> crosses" in passages["Long"]
    assert FILLER.startswith(passages["Zebra"])
    assert all(0 < len(passage) <= 450 for passage in passages.values())


def test_the_urls_parameters_are_kept(spec):
    assert "private" in subtopic.search(spec, "rust")[0]
    assert "private" not in subtopic.search(f"{spec}/_search?_source_includes=title,body", "rust")[0]


@pytest.mark.parametrize(
    ("suffix", "settings", "message"),
    [
        ("x", {}, "404 Not Found: no such index"),
        ("x*", {}, "no index that fits the pattern"),
        ("", {"fields": ["title", "bdoy"]}, "has no field 'bdoy'"),
        ("", {"fields": ["titel", "body"]}, "has no field 'titel'"),
        ("", {"fields": ["title.exakt", "body"]}, "has no field 'title.exakt'"),
        ("?_source=false", {}, "hits have no fields"),
    ],
)
def test_a_slip_in_a_name_is_an_error_and_not_fewer_hits(spec, suffix, settings, message):
    with pytest.raises(SourceError, match=message):
        open_source(spec + suffix, settings).search("rust", 10)


def test_a_field_of_over_a_million_characters_is_highlighted(spec):
    hits = open_source(spec, {"highlights": True}).search("okapi", 10)
    assert ("<em>okapi</em>" in hits[0]["highlight"]["body"][0], hits.warnings) == (True, ())


def test_a_search_can_be_kept_to_the_text(spec):
    source = open_source(spec)
    assert len(source.search("confidential", 10)) == 1
    source.search_text_only()
    assert (len(source.search("confidential", 10)), len(source.search("rust", 10))) == (0, 1)


def test_hits_are_clustered_by_their_stored_vectors(spec):
    hits = subtopic.search(open_source(spec, {"vectors": "vector"}), "embedded")
    found = {frozenset(hits[hit]["title"] for hit in topic.documents) for topic in subtopic.cluster(hits).clusters}
    assert found == {frozenset(embedded()[number]["text"] for number in half) for half in HALVES}
