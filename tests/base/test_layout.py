import pandas
import polars
import pytest
from reading import SAID as ANSWERS

from subtopic import SubtopicError
from subtopic.base.documents import gather
from subtopic.base.layout import Layout
from subtopic.base.records import text_at

TITLES = [" ".join(answer.split()[:4]) for answer in ANSWERS]
QUESTION = "What could we improve?"
NOISE = {
    "Respondent": list(range(6)),
    "Sent": [f"Monday, {day} March 2024 10:00:00" for day in range(1, 7)],
    "Page": [f"https://example.com/some/long/path/{n}" for n in range(6)],
    "Rating": ["Neither satisfied nor dissatisfied", "Not at all satisfied"] * 3,
    "Full name": [f"Ana Maria de la {letter}" for letter in "ABCDEF"],
}


def records(columns):
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


@pytest.mark.parametrize(
    ("columns", "fields", "title"),
    [
        ({"TITLE": TITLES, "Abstract ": ANSWERS, "notes": ANSWERS}, ("TITLE", "Abstract "), "TITLE"),
        ({"title": TITLES, "topics": ANSWERS, "gold_label": ANSWERS, "Authors": ANSWERS}, ("title",), "title"),
        ({"snippet": ANSWERS, "topics": ANSWERS}, ("snippet",), None),
        ({QUESTION: ANSWERS}, (QUESTION,), None),
        ({"Title": ["Mr", "Ms.", "Dr", "Mrs", "Mx", "Prof"], QUESTION: ANSWERS}, (QUESTION,), None),
        ({"Subject": ["Maths", "Art"] * 3, QUESTION: ANSWERS}, (QUESTION,), None),
        ({"Title": ["Mr", "Ms"] * 3, "Message": ANSWERS}, ("Message",), None),
        ({"Text": ["yes", "no"] * 3, QUESTION: ANSWERS}, (QUESTION,), None),
        ({"Description": [""] * 6, QUESTION: ANSWERS}, (QUESTION,), None),
        ({"Subject": TITLES, QUESTION: ANSWERS}, ("Subject", QUESTION), "Subject"),
        ({"Subject": ["Reset my password"] * 6, "Body": ANSWERS}, ("Subject", "Body"), "Subject"),
        ({"Likes": ANSWERS, "Dislikes": ANSWERS[::-1]}, ("Likes", "Dislikes"), None),
        ({"意见": [f"送货太慢了而且客服没有回复{end}" for end in "啊吧呢吗呀哦"]}, ("意见",), None),
        ({"Summary": TITLES, "Description": ANSWERS}, ("Summary", "Description"), "Summary"),
        ({"_source": records({"likes": ANSWERS})}, ("_source.likes",), None),
        ({"title_t": TITLES, "body_txt_en": ANSWERS}, ("title_t", "body_txt_en"), "title_t"),
        (
            {"snippet": records({"title": TITLES, "description": ANSWERS, "channel": [{"title": "x"}] * 6})},
            ("snippet.title", "snippet.description"),
            "snippet.title",
        ),
    ],
)
def test_the_columns_that_people_wrote_are_chosen(columns, fields, title):
    assert gather(records(NOISE | columns))[1] == Layout(fields, title)


@pytest.mark.parametrize(
    ("record", "layout"),
    [
        ({"Summary": TITLES[0], "Description": ANSWERS[0]}, Layout(("Summary", "Description"), "Summary")),
        ({"hit": {"title": TITLES[0], "url": "u"}}, Layout(("hit.title",), "hit.title", "hit.url")),
    ],
)
def test_naming_the_fields_that_are_found_keeps_the_title_and_the_link(record, layout):
    assert gather([record])[1] == gather([record], layout.fields)[1] == layout


def test_the_order_of_the_records_does_not_change_the_order_of_the_fields():
    given = records({"likes": ANSWERS, "dislikes": ANSWERS[::-1]})
    given[0] = dict(reversed(given[0].items()))
    assert gather(given)[1].fields == gather(given[::-1])[1].fields == ("likes", "dislikes")


def test_records_with_different_keys_are_all_read():
    given = [{"title": TITLES[0], "body": ANSWERS[0]}, {"Headline": TITLES[1], "text": ANSWERS[1], "URL": "u"}]
    assert gather(given)[1] == gather(given[::-1])[1] == Layout(("title", "Headline", "text", "body"), "title", "URL")


def test_short_texts_are_read_when_there_is_nothing_else():
    assert gather(records({"id": ["a", "b"], "query": ["red shoes", "boots"]}))[1].fields == ("query",)


def test_ids_links_and_dates_alone_are_refused():
    with pytest.raises(SubtopicError, match="found no title or text among the fields Respondent, Sent, Page"):
        gather(records({name: NOISE[name] for name in ("Respondent", "Sent", "Page")}))


def test_a_dotted_path_passes_through_lists_and_dotted_keys():
    assert text_at({"a.b": [{"c": ["x", "y"]}, {"c": "z"}, {}]}, "a.b.c") == "x\n\ny\n\nz"


@pytest.mark.parametrize("library", [pandas, polars])
def test_a_data_frame_is_read_by_row(library):
    documents, layout = gather(library.DataFrame({"n": [1, 2], "Text": ["a b", None]}))
    assert [text_at(record, *layout.fields) for record in documents] == ["a b", ""]


def test_a_frame_with_unnamed_columns_is_read():
    assert gather(pandas.DataFrame(ANSWERS))[1].fields == ("0",)
