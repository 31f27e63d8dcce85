"""What every algorithm guarantees. An algorithm joins this suite by being listed in `ALGORITHMS`."""

import json
import math
import os
import random
import re
import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from corpora import THEMES, about, nonsense, themed
from hypothesis import given, settings
from hypothesis import strategies as st

import subtopic
from subtopic.base.options import ALGORITHMS
from subtopic.base.topics import walk
from subtopic.engine.text.languages import LANGUAGES
from subtopic.engine.text.stemming import stemmer

pytestmark = pytest.mark.parametrize("algorithm", ALGORITHMS)

WORDS = [*THEMES, *THEMES["coral reef"], "the", "of", "Cafés", "cafe", "2019", "C++", ".", "<b>", "手机", "jaguar"]
texts = st.one_of(st.lists(st.sampled_from(WORDS), max_size=7).map(" ".join), st.text(max_size=12))
collections = st.lists(texts, max_size=25)


def labels(result):
    return [label for path in walk(result.clusters) for label in path[-1].labels]


def first_labels(result):
    return {topic.label for topic in result.clusters}


def contents(topics, documents):
    """The topics in terms of texts rather than positions."""
    return [
        (t.labels, [documents[i] for i in t.documents], t.memberships, contents(t.clusters, documents)) for t in topics
    ]


def folded(label):
    plain = "".join(c for c in unicodedata.normalize("NFKD", label.lower()) if not unicodedata.combining(c))
    return tuple(map(stemmer(LANGUAGES["en"]), plain.split()))


def assert_well_formed(result, count):
    fewest = 1 if result.algorithm.assign_all else 2
    clustered = {position for topic in result.clusters for position in topic.documents}
    assert sorted([*clustered, *result.unclustered]) == list(range(count))
    for siblings in [result.clusters, *(path[-1].clusters for path in walk(result.clusters))]:
        assert len({folded(topic.label) for topic in siblings}) == len(siblings)
        assert [topic.score for topic in siblings] == sorted((topic.score for topic in siblings), reverse=True)
    for *_, topic in walk(result.clusters):
        assert 1 <= len(topic.labels) <= 3
        assert all(label and label == label.strip() for label in topic.labels)
        assert len(set(topic.documents)) == len(topic.documents) == len(topic.memberships) >= fewest
        assert all(0 <= value <= 1 for value in (*topic.memberships, topic.score))
        assert list(topic.memberships) == sorted(topic.memberships, reverse=True)
        assert set(topic.core) <= set(topic.documents)
        assert all(set(child.documents) <= set(topic.documents) for child in topic.clusters)
    json.dumps(result.to_dict(), allow_nan=False)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "documents",
    [
        [],
        ["coral reef"],
        ["coral reef", "tax return"],
        ["coral reef", "coral reefs"],
        about("coral reef", each=5),
        ["", "  ", None, {}, "\n"],
        ["the of", "and the", "it is", "to be or not to be"],
        ["coral reef"] * 5,
        ["1", "22", "3.5", "?!", "😀"],
        ["jaguar", "Jaguar", "jaguars"],
    ],
    ids=lambda documents: str(documents)[:30],
)
@pytest.mark.parametrize("options", [{}, {"n_clusters": 3, "assign_all": True}], ids=["default", "forced"])
def test_degenerate_input_gives_a_result(algorithm, documents, options):
    assert_well_formed(subtopic.cluster(documents, query="jaguar", algorithm=algorithm, **options), len(documents))


@pytest.mark.filterwarnings("error")
@given(documents=collections, assign_all=st.booleans(), n_clusters=st.none() | st.integers(1, 6))
def test_any_input_gives_a_well_formed_result(algorithm, documents, assign_all, n_clusters):
    result = subtopic.cluster(
        documents, query="jaguar", algorithm=algorithm, assign_all=assign_all, n_clusters=n_clusters
    )
    assert_well_formed(result, len(documents))
    assert len(result.clusters) <= (n_clusters or math.inf)


def test_plain_topics_are_found(algorithm):
    result = subtopic.cluster(themed(), algorithm=algorithm)
    found = {topic.label.lower(): sorted(topic.documents) for topic in result.clusters}
    for number, theme in enumerate(THEMES):
        assert found.get(theme) == list(range(8 * number, 8 * number + 8))


@settings(max_examples=20)
@given(documents=collections, shuffler=st.randoms())
def test_order_changes_nothing(algorithm, documents, shuffler):
    shuffled = shuffler.sample(documents, len(documents))
    results = [subtopic.cluster(each, algorithm=algorithm) for each in (documents, shuffled)]
    as_sets = [
        [
            (path[-1].labels, sorted(each[i] for i in path[-1].documents), path[-1].memberships)
            for path in walk(result.clusters)
        ]
        for result, each in zip(results, (documents, shuffled), strict=True)
    ]
    assert as_sets[0] == as_sets[1]


