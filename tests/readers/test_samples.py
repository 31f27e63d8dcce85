import pytest

import subtopic
from subtopic.base.records import text_at

PAPER = ("title", "abstract")
SAMPLES = {
    "arxiv_query.atom": (100, PAPER),
    "arxiv_empty.atom": (0, PAPER),
    "pubmed_efetch.xml": (100, PAPER),
    "pubmed_efetch_inline_markup.xml": (1, PAPER),
    "pubmed_export.nbib": (75, PAPER),
    "solr_select_highlight.json": (10, ("title_display", "abstract")),
    "openalex_works.json": (5, PAPER),
    "elasticsearch_search_highlight.json": (2, ("title", "text")),
    "wikipedia_search_titles_only.json": (500, ("title",)),
    "wikipedia_search.json": (3, ("title", "snippet")),
    "searxng_excerpt.json": (4, ("title", "content")),
    "scopus.ris": (92, PAPER),
    "zotero.ris": (100, PAPER),
    "ovid.ris": (4, PAPER),
    "embase.ris": (6, PAPER),
    "scopus.bib": (3, PAPER),
    "colrev_titles.bib": (30, PAPER),
    "scopus.csv": (58, ("Title", "Abstract")),
    "ieee.csv": (41, ("Document Title", "Abstract")),
    "wos_tab_utf8.txt": (50, ("TI", "AB")),
    "wos_tab_utf16.txt": (50, ("TI", "AB")),
    "wos_plaintext.txt": (50, PAPER),
    "guardian.rss": (55, ("title", "summary")),
    "science_rss1.rss": (69, ("title", "summary")),
    "latin1_pt.rss": (40, ("title", "summary")),
    "heise_de.atom": (15, ("title", "summary")),
    "carrot2_seattle.xml": (200, ("title", "snippet")),
    "carrot2_with_clusters.xml": (140, ("title", "snippet")),  # Ids 0 to 139; one has no snippet.
    "carrot2_kaczynski_utf8.xml": (50, ("title", "snippet")),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_real_file_reads_whole_and_clusters_with_no_option(shared, name):
    result = subtopic.cluster(subtopic.read(shared / "samples" / name))
    assert (len(result.documents), result.layout.fields) == SAMPLES[name]
    assert result.clusters or len(result.documents) < 30
    assert not any("\ufffd" in text_at(record, result.layout.title) for record in result.documents)


@pytest.mark.parametrize(("name", "count"), [("pubmed_esearch.json", 100), ("pubmed_esearch.xml", 20)])
def test_a_list_of_ids_says_that_it_has_no_text(shared, name, count):
    documents = subtopic.read(shared / "samples" / name)
    assert len(documents) == count
    assert "only PubMed ids" in documents.warnings[0]


def test_the_three_web_of_science_exports_agree(shared):
    tagged, narrow, wide = (
        subtopic.read(shared / f"samples/wos_{n}.txt") for n in ("plaintext", "tab_utf8", "tab_utf16")
    )
    assert [each["title"] for each in tagged] == [each["TI"] for each in narrow] == [each["TI"] for each in wide]
