import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from corpora import about, nonsense, themed
from hypothesis import given
from hypothesis import strategies as st

import subtopic
from subtopic.sources import open_source

TEXTS = [
    "Templates in C++ are hard (a:b)",
    "C# and the .NET runtime",
    "The printers of Zürich are jammed with <b>paper</b>",
    "Paper printer for sale",
    "COVID-19 in the IT department",
    "我买了一部智能手机，屏幕很大",
    "这台机器是手工做的",
    "東京都の天気予報です",
    "서울에서 맛있는 음식을 먹었다",
    "ฉันชอบกินข้าวผัดมาก",
    "Die Katzen schlafen auf dem Sofa und sind nicht wach",
    "Новые книги о кошках и собаках",
    "To be or not to be",
    "Mail from ann@example.org about https://example.org/page, " + "c0de" * 16,
]


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    path = tmp_path_factory.mktemp("local") / "texts.json"
    path.write_text(json.dumps(TEXTS))
    source = open_source(path)
    path.unlink()  # It is read once.
    return source


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("C++ (a:b", [0]),
        ("c#", [1]),
        ("PRINTER", [2, 3]),
        ("the printer", [2, 3]),
        ("printer zurich", [2]),
        ("printer runtime", []),
        ('"paper printers"', [3]),
        ('"printer paper"', []),
        ("-printer^2*", []),
        ("-printer*", [2, 3]),
        ("covid", [4]),
        ("Covid-19", [4]),
        ("IT printer", []),
        ("手机", [5]),
        ("智能手机 屏幕", [5]),
        ("机", [5, 6]),
        ("天気", [7]),
        ("서울 음식", [8]),
        ("ข้าวผัด", [9]),
        ("katze", [10]),
        ("книга", [11]),
        ("to be or not", [12]),
        ("ann@example.org", [13]),
        ("https://example.org/page", [13]),
        ("c0de" * 16, [13]),
        ("mail bob@example.org", []),
    ],
)
def test_the_first_hits_hold_every_word(source, query, found):
    hits = source.search(query, 100)
    assert sorted(TEXTS.index(hit["text"]) for hit in hits[: len(found)]) == found
    holders = f"only {len(found)} document" if found else "no document"
    assert len(hits) == len(found) or hits.warnings[-1].startswith(f"found {holders}")


def test_where_few_hold_every_word_those_with_some_follow(tmp_path):
    texts = ["Fees went up", "Happy customers", "Customers dislike fees", "About time", *about("late fees", each=10)]
    (tmp_path / "texts.json").write_text(json.dumps(texts))
    source = open_source(tmp_path / "texts.json")
    hits = source.search("customers complaining about fees", 100)
    assert {hit["text"] for hit in hits[:2]} == {"Customers dislike fees", "Happy customers"}  # The rarer word's.
    assert hits.warnings == ("found no document with all the words, so the hits include 13 with only some",)
    assert source.search("happy customers", 100).warnings[0].startswith("found only 1 document with")
    assert len(source.search('"happy customers" fees', 100)) == 1  # A phrase is still needed.
    enough = source.search("late fees", 100)
    assert (len(enough), enough.warnings) == (10, ())


@given(st.text(st.sampled_from('ab 手"():*\\|.+-[\0\ud800') | st.characters(), max_size=20))
def test_any_query_is_text(source, query):
    hits = source.search(f"zqzq {query}", 100)
    assert not hits or hits.warnings[-1].startswith("found no document with all the words")


def test_the_best_come_first_with_all_their_columns_and_copies(tmp_path):
    rows = [
        "1,Lunch,We had tea and then went for a long walk",
        "2,,",
        "3,Tea,Green tea",
        "4,Tea,Green tea",
        "5,Milk,No",
    ]
    (tmp_path / "notes.csv").write_text("\n".join(["id,title,body", *rows]))
    hits = subtopic.search(tmp_path / "notes.csv", "tea")
    assert [hit["id"] for hit in hits] == ["3", "4", "1"]
    assert len(subtopic.search(tmp_path / "notes.csv", "tea", limit=1)) == 1
    titled = subtopic.search(open_source(tmp_path / "notes.csv", {"fields": ["title"]}), "tea")
    assert (len(titled), titled.layout.fields) == (2, ("title",))


def test_an_operator_is_warned_of_and_an_endless_phrase_refused(source):
    assert source.search("paper OR tea", 5).warnings[0].startswith("OR is no operator here")
    with pytest.raises(subtopic.LimitError, match="limit of 50 words"):
        source.search('"' + "the " * 51 + '"', 5)


def test_a_piece_of_thousands_of_words_is_searched_for(tmp_path):
    (tmp_path / "sites.json").write_text(
        json.dumps([f"Visit {nonsense(number)}.com" for number in range(5000)] + ["dot com"])
    )
    source = open_source(tmp_path / "sites.json")
    assert (len(source.search("com", 10_000)), len(source.search('"dot com"', 10))) == (5001, 1)


def test_a_folder_is_searched(tmp_path):
    (tmp_path / "a.txt").write_text("Green tea")
    (tmp_path / "b.txt").write_text("Black coffee")
    assert [hit["text"] for hit in subtopic.search(str(tmp_path), "tea")] == ["Green tea"]


@pytest.mark.parametrize("content", ["[]", '["", " "]', '["..."]'])
def test_a_file_without_words_has_no_hits(content, tmp_path):
    (tmp_path / "empty.json").write_text(content)
    assert len(subtopic.search(tmp_path / "empty.json", "tea")) == 0


def test_threads_get_the_same_hits(tmp_path):
    (tmp_path / "themed.json").write_text(json.dumps(themed()))
    source, queries = open_source(tmp_path / "themed.json"), ["espresso", "bike", "tax", "reef"] * 10
    with ThreadPoolExecutor(4) as threads:
        found = list(threads.map(source.search, queries, [100] * 40))
    assert found == [source.search(query, 100) for query in queries]
    assert {len(hits) for hits in found} == {8}


@pytest.mark.parametrize(
    "name", ["scopus.ris", "ieee.csv", "heise_de.atom", "carrot2_kaczynski_utf8.xml", "scopus.bib"]
)
def test_each_record_of_a_sample_is_found_by_its_title(name, shared):
    documents, source = subtopic.read(shared / "samples" / name), open_source(shared / "samples" / name)
    title = subtopic.cluster(documents[:5]).layout.title
    assert [each[title] for each in documents if each not in source.search(each[title], 100)] == []
