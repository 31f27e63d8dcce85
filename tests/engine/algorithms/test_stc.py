import numpy as np
import pytest
from corpora import about
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import connected_components

from subtopic import Stc, cluster
from subtopic.engine.algorithms.stc import components

# "violin" is in 6 documents and "cello" in 6; they share 4.
STRINGS = about("violin", *["violin, cello"] * 2, "cello", "pasta", "pasta", each=2)


def topics(documents, **options):
    return {topic.labels: sorted(topic.documents) for topic in cluster(documents, algorithm=Stc(**options)).clusters}


def members(documents, **options):
    return sorted(topics(documents, **options).values())


def test_phrases_merge_when_each_covers_more_than_the_threshold_of_the_other():
    assert members(STRINGS, merge_threshold=0.66) == [[0, 1, 2, 3, 4, 5, 6, 7], [8, 9, 10, 11]]
    assert members(STRINGS, merge_threshold=0.67) == [[0, 1, 2, 3, 4, 5], [2, 3, 4, 5, 6, 7], [8, 9, 10, 11]]


def test_merges_form_chains():
    documents = about("oak", "oak, elm", "oak, elm, yew", "elm, yew", "yew", "pasta", each=2)
    assert members(documents) == [list(range(10)), [10, 11]]


@given(st.lists(st.tuples(st.integers(0, 19), st.integers(0, 19)), max_size=25))
def test_components_are_those_of_scipy(links):
    graph = np.zeros((20, 20), dtype=bool)
    for first, second in links:
        graph[first, second] = graph[second, first] = True
    assert components(*graph.nonzero(), 20).tolist() == connected_components(graph, directed=False)[1].tolist()


def test_one_shared_document_links_nothing():
    documents = about("oak", "oak, elm", "elm", "pasta", each=1)
    assert members(documents, merge_threshold=0.1) == [[0, 1], [1, 2]]


def test_documents_with_more_of_the_phrases_belong_more():
    topic = cluster(STRINGS, algorithm="stc").clusters[0]
    assert dict(zip(topic.documents, topic.memberships, strict=True)) == {
        position: 1.0 if 2 <= position <= 5 else 0.5 for position in range(8)
    }


def test_a_phrase_outscores_a_commoner_word():
    documents = about("violin", "violin", "coral reef", "tax return", each=3)
    assert set(topics(documents, max_base_clusters=2)) == {("coral reef",), ("tax return",)}


def test_a_cluster_inside_a_larger_one_is_listed_only_to_make_up_a_number():
    documents = about("violin, bow", "violin", "violin", "pasta", each=3)
    assert members(documents) == [list(range(9)), [9, 10, 11]]
    assert members(documents, n_clusters=3) == [[0, 1, 2], list(range(9)), [9, 10, 11]]


@pytest.mark.parametrize(
    ("options", "sizes"),
    [
        ({}, [6, 4, 2]),
        ({"max_clusters": 2}, [6, 4]),
        ({"max_clusters": 1, "n_clusters": 2}, [6, 4]),
        ({"min_base_cluster_size": 5}, [6]),
        ({"min_word_df": 3}, [6, 4]),
        ({"max_word_df": 0.4}, [4, 2]),
    ],
)
def test_thresholds_choose_the_topics(options, sizes):
    documents = about(*["violin"] * 3, *["pasta"] * 2, "oak", each=2)
    assert [len(found) for found in topics(documents, **options).values()] == sizes


def test_labels_keep_to_their_length_and_number():
    documents = about("wild salmon recipes", "violin")
    assert ("wild salmon recipes",) in topics(documents)
    assert {len(label.split()) for labels in topics(documents, max_phrase_words=1) for label in labels} == {1}
    assert [max(map(len, topics(STRINGS, label_count=count))) for count in (1, 3)] == [1, 2]
