"""With `passages`, an answer about several things is in the topic of each."""

import numpy as np
import pytest

import subtopic
from subtopic.base.options import ALGORITHMS

PIZZA = [f"the pizza was {word}" for word in ("delicious", "crispy", "burnt", "soggy", "cheesy", "tasty")]
WAITER = [f"our waiter seemed {word}" for word in ("rude", "friendly", "absent", "polite", "sleepy", "cheerful")]
PARKING = [f"parking is {word}" for word in ("scarce", "costly", "cramped", "underground", "unlit", "distant")]
BOTH = [f"{pizza}, {waiter}" for pizza, waiter in zip(PIZZA, WAITER, strict=True)]
ANSWERS = [*BOTH, *PARKING, "Pizza dough; pizza sauce", "", "n/a"]


def by_label(result):
    return {topic.label.lower().split()[0]: topic for topic in result.clusters}


@pytest.fixture(scope="module")
def result():
    return subtopic.cluster(ANSWERS, passages=True)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("order", ["typical", "rank"])
def test_a_document_is_in_each_of_its_topics_once(algorithm, order):
    topics = by_label(subtopic.cluster(ANSWERS, passages=True, algorithm=algorithm, order=order))
    assert sorted(topics["pizza"].documents) == [*range(6), 12]
    assert sorted(topics["waiter"].documents) == list(range(6))
    assert [topics["waiter"].passage(position) for position in range(7)] == [*WAITER, ""]


def test_explanations_quotes_and_rows_show_the_passage(result):
    topics = by_label(result)
    assert "waiter" in " ".join(result.explain(topics["waiter"], 0))
    assert "pizza" in " ".join(result.explain(topics["pizza"], 0))
    row = next(row for row in result.summary().topics if row.label == topics["waiter"].label)
    assert [quote.text for quote in row.quotes] == [WAITER[quote.position] for quote in row.quotes] != []
    first = result.to_frame().iloc[0]
    assert first["topic"].split()[0] in first["topic_passage"] != BOTH[0]
    assert topics["waiter"].to_dict()["passages"] == [WAITER[position] for position in topics["waiter"].documents]


def test_each_document_has_one_place_on_the_map(result):
    assert np.isnan(result.coordinates()).any(axis=1).tolist() == [False] * 13 + [True] * 2


def test_saved_topics_keep_whole_texts_and_cut_new_ones(result, tmp_path):
    result.save(tmp_path / "saved")
    loaded = subtopic.load(tmp_path / "saved")
    assert loaded.to_dict() == result.to_dict()
    assert loaded.documents[0] == {"text": BOTH[0]}
    topics = by_label(loaded.assign(["No parking nearby but a lovely pizza"]))
    assert {label: topic.passages for label, topic in topics.items()} == {
        "parking": ("No parking nearby",),
        "pizza": ("but a lovely pizza",),
        "waiter": (),
    }


@pytest.mark.parametrize("assign_all", [False, True])
def test_one_document_makes_no_topic_however_many_passages_it_has(assign_all):
    rant = "Loud jukebox music. Awful jukebox music. Old jukebox music. Endless jukebox music."
    result = subtopic.cluster([rant, *ANSWERS], passages=True, assign_all=assign_all)
    assert min(len(topic.documents) for topic in result.clusters) > 1
    assert (0 in result.unclustered) != assign_all


@pytest.mark.parametrize("documents", [[], [""], ["..."], [{"title": "Pizza", "text": "Pizza"}]])
def test_little_or_nothing_gives_no_topics(documents):
    assert subtopic.cluster(documents, passages=True).unclustered == tuple(range(len(documents)))


def test_vectors_of_whole_documents_are_refused():
    with pytest.raises(subtopic.SubtopicError, match="can't go with passages"):
        subtopic.cluster(ANSWERS, passages=True, vectors=np.eye(len(ANSWERS)))
