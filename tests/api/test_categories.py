import numpy as np
import pandas as pd
import pytest
from corpora import MONEY, PETS, about, embedded

import subtopic
from subtopic import LimitError, SubtopicError
from subtopic.base.options import ALGORITHMS
from subtopic.base.topics import walk

TEXTS = about("solar panel", "violin lesson", "passport renewal", "tomato seedling")


def members(result):
    return {" > ".join(each.label for each in path): sorted(path[-1].documents) for path in walk(result.clusters)}


def sixes(*numbers):
    return [6 * number + each for number in numbers for each in range(6)]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_categories_keep_their_names_and_the_other_texts_form_new_topics(algorithm):
    result = subtopic.cluster(TEXTS, categories=["SOLAR_power", "the violin", "Dentists"], algorithm=algorithm)
    assert members(result) == {
        "SOLAR_power": sixes(0),
        "the violin": sixes(1),
        "Dentists": [],
        "passport renewal": sixes(2),
        "tomato seedling": sixes(3),
    }
    assert {topic.label for topic in result.clusters if topic.new} == {"passport renewal", "tomato seedling"}


def test_with_assign_all_each_text_is_in_one_category():
    result = subtopic.cluster([*TEXTS, "the", ""], categories=["Solar", "Violin"], assign_all=True)
    assert {topic.label for topic in result.clusters} == {"Solar", "Violin"}
    assert sorted(position for topic in result.clusters for position in topic.documents) == list(range(25))


def test_a_category_adapts_to_texts_that_share_no_word_with_it():
    texts = ["zqa zqb", "zqa zqb zqc", "zqb zqc", "zqc zqb zqd", "zqm zqn", "zqm zqn zqo", "zqn zqo", "zqo zqn zqp"]
    result = subtopic.cluster(texts, categories=["zqa", "zqm"], assign_all=True, language="de")
    assert members(result) == {"zqa": [0, 1, 2, 3], "zqm": [4, 5, 6, 7]}


def test_examples_explain_a_name_that_says_nothing_and_last_through_saving(tmp_path):
    given = {"A1": ["My solar panel broke"], "B2": "violin lessons for children", "C3": ["The lift is stuck"]}
    subtopic.cluster(TEXTS, categories=given).save(tmp_path / "topics")
    later = subtopic.load(tmp_path / "topics").assign(["solar panel", "a stuck lift", "violin"])
    assert {label: held for label, held in members(later).items() if held} == {"A1": [0], "C3": [1], "B2": [2]}
    assert not any(topic.new for topic in later.clusters)


def test_a_document_that_is_an_example_is_in_that_category():
    result = subtopic.cluster(TEXTS, categories={"Solar": [], "Violin": ["violin lesson", TEXTS[0]]})
    assert 0 in members(result)["Violin"]
    assert 0 not in members(result)["Solar"]


def test_categories_nest():
    given = {"Home": {"Solar": [], "Garden": ["tomato"]}, "Other": ["passport", {"Music": ["violin"], "Dentist": []}]}
    assert members(subtopic.cluster(TEXTS, categories=given)) == {
        "Home": sixes(0, 3),
        "Home > Solar": sixes(0),
        "Home > Garden": sixes(3),
        "Other": sixes(1, 2),
        "Other > Music": sixes(1),
        "Other > Dentist": [],
    }


def test_a_large_category_gets_sub_topics():
    texts = about("bicycle brake repair", "bicycle helmet size", "violin lesson", each=12)
    found = members(subtopic.cluster(texts, categories=["Bicycle", "Violin"], assign_all=True))
    parts = [held for label, held in found.items() if label.startswith("Bicycle > ")]
    assert all(max(part) < 12 or min(part) >= 12 for part in parts)  # None mixes brakes and helmets.
    assert sorted(position for part in parts for position in part) == sixes(0, 1, 2, 3)


@pytest.mark.parametrize("documents", [[], [""], ["the"], ["solar"], ["solar"] * 5])
@pytest.mark.filterwarnings("error")
def test_categories_stand_whatever_the_documents(documents):
    result = subtopic.cluster(documents, categories=["Solar", "Violin", "???"])
    assert {topic.label for topic in result.clusters} == {"Solar", "Violin", "???"}
    assert members(result.assign(["a violin"]))["Violin"] == [0]