def test_the_process_and_its_hash_seed_change_nothing(algorithm):
    documents = themed() + about("La Plata County", "Zürich airport", "die Katze und der Hund")
    program = (
        "import json, sys, subtopic\n"
        "print(json.dumps(subtopic.cluster(json.load(sys.stdin), algorithm=sys.argv[1]).to_dict()))"
    )
    for seed in ("1", "2"):
        done = subprocess.run(
            [sys.executable, "-c", program, algorithm],
            input=json.dumps(documents),
            env=os.environ | {"PYTHONHASHSEED": seed},
            capture_output=True,
            text=True,
            check=True,
        )
        assert json.loads(done.stdout) == subtopic.cluster(documents, algorithm=algorithm).to_dict()
        assert done.stderr == ""


@pytest.mark.parametrize("text", ["Reset password", "Good"])
def test_many_copies_are_the_first_topic_and_drown_no_other(algorithm, text):
    result = subtopic.cluster([text] * 500 + themed(), algorithm=algorithm)
    assert result.clusters[0].label == text
    assert set(result.clusters[0].documents) >= set(range(500))
    assert {label.lower() for label in first_labels(result)} >= set(THEMES)


@settings(max_examples=20)
@given(documents=collections)
def test_identical_texts_share_their_topics(algorithm, documents):
    result = subtopic.cluster(documents * 2, algorithm=algorithm)
    for *_, topic in walk(result.clusters):
        assert {(position + len(documents)) % (2 * len(documents)) for position in topic.documents} == set(
            topic.documents
        )


def test_blank_documents_change_nothing(algorithm):
    documents = themed()
    padded = [{"title": " ", "snippet": "<br>"}, *documents, {}, {"title": None}]
    result = subtopic.cluster(padded, algorithm=algorithm, assign_all=True)
    plain = subtopic.cluster(documents, algorithm=algorithm, assign_all=True)
    assert contents(result.clusters, padded) == contents(plain.clusters, documents)
    assert result.unclustered == (0, len(padded) - 2, len(padded) - 1)


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_the_number_of_topics_can_be_asked_for(algorithm, count):
    assert len(subtopic.cluster(themed(), algorithm=algorithm, n_clusters=count).clusters) == count


def test_everything_can_be_assigned(algorithm):
    result = subtopic.cluster([*themed(), "Violin sonata", "of the"], algorithm=algorithm, assign_all=True)
    assert result.unclustered == ()


def test_rank_order_changes_only_the_order(algorithm):
    documents = random.Random(0).sample(themed(), 32)
    typical, ranked = (subtopic.cluster(documents, algorithm=algorithm, order=order) for order in ("typical", "rank"))
    assert {t.label: tuple(sorted(t.documents)) for t in typical.clusters} == {
        t.label: t.documents for t in ranked.clusters
    }
    firsts = [topic.documents[0] for topic in ranked.clusters]
    assert firsts == sorted(firsts)


def test_labels_are_not_the_query_numbers_stop_words_or_boilerplate(algorithm):
    documents = about(
        "Jaguar of the rain forest",
        "Jaguar 2019",
        "Jaguar Official Site",
        "Includes jaguars",
        "the Jaguar dealer in",
        "Jaguar games",
    )
    documents = [f"{text}. © 2019 Elsevier Ltd. All rights reserved." for text in documents]
    found = labels(subtopic.cluster(documents, query="jaguar", algorithm=algorithm))
    assert any("rain forest" in label for label in found)
    for words in (label.lower().split() for label in found):
        assert not {words[0], words[-1]} & {"the", "of", "in", "includes"}
        assert set(words) - {"jaguar", "jaguars", "2019", "official", "site"}
        assert not set(words) & {"elsevier", "rights", "reserved"}


@pytest.mark.parametrize(
    "name",
    [
        "La Plata County",
        "New York City",
        "Los Angeles Lakers",
        "St. Louis Cardinals",
        "Three Mile Island",
        "Theresa May",
        "vitamin A",
        "E. coli",
        "std::vector",
    ],
)
def test_names_stay_whole(algorithm, name):
    found = labels(subtopic.cluster(about(name, "coral reef", "tax return"), algorithm=algorithm))
    assert [label for label in found if label in name] == [name]


def test_labels_are_spelled_as_the_texts_spell_them(algorithm):
    subjects = ["Zürich", "eBay", "mRNA", "open-source drivers", "Москва"]
    assert first_labels(subtopic.cluster(about(*subjects), algorithm=algorithm)) == set(subjects)


def test_a_label_is_a_phrase_of_the_texts_or_two_or_a_subject(algorithm):
    documents = list(subtopic.read(Path(subtopic.__file__).parent / "examples/mercury.json"))
    table = (Path(subtopic.__file__).parent / "engine/labels/subjects.tsv").read_text("utf-8")
    subjects = {line.split("\t")[0] for line in table.splitlines()}
    for count in (None, 3):
        for topic in subtopic.cluster(documents, query="mercury", algorithm=algorithm, n_clusters=count).clusters:
            texts = "|".join(each[field] for each in documents for field in ("title", "snippet"))
            texts = re.sub(r"\b(my|our|your) ", "", texts)
            assert topic.label in subjects or all(part in texts for part in topic.label.split(" and ", 1))


