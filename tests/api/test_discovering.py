import random

import numpy as np
import pytest
from corpora import THEMES, about, nonsense

import subtopic
from subtopic.base.options import ALGORITHMS

OLD = about("solar panel", "violin lesson", "passport renewal")
LATER = [f"{text} today" for text in about("solar panel", "violin lesson", "harbour crane")]


def new_ones(result):
    return {topic.label: sorted(topic.documents) for topic in result.clusters if topic.new}


def month(seed, **counts):
    """So many texts on each theme, whose words are drawn at random."""
    chance = random.Random(seed)
    themes = {theme.split()[0]: [*theme.split(), *words] for theme, words in THEMES.items()}
    return [
        " ".join([*chance.sample(themes[theme], 4), nonsense(chance.randrange(1000))])
        for theme, count in counts.items()
        for _ in range(count)
    ]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_new_subject_gets_a_topic_and_the_old_ones_stay(algorithm):
    known = subtopic.cluster(OLD, algorithm=algorithm)
    result = known.assign(LATER, discover=True)
    assert new_ones(result) == {"harbour crane": list(range(12, 18))}
    assert {topic.label: (topic.documents, topic.previous) for topic in result.clusters if not topic.new} == {
        topic.label: (tuple(each for each in topic.documents if each < 12), 6) for topic in known.assign(LATER).clusters
    }


def test_a_knot_within_an_old_topic_is_not_new():
    known = subtopic.cluster(about("solar panel roof", "red wine cellar", "tax return deadline", each=60))
    later = [*about("solar panel roof", each=60), *about("red wine cellar", "coral reef diving", each=20)]
    result = known.assign(later, discover=True)
    assert new_ones(result) == {"coral reef diving": list(range(80, 100))}
    assert result.unclustered == ()


def test_the_result_is_next_months_start(tmp_path):
    result = subtopic.cluster(OLD).assign(LATER, discover=True)
    result.save(tmp_path / "topics")
    saved = subtopic.load(tmp_path / "topics")
    assert saved == result
    third = saved.assign(about("big harbour crane", "passport renewal", "tomato seedling"), discover=True)
    assert new_ones(third) == {"tomato seedling": list(range(12, 18))}
    crane = next(topic for topic in third.clusters if topic.label == "harbour crane")
    assert (sorted(crane.documents), crane.previous) == (list(range(6)), 6)


def test_plain_assign_marks_nothing_and_ignores_the_batch():
    result = subtopic.cluster(OLD).assign(LATER, discover=True)
    texts = ["a harbour crane", *about("tomato seedling")]
    together, alone = result.assign(texts), result.assign(texts[:1])
    assert not any(topic.new or topic.change or topic.previous is not None for topic in together.clusters)
    assert [0 in topic.documents for topic in together.clusters] == [bool(each.documents) for each in alone.clusters]


def test_a_topic_that_grew_is_not_new():
    known = subtopic.cluster(month(1, espresso=100, mountain=100, tax=100), n_clusters=3)
    result = known.assign(month(2, espresso=270, mountain=150, tax=30, coral=300), discover=True)
    changes = {min(topic.documents): topic.change for topic in result.clusters if not topic.new}
    assert changes == {0: "grew", 270: "", 420: "shrank"}
    assert sorted(position for held in new_ones(result).values() for position in held) == list(range(450, 750))


@pytest.mark.parametrize("size", [20, 100, 400])
def test_another_month_of_the_same_shows_nothing(size):
    known = subtopic.cluster(month(1, espresso=100, mountain=100, tax=100), n_clusters=3)
    result = known.assign(month(2, espresso=size, mountain=size, tax=size), discover=True)
    assert [(topic.new, topic.change) for topic in result.clusters] == [(False, "")] * 3


def test_a_removed_topic_is_not_discovered_again():
    assert new_ones(subtopic.cluster(OLD).remove("solar panel").assign(LATER[:12], discover=True)) == {}


def test_many_copies_of_one_text_are_new_only_if_it_is():
    result = subtopic.cluster(OLD).assign(["App keeps crashing"] * 9 + ["My solar panel"] * 9, discover=True)
    assert list(new_ones(result).values()) == [list(range(9))]


def test_categories_are_old_topics_even_if_they_were_empty():
    known = subtopic.cluster(OLD, categories=["Solar", "Harbour cranes"], assign_all=True)
    result = known.assign([*LATER, *about("tomato seedling")], discover=True)
    assert new_ones(result) == {"tomato seedling": list(range(18, 24))}
    assert result.unclustered == ()


@pytest.mark.parametrize("old", [[], [""], OLD])
@pytest.mark.parametrize("later", [[], [""], ["the"], ["one crane"], ["the"] * 9, OLD])
@pytest.mark.filterwarnings("error")
def test_few_or_empty_documents_give_a_result(old, later):
    result = subtopic.cluster(old).assign(later, discover=True)
    assert len(new_ones(result)) == 3 * (later is OLD and old is not OLD)


def test_an_encoder_finds_a_subject_that_shares_no_words_and_is_asked_once():
    asked = []

    def encoder(texts):
        asked.extend(texts)
        return np.array([np.eye(4)["bcdf".index(text[2])] for text in texts])

    known = subtopic.cluster(
        [nonsense(100 * kind + each) for kind in (0, 1, 2) for each in range(8)], options={"encoder": encoder}
    )
    result = known.assign([nonsense(100 * kind + each) for kind in (0, 3) for each in range(20, 28)], discover=True)
    assert list(new_ones(result).values()) == [list(range(8, 16))]
    assert len(asked) == len(set(asked))


def test_an_algorithms_own_way_of_filling_topics_is_no_change():
    texts = month(1, espresso=150, mountain=150, tax=150)
    known = subtopic.cluster(texts, algorithm="lingo")
    result = known.assign([f"{text} too" for text in texts], discover=True)
    assert any(not 0.5 < len(topic.documents) / topic.previous < 2 for topic in result.clusters)
    assert not any(topic.change for topic in result.clusters)
