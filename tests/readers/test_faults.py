"""Small files shaped like real exports, which were once misread."""

import pytest

import subtopic
from subtopic.base.documents import gather

PAPER = ("title", "abstract")
READ = {
    "tweets_full_text.jsonl": (18, ("full_text",)),
    "tweets_truncated.jsonl": (18, ("extended_tweet.full_text",)),
    "play_reviews.csv": (18, ("Review Text",)),
    "endnote_xml.xml": (12, ("titles.title", "abstract")),
    "answers_no_header.csv": (6, ("column 1",)),
    "two_lists.json": (5, ("text",)),
    "wos_batches": (12, PAPER),
    "twarc_pages.jsonl": (18, ("text",)),
    "surveymonkey.csv": (18, ("What went wrong?",)),
    "qualtrics_legacy.csv": (18, ("Q2",)),
    "two_row_header.csv": (4, ("subject", "body")),
    "endnote_tagged.enw": (12, PAPER),
    "tweets.js": (18, ("tweet.full_text",)),
    "two_spaces.ris": (3, PAPER),
    "ieee_inner_quotes.csv": (12, ("Document Title", "Abstract")),
    "bibtex_unclosed_brace.bib": (12, PAPER),
    "bibtex_extra_brace.bib": (12, PAPER),
}


@pytest.mark.parametrize("name", READ)
def test_an_awkward_export_gives_its_documents(shared, name):
    documents, layout = gather(subtopic.read(shared / "faults" / name))
    assert (len(documents), layout.fields) == READ[name]


@pytest.mark.parametrize(
    ("name", "field", "value"),
    [("ris_bare_er.ris", "url", "https://example.org/0"), ("declared_encoding.xml", "title", "Pociąg do Łodzi")],
)
def test_a_value_is_unchanged(shared, name, field, value):
    assert subtopic.read(shared / "faults" / name)[0][field] == value


@pytest.mark.parametrize(
    ("name", "message"),
    [("cut_quote.tsv", "line 4:"), ("one_bad_byte.txt", "line 7:"), ("embase_plain_text.txt", "export them as CSV")],
)
def test_what_cannot_be_read_says_where_or_what_to_do(shared, name, message):
    with pytest.raises(subtopic.SubtopicError, match=message):
        subtopic.read(shared / "faults" / name)
