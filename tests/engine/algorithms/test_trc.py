import numpy as np
import pytest
from corpora import about
from scipy import sparse

from subtopic import Trc, cluster
from subtopic.engine.algorithms.trc import Assigned, assign_leftovers, representatives, without_near_copies
from subtopic.engine.maths.arrays import unit_rows


def topics(documents, **options):
    return {topic.label: topic for topic in cluster(documents, algorithm=Trc(**options)).clusters}


def assigned(*triples):
    return Assigned(*map(np.array, zip(*triples, strict=True)))


@pytest.mark.parametrize(
    ("sigma", "average_over", "weights"),
    [
        (0.5, "holders", [0.6, 0, 0, 0.8]),
        (0.5, "members", [1.8 / 4, 0, 0, 0.8 / 4]),
        (0.49, "holders", [0.6, 0.7, 0, 0.8]),
        (0.2, "holders", [0.6, 0.7, 0.6, 0.8]),
    ],
)
def test_a_representative_has_the_frequent_terms_and_the_heaviest_of_a_member_without_any(sigma, average_over, weights):
    texts = sparse.csr_array([[0.4, 0.9, 0, 0], [0.5, 0.5, 0, 0], [0.9, 0, 0, 0], [0, 0, 0.6, 0.8]])
    together = assigned(*((text, 0, 1.0) for text in range(4)))
    found = representatives(texts, together, Trc(sigma=sigma, average_over=average_over))
    np.testing.assert_allclose(found, unit_rows(np.array([weights])), atol=1e-6)


def test_a_leftover_joins_its_nearest_neighbours_strongest_cluster():
    texts = sparse.csr_array([[1, 0, 0], [0, 1, 0], [0.8, 0.6, 0], [0, 0, 1]])
    found = assign_leftovers(texts, assigned((0, 0, 0.4), (0, 1, 0.5), (1, 2, 0.9)))
    assert (found.text.tolist(), found.cluster.tolist()) == ([2], [1])
    assert found.membership.tolist() == pytest.approx([0.5 * 0.8])


def test_a_near_copy_of_a_larger_cluster_goes_but_a_small_part_of_it_stays():
    clusters = [range(1, 11), range(3), range(10), range(5, 15), range(11)]
    pairs = sorted((text, number, 1.0) for number, texts in enumerate(clusters) for text in texts)
    assert set(without_near_copies(assigned(*pairs)).cluster.tolist()) == {1, 3, 4}


def test_a_document_on_two_subjects_is_in_the_boundary_of_both():
    found = topics([*about("violin", "pasta"), "violin, pasta"])
    assert set(found) == {"violin", "pasta"}
    for topic in found.values():
        assert (topic.documents[-1], len(topic.documents), set(topic.core)) == (12, 7, set(topic.documents[:-1]))
        assert topic.memberships[-1] == pytest.approx(0.5**0.5, abs=0.1)


def test_leftovers_go_to_a_neighbour_or_stay_out():
    documents = [*about("violin", "pasta"), "violin, rosin", "rosin"]
    assert 13 not in topics(documents, max_clusters=2, leftovers="other")["violin"].documents
    violin = topics(documents, max_clusters=2, leftovers="nearest")["violin"]
    assert violin.documents[-1] == 13
    assert 13 not in violin.core


def test_a_threshold_that_nothing_passes_gives_no_topics():
    assert topics(about("violin", "pasta"), similarity_threshold=1) == {}


def test_a_number_of_topics_is_made_up_when_seeds_converge():
    documents = about(*["violin, rosin"] * 6, *["violin, bow"] * 6, "pasta", "pasta", each=1)
    # Both seeds hold "violin", and at this threshold that word alone gives them the same members.
    assert set(topics(documents, max_clusters=2, similarity_threshold=0.01)) == {"violin"}
    assert set(topics(documents, n_clusters=2, similarity_threshold=0.01)) == {"violin", "pasta"}