def test_labels_cross_no_sentence_or_field(algorithm):
    documents = [
        {"title": f"{nonsense(n)} red apple", "snippet": f"green pear. Blue plum {nonsense(n + 50)}"} for n in range(6)
    ]
    found = labels(subtopic.cluster(documents + themed(), algorithm=algorithm))
    assert {"red apple", "green pear", "Blue plum"} & set(found)
    assert not [label for label in found if "apple green" in label or ("pear" in label and "Blue" in label)]


@pytest.mark.parametrize("terms", [["C++", "C#", "C", ".NET"], ["Node.js", "5G", "AI", "COVID-19"]])
def test_technical_terms_stay_distinct(algorithm, terms):
    result = subtopic.cluster(about(*terms), algorithm=algorithm)
    found = {topic.label: sorted(topic.documents) for topic in result.clusters}
    assert found == {term: list(range(6 * n, 6 * n + 6)) for n, term in enumerate(terms)}


@pytest.mark.parametrize("spellings", [("battery", "batteries"), ("café", unicodedata.normalize("NFD", "café"))])
def test_spellings_of_a_word_meet(algorithm, spellings):
    documents = about(spellings[0], spellings[0], spellings[1], "coral reef", "coral reef", "violin", "violin", each=3)
    result = subtopic.cluster(documents, algorithm=algorithm)
    assert [sorted(topic.documents) for topic in result.clusters if topic.label in spellings] == [list(range(9))]


def test_markup_never_reaches_a_label(algorithm):
    documents = about(
        "<em>coral</em> <b>reef</b>",
        "&amp;lt;b&amp;gt;tax&amp;lt;/b&amp;gt; return",
        '<span class="hit">salt</span> &amp;amp; pepper',
        "List<string>",
    )
    assert first_labels(subtopic.cluster(documents, algorithm=algorithm)) == {
        "coral reef",
        "tax return",
        "salt & pepper",
        "List<string>",
    }


def test_no_languages_stop_words_become_labels(algorithm):
    documents = about(
        "the coral reef and the",
        "der Bahnhof und die anderen sind nicht",
        "dans les montagnes avec une",
        "это не только хоккей для всех",
    )
    assert set(labels(subtopic.cluster(documents, algorithm=algorithm))) == {
        "coral reef",
        "Bahnhof",
        "montagnes",
        "хоккей",
    }


@pytest.mark.parametrize(
    ("language", "subjects", "frames"),
    [
        ("zh", ["足球", "股票", "电影"], ["我们的{}", "{}是什么", "关于{}的", "他们和{}", "这个{}", "{}也是"]),
        ("ja", ["野球", "天気", "料理"], ["これは{}です", "{}について", "その{}は", "{}のこと", "あの{}も", "{}から"]),
        ("th", ["ฟุตบอล", "อาหาร", "ดนตรี"], ["{}ของเรา", "และ{}", "{}นี้", "ใน{}", "กับ{}", "{}ที่"]),
    ],
)
def test_unspaced_scripts_are_cut_into_words(algorithm, language, subjects, frames):
    result = subtopic.cluster([frame.format(subject) for subject in subjects for frame in frames], algorithm=algorithm)
    assert (result.language, first_labels(result)) == (language, set(subjects))


def test_long_repetitive_texts_are_clustered(algorithm):
    article = " ".join(nonsense(number) for number in range(20_000))
    documents = ["spam " * 20_000, article, article + " again", *themed()]
    result = subtopic.cluster(documents, algorithm=algorithm)
    assert_well_formed(result, len(documents))
    assert {label.lower() for label in first_labels(result)} >= set(THEMES)


def test_threads_get_the_results_of_one(algorithm, capfd):
    requests = [themed(each=each) for each in range(4, 12)] * 3

    def run(documents):
        return subtopic.cluster(documents, algorithm=algorithm)

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(run, requests)) == list(map(run, requests))
    assert capfd.readouterr() == ("", "")


def test_dictionaries_take_effect(algorithm):
    options = ALGORITHMS[algorithm](
        stop_words=("violins",),
        banned_labels=("glob:*ree?", "re:^cor"),
        synonyms=("car=automobile",),
        preferred_labels=("Returns of Tax",),
    )
    documents = about("violin", "coral reef", "car", "automobile", "tax return", "pasta")
    result = subtopic.cluster(documents, algorithm=options)
    found = {topic.label.replace("automobile", "car"): sorted(topic.documents) for topic in result.clusters}
    assert found["car"] == list(range(12, 24))
    assert found["Returns of Tax"] == list(range(24, 30))
    assert not {"violin", "coral", "reef", "coral reef"} & set(labels(result))
