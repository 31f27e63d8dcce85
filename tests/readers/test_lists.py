"""Finding the documents in JSON and XML, however they are wrapped."""

import json

import pytest
from reading import SAID, loaded, said

ITEMS = [{"id": n, "text": text} for n, text in enumerate(SAID)]
HALVES = ITEMS[:2], ITEMS[2:]
USERS = [
    {"id": n, "description": f"{text}, and I also keep bees and play the cello"} for n, text in enumerate(SAID * 2)
]

PAGES = {
    "users beside": [{"data": half, "includes": {"users": USERS}, "meta": {"result_count": 2}} for half in HALVES],
    "OData": [{"@odata.nextLink": "https://example.org/2", "value": half} for half in HALVES],
    "cursor": [{"ok": True, "messages": half, "has_more": True} for half in HALVES],
    "counted": [{"startAt": 0, "total": 6, "issues": half} for half in HALVES],
    "status": [{"message": "OK", "requestId": "a1", "page": 1, "reviews": half} for half in HALVES],
    "listing": [{"kind": "Listing", "data": {"children": [{"data": each} for each in half]}} for half in HALVES],
    "GraphQL": [{"data": {"search": {"edges": [{"node": each} for each in half]}}} for half in HALVES],
    "one key": [{"tickets": half} for half in HALVES],
    "named groups": [{"name": "Web", "tickets": half} for half in HALVES],
    "bare": list(HALVES),
    "empty last": [{"data": ITEMS, "meta": {}}, {"meta": {"result_count": 0}}],
}
OBJECTS = {
    "two lists": {"new": HALVES[0], "solved": HALVES[1]},
    "lists with one text in common": {"new": HALVES[0], "old": [each | dict.fromkeys("abc", 1) for each in HALVES[1]]},
    "two lists of one length": {"new": ITEMS[:3], "solved": ITEMS[3:]},
    "lists of strings": {"praise": SAID[:3], "complaints": SAID[3:]},
    "uneven lists of strings": {"praise": SAID[:1], "complaints": SAID[1:], "tags": ["a", "b"]},
    "nested lists": {"2023": {"count": 2, "items": HALVES[0]}, "2024": {"count": 4, "items": HALVES[1]}},
    "pages in an envelope": {"pages": [{"page": 1, "items": half} for half in HALVES]},
    "keyed in an envelope": {"count": 6, "tickets": {f"T-{n}": {"text": text} for n, text in enumerate(SAID)}},
    "side-loaded users": {"tickets": ITEMS, "users": USERS},
}


@pytest.mark.parametrize("name", PAGES)
def test_pages_give_their_items(name):
    assert said(json.dumps(PAGES[name]), "a.json") == said("\n".join(map(json.dumps, PAGES[name])), "a.jsonl") == SAID


@pytest.mark.parametrize("values", [ITEMS, PAGES["cursor"], PAGES["bare"]])
@pytest.mark.parametrize("indent", [None, 2])
def test_values_written_end_to_end_are_all_read(values, indent):
    assert said("".join(json.dumps(value, indent=indent) for value in values), "a.json") == SAID


@pytest.mark.parametrize("name", OBJECTS)
def test_every_list_of_documents_is_read(name):
    assert said(json.dumps(OBJECTS[name]), "a.json") == SAID


def test_each_document_says_which_list_it_is_from():
    assert [each["list"] for each in loaded(json.dumps(OBJECTS["two lists"]), "a.json")] == ["new"] * 2 + ["solved"] * 4


def test_a_list_of_other_things_is_named():
    value = {"tickets": ITEMS, "macros": [{"name": "Close and thank the customer", "active": True}]}
    assert loaded(json.dumps(value), "a.json").warnings == ("a.json: read the list tickets and not macros",)


@pytest.mark.parametrize(
    "thread",
    [
        {"id": 1, "items": ITEMS},
        {"title": "Late again", "data": ITEMS},
        {"messages": [{"role": "user", "content": SAID[0]}]},
    ],
)
def test_a_thread_is_one_document(thread):
    assert list(loaded(json.dumps([thread, thread]), "a.json")) == [thread, thread]


@pytest.mark.parametrize(
    ("value", "first"),
    [
        ({"T-1": {"text": "a"}, "T-2": {"text": "b"}}, {"id": "T-1", "text": "a"}),
        ({"T-1": {"text": "a", "id": 7}, "T-2": {"text": "b", "id": 8}}, {"key": "T-1", "text": "a", "id": 7}),
        ({"text": {"T-1": "a", "T-2": "b"}}, {"id": "T-1", "text": "a"}),
    ],
)
def test_a_records_key_is_kept(value, first):
    assert list(loaded(json.dumps(value), "a.json")[0].items()) == list(first.items())


def elements(template, texts):
    return "".join(map(template.format, texts))


TICKET = "<ticket><id>1</id><body>{}</body></ticket>"
XML = {
    "two lists": f"<a><open>{elements(TICKET, SAID[:1])}</open><shut>{elements(TICKET, SAID[1:])}</shut></a>",
    "pages": f"<a><page n='1'>{elements(TICKET, SAID[:3])}</page><page n='2'>{elements(TICKET, SAID[3:])}</page></a>",
    "named groups": f"<a><g><name>x</name>{elements(TICKET, SAID[:3])}</g><g>{elements(TICKET, SAID[3:])}</g></a>",
    "two tags": f"<a>{elements(TICKET, SAID[:4])}{elements(TICKET.replace('ticket', 'bug'), SAID[4:])}</a>",
    "attributes": "<posts>" + elements("<row Id='1' Body='{}'/>", SAID) + "</posts>",
    "leaves": "<a>" + elements("<answer id='1'>{}</answer>", SAID) + "</a>",
    "leaves in groups": f"<a><g>{elements('<c>{}</c>', SAID[:2])}</g><h>{elements('<c>{}</c>', SAID[2:])}</h></a>",
}


@pytest.mark.parametrize("name", XML)
def test_every_record_in_xml_is_read(name):
    assert said(XML[name], "a.xml") == SAID


def test_other_text_in_xml_is_named():
    text = f"<a>{elements(TICKET, SAID)}{elements('<macro><label>{}</label></macro>', SAID[:2])}</a>"
    assert "not the <label>" in loaded(text, "a.xml").warnings[0]


def test_xml_keeps_attributes_and_line_breaks():
    text = "<a>" + "<t key='T-1'><body>\n  Hello,\n  it broke\n</body></t>" * 2 + "</a>"
    assert loaded(text, "a.xml")[0] == {"key": "T-1", "body": "Hello,\nit broke"}
