"""What tickets and survey answers hold that search results don't, for every algorithm."""

import pytest
from corpora import about

import subtopic
from subtopic.base.options import ALGORITHMS

SUBJECTS = ("printer jam", "refund request", "laptop battery")
OTHERS = about(*SUBJECTS)
pytestmark = pytest.mark.parametrize("algorithm", ALGORITHMS)


def sizes(documents, algorithm, **settings):
    result = subtopic.cluster(documents, algorithm=algorithm, **settings)
    return {topic.label: len(topic.documents) for topic in result.clusters}


@pytest.mark.parametrize("template", ["Reset password #{}", "INC{0} Reset password ({0})"])
def test_copies_but_for_a_serial_number_are_one_topic_and_drown_no_other(algorithm, template, tmp_path):
    documents = [template.format(1000 + number) for number in range(500)] + OTHERS
    assert sizes(documents, algorithm) == sizes(["Reset password"] * 500 + OTHERS, algorithm)
    result = subtopic.cluster(documents, algorithm=algorithm)
    assert sorted(result.clusters[0].documents) == list(range(500))
    result.save(tmp_path / "saved")
    assert subtopic.load(tmp_path / "saved").assign([template.format(7)]).clusters[0].documents == (0,)


@pytest.mark.parametrize("answer", ["Not satisfied", "not very happy", "Not working", "don't recommend"])
def test_a_label_keeps_its_negation(algorithm, answer):
    assert sizes(OTHERS + [answer] * 50, algorithm)[answer] == 50


def test_a_negation_that_few_have_stays_out_of_the_label(algorithm):
    documents = [*about(*SUBJECTS, "scanner"), "no scanner, ribbon"]
    assert "scanner" in sizes(documents, algorithm)


def test_shouted_pronouns_are_no_acronyms(algorithm):
    shouted = ["IT IS SLOW", "I LOVE IT", "IT CRASHED", "PLEASE CALL US", "YOU CHARGED US", "EMAIL US"]
    assert not {"IT", "US"} & set(sizes(OTHERS + shouted, algorithm))
    assert "IT department" in sizes(about(*SUBJECTS, "IT department"), algorithm)


def test_the_joiners_inside_emoji_are_no_words(algorithm):
    assert sizes([*OTHERS, "🤷‍♂️ whatever", "dunno 🤷‍♀️", "meh 🤦‍♂️"], algorithm) == sizes(OTHERS, algorithm)


@pytest.mark.parametrize("entry", ["open-source", "reset password", "人工智能"])
def test_a_stop_word_may_have_several_words(algorithm, entry):
    documents = about(*SUBJECTS, entry)
    assert entry in sizes(documents, algorithm)
    assert not [label for label in sizes(documents, algorithm, options={"stop_words": [entry]}) if label in entry]


def test_all_are_assigned_even_if_no_two_are_alike(algorithm):
    assert sizes(["Printer", "Refund", "Volcano"], algorithm, assign_all=True) == dict.fromkeys(
        ["Printer", "Refund", "Volcano"], 1
    )


def test_a_query_typed_without_accents_is_no_label(algorithm):
    documents = [f"La crème brûlée est dans le {word}" for word in ("four", "frigo", "menu")] + about("réforme", "vélo")
    assert "crème brûlée" in sizes(documents, algorithm, language="fr")
    assert "crème brûlée" not in sizes(documents, algorithm, language="fr", query="creme brulee")
