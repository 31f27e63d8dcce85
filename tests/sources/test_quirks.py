"""What each service does differently, played by small stand-ins."""

import time
from types import SimpleNamespace

import httpx
import pytest
from corpora import HALVES, embedded
from replay import Answer

import subtopic
from subtopic.sources import SourceError, open_source, pace

ARTICLE = (
    "<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>7</PMID></MedlineCitation></PubmedArticle>"
    "</PubmedArticleSet>"
)
TEA = {"id": "1", "title": "Tea", "body": "Green"}


@pytest.mark.parametrize("ids", [["7"], []])
def test_what_pubmed_leaves_out_of_a_search_is_told(serve, ids):
    found = {"count": len(ids), "idlist": ids, "errorlist": {"phrasesnotfound": ["apnoae"], "fieldsnotfound": []}}
    found["warninglist"] = {"quotedphrasesnotfound": ['"sleepy child"'], "outputmessages": ["No items found."]}
    server = serve(lambda _: ARTICLE, Answer({"esearchresult": found}))
    source = open_source(f"pubmed:{server.url}")
    source.interval = 0
    hits = source.search('apnoae "sleepy child"', 5)
    assert len(hits) == len(ids)
    assert hits.warnings == (
        "PubMed has no match for 'apnoae', and searched without it",
        "PubMed doesn't know the phrase 'sleepy child', so hits may lack it",
    )


def test_a_saved_pubmed_search_tells_it_too(tmp_path):
    errors = "<ErrorList><PhraseNotFound>apnoae</PhraseNotFound></ErrorList>"
    (tmp_path / "ids.xml").write_text(f"<eSearchResult><Count>0</Count><IdList/>{errors}</eSearchResult>")
    assert "no match for 'apnoae'" in subtopic.read(tmp_path / "ids.xml").warnings[0]


def test_a_search_that_timed_out_at_openalex_is_not_taken_for_whole(serve):
    partial = serve(lambda _: {"meta": {"count": 1, "timed_out": True}, "results": [TEA]})
    assert "timed out" in subtopic.search(f"openalex:{partial.url}", "tea").warnings[0]
    empty = serve(lambda _: {"meta": {"count": 0, "timed_out": True}, "results": []})
    with pytest.raises(SourceError, match="timed out"):
        subtopic.search(f"openalex:{empty.url}", "tea")


def wiki(server="http://wiki.example.org", path="/index.php?title=$1"):
    """MediaWiki as it comes, with one page that has the query in its text alone."""

    def answer(request):
        hits = [{"title": "Milk & sugar", "snippet": "tea"}] * (request.parameters.get("srwhat") == "text")
        site = {"general": {"server": server, "articlepath": path}} if request.parameters.get("meta") else {}
        return {"query": {"searchinfo": {"totalhits": len(hits)}, "search": hits, **site}}

    return answer


@pytest.mark.parametrize(
    ("site", "link"),
    [
        ((), "http://wiki.example.org/index.php?title=Milk_%26_sugar"),
        (("//example.org", "/wiki/$1"), "http://example.org/wiki/Milk_%26_sugar"),
    ],
)
def test_a_stock_mediawiki_is_searched_by_text_and_linked_where_it_says(serve, site, link):
    assert [hit["url"] for hit in subtopic.search(f"wikipedia:{serve(wiki(*site)).url}", "tea")] == [link]


@pytest.mark.parametrize(("contact", "allowed"), [("", 10), ("me@example.org", 12)])
def test_wikimedias_sites_share_ten_requests_a_minute_without_a_contact(serve, monkeypatch, contact, allowed):
    server = serve(wiki())
    sources = [open_source("wikipedia", {"language": code, "contact": contact}) for code in ("en", "de")]
    for source in sources:
        source.url, source.interval = httpx.URL(server.url), 0
    refusals = []
    for source in sources * 6:
        try:
            source.search("tea", 1)
        except SourceError as error:
            refusals.append(str(error))
    assert len(server.requests) == allowed
    assert all("SUBTOPIC_CONTACT" in refusal for refusal in refusals)
    monkeypatch.setattr(pace, "time", SimpleNamespace(monotonic=lambda: time.monotonic() + 61))
    assert sources[0].search("tea", 1)


def test_arxivs_406_is_throttling(serve):
    feed = "<feed><totalResults>1</totalResults><entry><id>1</id><title>Tea</title></entry></feed>"
    source = open_source(f"arxiv:{serve(lambda _: feed, *[Answer('', 406)] * 4).url}")
    source.interval = 0
    with pytest.raises(SourceError, match=r"406 .* too many requests"):
        source.search("tea", 1)
    assert source.search("tea", 1)[0]["title"] == "Tea"


@pytest.mark.parametrize("status", [400, 500])
def test_solr_without_a_default_field_is_searched_in_its_text_fields(serve, status):
    def solr(request):
        if request.parameters["defType"] == "edismax" and request.parameters.get("qf") != "title body":
            return Answer({"error": {"msg": "SyntaxError: Neither qf nor df are present."}}, status)
        return {"response": {"numFound": 1, "docs": [TEA]}}

    server = serve(solr)
    source = open_source(f"solr:{server.url}/core")
    assert source.search("tea", 5)[0] == TEA
    server.requests.clear()
    assert (len(source.search("tea", 5)), len(server.requests)) == (1, 2)


@pytest.mark.parametrize(
    ("kind", "known"),
    [("elasticsearch", "max_analyzed_offset"), ("opensearch", "max_analyzer_offset"), ("elasticsearch", None)],
)
def test_highlighting_is_bounded_in_each_engines_words_or_not_at_all_in_an_old_one(serve, kind, known):
    def engine(request):
        bounds = {name: value for name, value in request.parameters["highlight"].items() if "offset" in name}
        if unknown := bounds.keys() - {known}:
            return Answer({"error": {"reason": f"[highlight] unknown field [{min(unknown)}]"}}, 400)
        if known and bounds.get(known, 10**7) > 10**6:
            return Answer({"error": {"reason": "The length of [body] has exceeded [1000000]"}}, 400)
        return {"hits": {"total": 1, "hits": [{"_id": "1", "_source": TEA, "highlight": {"body": ["Green"]}}]}}

    assert len(open_source(f"{kind}:{serve(engine).url}/docs", {"highlights": True}).search("green", 5)) == 1


@pytest.mark.parametrize("kind", ["elasticsearch", "opensearch"])
def test_stored_vectors_are_asked_for_as_each_engine_needs(serve, kind):
    def hit(record, asked):
        source = {"text": record["text"], "meaning": {"model": "mine"}}
        if kind == "opensearch":
            source["meaning"]["vector"] = record["embedding"]
        return {"_id": record["text"], "_source": source, "fields": dict.fromkeys(asked, record["embedding"])}

    def engine(request):
        asked = request.parameters.get("fields", [])
        if asked and kind == "opensearch":
            return Answer({"error": {"reason": "KNN Vector do not support fields search"}}, 400)
        return {"hits": {"total": 12, "hits": [hit(record, asked) for record in embedded()]}}

    hits = subtopic.search(open_source(f"{kind}:{serve(engine).url}/docs", {"vectors": "meaning.vector"}), "tea")
    assert sorted(sorted(topic.documents) for topic in subtopic.cluster(hits).clusters) == HALVES
    assert len(subtopic.cluster(hits[:6]).assign(hits[6:]).unclustered) < 6
    assert subtopic.cluster(hits, algorithm="stc").clusters == ()
