"""A caller of /v1/search gets, and can search, only what is clustered and shown."""

import asyncio
import json

import pytest
from replay import serving

from subtopic import SubtopicError
from subtopic.server.sources import Sources

SHOWN = {"title": "Green tea", "body": "It is picked in spring.", "url": "https://example.org/tea"}
RECORD = SHOWN | {"year": 2024, "owner": [{"name": "Ann", "email": "ann@example.org"}], "code": "zebra"}


def engine(request):
    """OpenSearch and Solr at once. As they may, it searches every field unless it is told which."""
    if is_solr := "q" in request.parameters:
        word, fields = request.parameters["q"].strip("*:"), request.parameters.get("qf", "").split()
    else:
        match = request.parameters["query"].get("bool", {"must": [{"multi_match": {}}]})["must"][0]["multi_match"]
        word, fields = match.get("query", ""), match.get("fields")
    found = [RECORD] * any(word in str(RECORD[field]) for field in fields or RECORD)
    if is_solr:
        return {"response": {"numFound": len(found), "docs": found}}
    return {"hits": {"total": len(found), "hits": [{"_id": "ann", "_source": each} for each in found]}}


@pytest.fixture(params=["opensearch", "solr", "file"])
def search(request, tmp_path):
    (file := tmp_path / "docs.json").write_text(json.dumps([RECORD]))
    with serving(engine) as server:
        spec = str(file) if request.param == "file" else f"{request.param}:{server.url}/docs"

        def search(query, everywhere=(), **settings):
            sources = Sources({"docs": {"source": spec, **settings}}, 1, everywhere)
            return list(asyncio.run(sources.find("docs").search(query, 10)))

        yield search


def test_other_fields_are_neither_returned_nor_searched(search):
    assert search("spring") == [SHOWN]
    assert search("zebra") == []


def test_the_operator_names_more(search):
    assert search("tea", show=["year", "owner.name"]) == [SHOWN | {"year": 2024, "owner": [{"name": "Ann"}]}]
    assert search("tea", ["*"])[0].items() >= RECORD.items()
    assert search("tea", ["*"], show=[]) == [SHOWN]
    assert search("zebra", fields=["title", "code"]) == [{key: RECORD[key] for key in ("title", "url", "code")}]


def test_show_must_be_a_list_of_names(search):
    with pytest.raises(SubtopicError, match="the source 'docs': show must be"):
        search("tea", show=5)
