import pytest
from corpora import THEMES, about, nonsense, themed

import subtopic
from subtopic import Lingo, SubtopicError
from subtopic.base.package import EXAMPLE
from subtopic.engine.algorithms import lingo, lingo_space

pytestmark = pytest.mark.filterwarnings("error")
FACTORISATIONS = Lingo.declared("factorization").choices
ASSIGNMENTS = Lingo.declared("assignment").choices


def topics(documents, query=None, **options):
    result = subtopic.cluster(documents, query=query, algorithm=Lingo(**options))
    return {topic.label: topic for topic in result.clusters}


def members(documents, query=None, **options):
    return {label: sorted(topic.documents) for label, topic in topics(documents, query, **options).items()}


def assert_themes_found(found, each=8):
    for number, theme in enumerate(THEMES):
        assert found[theme] == list(range(each * number, each * (number + 1)))


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
@pytest.mark.parametrize("factorization", FACTORISATIONS)
def test_every_variant_finds_plain_topics(factorization, assignment):
    assert_themes_found(members(themed(), factorization=factorization, assignment=assignment))


@pytest.mark.parametrize("factorization", FACTORISATIONS)
def test_a_small_topic_is_found_beside_large_ones(factorization):
    found = members(themed(each=12) + about("violin sonata", each=3), factorization=factorization)
    assert found["violin sonata"] == [48, 49, 50]


@pytest.mark.parametrize(("assignment", "size"), [("phrase", 6), ("words", 7), ("cosine", 8)])
def test_assignments_differ_in_what_they_ask_of_a_text(assignment, size):
    documents = [*about("coral reef"), "reef without coral", "coral necklace", *about("tax return")]
    topic = topics(documents, assignment=assignment)["coral reef"]
    assert sorted(topic.documents) == list(range(size))
    assert sorted(topic.core) == list(range(min(size, 7)))


def test_the_least_typical_member_comes_last():
    topic = topics(["coral necklace", *about("coral reef", "tax return")])["coral reef"]
    assert topic.documents[-1] == 0
    assert topic.memberships[-1] < 0.8 < topic.memberships[0]


def test_a_text_can_be_in_two_topics():
    found = members([*about("coral reef", "tax return"), "coral reef, tax return"], n_clusters=2)
    assert set(found["coral reef"]) & set(found["tax return"]) == {12}


def test_labels_with_the_same_texts_merge():
    documents = about("violin. cello", "violin. cello", "violin. cello", "violin", "cello", "pasta", "pasta", each=2)
    assert {"violin", "cello"} <= set(topics(documents, merge_threshold=0.8))
    merged = subtopic.cluster(documents, algorithm=Lingo(merge_threshold=0.7)).clusters[0]
    assert (set(merged.labels), sorted(merged.documents)) == ({"violin", "cello"}, list(range(10)))


def test_topics_that_share_no_text_never_merge():
    assert set(topics(about("violin", "pasta"), merge_threshold=0)) == {"violin", "pasta"}


@pytest.mark.parametrize(("desired", "count"), [(5, 5), (20, 20)])
def test_the_desired_count_is_for_a_hundred_texts(desired, count):
    documents = about(*(nonsense(500 + number) for number in range(25)), each=4)
    assert len(topics(documents, desired_cluster_count=desired)) == count


def test_an_exact_count_is_met_despite_merging():
    assert len(topics(themed(), n_clusters=6)) == 6


def test_word_frequency_limits():
    documents = about("violin", "violin", "violin", "pasta", "pasta", "tulip", each=3)
    assert set(topics(documents)) == {"violin", "pasta", "tulip"}
    assert set(topics(documents, min_word_df=4)) == {"violin", "pasta"}
    assert set(topics(documents, max_word_df=0.4)) == {"pasta", "tulip"}


def test_a_handful_of_texts_on_one_subject_is_a_topic():
    assert members(about("coral reef", each=4)) == {"coral reef": [0, 1, 2, 3]}


@pytest.mark.parametrize(
    ("options", "label"),
    [
        ({}, "jaguar dealer"),
        ({"min_phrase_df": 5}, "dealer"),
        ({"phrase_boost": 0.5}, "dealer"),
        ({"max_phrase_words": 1}, "dealer"),
    ],
)
def test_phrase_options_choose_between_a_phrase_and_its_word(options, label):
    documents = about("jaguar dealer", "jaguar dealer", "dealer", "pasta", "pasta", each=2)
    assert members(documents, "jaguar", **options) == {label: list(range(6)), "pasta": list(range(6, 10))}


def test_the_longest_phrase_allowed_can_be_a_label():
    name = "Royal Northern Alpine Glacier Rescue Dog Training School"
    assert name in topics(about(name, "pasta"), max_phrase_words=8)


def test_a_name_is_preferred_to_the_sentence_around_it():
    documents = about("Snapshelf is where the albums", "pasta")
    assert set(topics(documents)) == {"Snapshelf", "pasta"}


@pytest.mark.parametrize(
    ("options", "label"),
    [({}, "violin"), ({"boosted_fields": ["snippet"]}, "cello"), ({"field_boost": 0}, "cello")],
)
def test_boosted_fields_decide_the_label(options, label):
    documents = [{"title": f"violin, {number}", "snippet": text} for number, text in enumerate(about("cello"))]
    assert list(topics(documents, **options)) == [label]


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
@pytest.mark.parametrize("factorization", FACTORISATIONS)
def test_weightless_texts_give_a_result(factorization, assignment):
    documents = [{"title": text} for text in about("violin", "pasta")]
    assert not topics(documents, field_boost=0, factorization=factorization, assignment=assignment)


def test_an_unknown_boosted_field_is_refused():
    with pytest.raises(SubtopicError, match="boosted field 'titel'"):
        topics(themed(), boosted_fields=["titel"])


def test_two_texts_sharing_one_word_are_no_topic_among_many():
    pairs = about("violin", "tulip bulb", each=2)
    assert set(topics(pairs)) == {"violin", "tulip bulb"}
    assert set(topics(about("pasta", "tax", "reef", "bike") + pairs)) == {"pasta", "tax", "reef", "bike", "tulip bulb"}


def test_copies_count_for_rank():
    documents = about("pasta", "violin")[:10]
    assert list(topics(documents)) == ["pasta", "violin"]
    assert list(topics(documents + documents[6:])) == ["violin", "pasta"]


def test_a_much_repeated_text_is_not_filed_under_one_of_its_words():
    found = members(about("factory reset", "pasta") + ["Reset password"] * 500)
    assert found["factory reset"] == list(range(6))
    assert found["Reset password"] == list(range(12, 512))


def test_texts_outside_the_factorised_sample_are_assigned(monkeypatch):
    monkeypatch.setattr(lingo, "_MOST_FACTORISED", 24)
    assert_themes_found(members(themed(each=18)), each=18)


def test_a_vocabulary_past_the_limit_keeps_its_commonest_words(monkeypatch):
    monkeypatch.setattr(lingo_space, "_MOST_TERMS", 2)
    documents = about("violin", "violin", "violin", "pasta", "pasta", "tulip", each=3)
    assert set(topics(documents)) == {"violin", "pasta"}


def test_words_of_a_single_text_cost_no_topics():
    four = ["Sign up for a free coupon", "Members get a coupon", "Coupons are going fast", "Something else entirely"]
    assert members(four, min_word_df=1) == {"coupon": [0, 1, 2]}
    first_results = subtopic.read(EXAMPLE)[:20]
    assert members(first_results, min_word_df=1) == members(first_results)
    assert [3] in members(four, min_word_df=1, min_cluster_size=1, n_clusters=4).values()
