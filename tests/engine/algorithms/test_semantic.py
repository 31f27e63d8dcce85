import random

import numpy as np
import pytest
from corpora import MONEY, PETS, THEMES, about, nonsense, themed

import subtopic
from subtopic import Semantic, SubtopicError
from subtopic.engine.algorithms.semantic import hierarchy


def memberships(result):
    return sorted(sorted(topic.documents) for topic in result.clusters)


def test_meaning_joins_texts_with_few_words_in_common():
    assert memberships(subtopic.cluster(PETS + MONEY)) == [list(range(6)), list(range(6, 12))]


def test_a_stray_stays_out_and_a_text_of_two_topics_is_on_both_boundaries():
    result = subtopic.cluster([*themed(), "Violin sonata", "Mountain bike trail by a coral reef"])
    assert result.unclustered == (32,)
    assert {topic.label for topic in result.clusters if 33 in topic.boundary} == {"mountain bike", "coral reef"}
    assert all(len(topic.core) == 8 for topic in result.clusters)


def test_a_small_distinct_topic_is_found_beside_large_ones():
    result = subtopic.cluster([*themed(each=24), *about("violin sonata", each=3)])
    assert [96, 97, 98] in memberships(result)


def test_a_childs_label_says_what_sets_it_apart():
    subjects = [
        "credit card payment, stolen wallet",
        "credit card payment, expired voucher",
        "coral reef",
        "tax return",
        "violin",
        "pasta",
    ]
    result = subtopic.cluster(about(*subjects, each=10), n_clusters=5)
    parent = result.clusters[0]
    assert parent.label == "credit card payment"
    assert {child.label: sorted(child.documents) for child in parent.clusters} == {
        "stolen wallet": list(range(10)),
        "expired voucher": list(range(10, 20)),
    }


def test_a_collection_past_the_sample_is_divided_then_assigned(monkeypatch):
    monkeypatch.setattr(hierarchy, "LONGEST_LIST", 100)
    monkeypatch.setattr(Semantic, "sample_texts", 400)
    draw = random.Random(0)
    documents = [
        f"{theme}: {', '.join(draw.sample(words, 2))}, {nonsense(n)}"
        for theme, words in THEMES.items()
        for n in range(200)
    ]
    result = subtopic.cluster(documents)
    assert {topic.label: sorted(topic.documents) for topic in result.clusters} == {
        theme: list(range(200 * number, 200 * number + 200)) for number, theme in enumerate(THEMES)
    }
    assert all(topic.clusters for topic in result.clusters)
    assert subtopic.cluster(documents[::-1]).clusters[0].labels == result.clusters[0].labels


def unrelated_words():
    """Texts that only their vectors could group, and those vectors."""
    texts = [nonsense(number * 37) for number in range(20)]
    return texts, np.repeat(np.eye(2, 8), 10, axis=0) + np.random.default_rng(0).normal(0, 0.05, (20, 8))


def test_the_callers_vectors_decide_the_topics_and_new_documents_need_them_too(tmp_path):
    texts, vectors = unrelated_words()
    subtopic.cluster(texts, vectors=vectors).save(tmp_path / "topics")
    result = subtopic.load(tmp_path / "topics")
    assert memberships(result) == [list(range(10)), list(range(10, 20))]
    assigned = result.assign(["anything new"], vectors=vectors[15:16])
    assert [bool(topic.documents) for topic in assigned.clusters] == [
        15 in topic.documents for topic in result.clusters
    ]
    with pytest.raises(SubtopicError, match="give `vectors`"):
        result.assign(["anything new"])
    with pytest.raises(SubtopicError, match="3 dimensions"):
        result.assign(["anything new"], vectors=[[1, 2, 3]])


def test_any_function_can_be_the_encoder(tmp_path):
    texts, vectors = unrelated_words()
    known = dict(zip(texts, vectors, strict=True))

    def encoder(batch):
        return [known.get(text, vectors[0]) for text in batch]

    result = subtopic.cluster(texts, algorithm=Semantic(encoder=encoder))
    assert memberships(result) == [list(range(10)), list(range(10, 20))]
    result.save(tmp_path / "topics")
    assert subtopic.load(tmp_path / "topics", encoder=encoder).assign(["fresh"]).unclustered == ()


def test_a_topic_outlives_a_ban_on_all_its_likeliest_labels():
    words = "grinder crema barista roast portafilter milk tamper boiler nozzle filter".split()
    documents = [
        f"{', '.join(words)}, {'cappuccino' if number < 3 else 'zq' + 'bcd'[number - 3]}" for number in range(6)
    ]
    documents += about("tax return", "coral reef")
    assert "cappuccino" in [
        topic.label for topic in subtopic.cluster(documents, options={"banned_labels": words}).clusters
    ]