@pytest.mark.parametrize(
    ("names", "subjects"),
    [
        (["Rechnung", "Lieferung"], ["Die Rechnung ist falsch", "Meine Lieferung kommt nicht"]),
        (["退款", "密码"], ["我想申请退款", "忘记登录密码"]),
        (["Доставка", "Пароль"], ["Жду доставку заказа", "Не помню пароля"]),
    ],
)
def test_they_work_in_other_languages(names, subjects):
    assert members(subtopic.cluster(about(*subjects), categories=names)) == {names[0]: sixes(0), names[1]: sixes(1)}


def test_an_encoder_places_the_names_and_is_asked_for_each_text_once():
    asked = []

    def encoder(texts):
        asked.extend(texts)
        return np.array([[text in (*PETS, "zqa"), text in (*MONEY, "zqb"), 0.1] for text in texts])

    result = subtopic.cluster(PETS + MONEY, categories=["zqa", "zqb"], options={"encoder": encoder})
    assert members(result) == {"zqa": sixes(0), "zqb": sixes(1)}
    assert len(asked) == len(set(asked))


def test_the_callers_vectors_carry_a_category_to_texts_without_its_words():
    records = embedded()
    given = {"Even": [records[0]["text"]], "Odd": [records[1]["text"]]}
    result = subtopic.cluster(records, vectors="embedding", categories=given)
    assert members(result) == {"Even": [0, 2, 4, 6, 8, 10], "Odd": [1, 3, 5, 7, 9, 11]}


def test_passages_put_a_document_in_two_categories():
    texts = [*(text.replace(",", "") for text in TEXTS), "The solar panel is cracked. My violin lesson was cancelled."]
    found = members(subtopic.cluster(texts, categories=["Solar", "Violin", "Dentist"], passages=True))
    assert (found["Solar"][-1], found["Violin"][-1], found["Dentist"]) == (24, 24, [])


def test_a_namer_names_only_the_further_topics():
    result = subtopic.cluster(TEXTS[:12], categories=["Solar"], namer=lambda brief: brief.label.upper())
    assert members(result) == {"Solar": sixes(0), "VIOLIN LESSON": sixes(1)}


def test_n_clusters_counts_the_categories():
    assert len(subtopic.cluster(TEXTS, categories=["Solar"], n_clusters=3).clusters) == 3
    alone = subtopic.cluster(TEXTS, categories=["Solar"], n_clusters=1)
    assert members(alone) == {"Solar": sixes(0)}
    with pytest.raises(SubtopicError, match="n_clusters is 1, but there are 2 categories"):
        subtopic.cluster(TEXTS, categories=["Solar", "Violin"], n_clusters=1)


def test_neither_the_order_nor_the_container_matters():
    expected = members(subtopic.cluster(TEXTS, categories=["Solar", "Violin"]))
    for given in ({"Violin", "Solar"}, pd.Series(["Violin", "Solar"]), pd.Series({"Violin": None, "Solar": []})):
        assert members(subtopic.cluster(TEXTS, categories=given)) == expected


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (["Refund", " refund "], "the category 'refund' is given twice"),
        ({"Cards": [{"Lost": []}, {"lost": []}]}, "'lost' is given twice"),
        (["Refund", " "], "a category's name can't be blank"),
        (["Refund", None], "a category's name can't be blank"),
        ([7], "must be text, not 7"),
        ({"Refund": [7]}, "an example of 'Refund' must be text"),
        ([], "there are no categories"),
        ("names.txt", "read_categories opens a file"),
        (pd.DataFrame({"name": ["a"]}), "not DataFrame"),
    ],
)
def test_bad_categories_name_their_cause(given, message):
    with pytest.raises(SubtopicError, match=message):
        subtopic.cluster(TEXTS, categories=given)


def test_too_many_or_endless_categories_are_refused():
    endless = {}
    endless["Loop"] = endless
    for given in (endless, map(str, range(1001))):
        with pytest.raises(LimitError):
            subtopic.cluster(TEXTS, categories=given)


def test_small_words_tell_categories_apart_but_the_users_stop_words_do_not():
    texts = about("why is there a fee", "how much is the fee")
    found = members(subtopic.cluster(texts, categories=["Why a fee", "How much a fee"], assign_all=True))
    assert found == {"Why a fee": sixes(0), "How much a fee": sixes(1)}
    ignoring = subtopic.cluster(TEXTS, categories=["Violin"], options={"stop_words": ["violin"]})
    assert [ignoring._model.classifier.points([word], None).sparse.nnz for word in ("violin", "solar")] == [0, 1]
