import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.cluster.hierarchy import cut_tree, linkage
from sklearn.metrics import adjusted_rand_score

from subtopic.engine.maths.arrays import unit_rows
from subtopic.engine.maths.linkage import average_link, ward_link
from subtopic.engine.maths.neighbourhoods import centroid_cosines, enriched, neighbour_weights
from subtopic.engine.maths.points import centred, joined

seeds = st.integers(0, 1000)


def random_rows(seed, count=12):
    return unit_rows(np.random.default_rng(seed).normal(size=(count, 5)).astype(np.float32))


@given(seeds, st.sampled_from([12, 260]))
def test_points_behave_as_their_dense_equivalents(seed, count):
    draw = np.random.default_rng(seed)
    counts = draw.random((count, 300)) * (draw.random((count, 300)) < 0.05) + np.eye(count, 300)
    words, meanings = unit_rows(counts.astype(np.float32)), random_rows(seed, count)
    points = joined([centred(sparse.csr_array(words), words.mean(0), 0.3), centred(meanings, meanings.mean(0), 0.7)])
    dense = np.hstack([unit_rows(words - words.mean(0)) * 0.3**0.5, unit_rows(meanings - meanings.mean(0)) * 0.7**0.5])
    weights = draw.random((3, count)).astype(np.float32)
    centres = points.sums(sparse.csr_array(weights)).unit()
    np.testing.assert_allclose(points.cosines(), dense @ dense.T, atol=1e-4)
    np.testing.assert_allclose(points.products(centres), dense @ unit_rows(weights @ dense).T, atol=1e-4)


@given(seeds, st.sampled_from([12, 260]))
def test_enriching_cosines_is_enriching_the_points(seed, count):
    rows = random_rows(seed, count)
    weights = neighbour_weights(rows @ rows.T, 3)
    sums = unit_rows(weights @ rows)
    np.testing.assert_allclose(enriched(rows @ rows.T, weights), sums @ sums.T, atol=1e-4)


def test_neighbours_are_the_nearest_others_and_any_that_tie_but_none_that_is_unlike():
    cosines = np.array([[1, 0.5, 0.5, 0], [0.5, 1, 0.75, 0], [0.5, 0.75, 1, 0], [0, 0, 0, 0]], np.float32)
    expected = [[1, 0.5, 0.5, 0], [0, 1, 0.75, 0], [0, 0.75, 1, 0], [0, 0, 0, 1]]
    assert neighbour_weights(cosines, 1).toarray().tolist() == expected


@given(seeds)
def test_centroid_cosines_are_those_of_the_points(seed):
    rows, groups = random_rows(seed), [np.arange(start, 12, 3) for start in range(3)]
    centres = unit_rows(np.array([rows[group].sum(axis=0) for group in groups]))
    np.testing.assert_allclose(centroid_cosines(rows @ rows.T, groups, np.arange(5)), rows[:5] @ centres.T, atol=1e-3)


@given(seeds, st.integers(1, 10))
def test_a_cut_is_scipys(seed, merges):
    rows = random_rows(seed)
    expected = cut_tree(linkage(rows, "average", "cosine"), 12 - merges).ravel()
    assert adjusted_rand_score(average_link(rows @ rows.T).cut(merges), expected) == 1


@given(seeds, st.integers(1, 28))
def test_a_cut_by_wards_method_is_scipys(seed, merges):
    rows = random_rows(seed, 30)
    expected = cut_tree(linkage(rows, "ward"), 30 - merges).ravel()
    assert adjusted_rand_score(ward_link(rows @ rows.T).cut(merges), expected) == 1


def test_linking_ends_where_rounding_makes_nearest_neighbours_circle():
    circling = np.array([[1, 0.51, 0.5], [0.5, 1, 0.51], [0.51, 0.5, 1]], np.float32)
    assert average_link(circling).cut(2).tolist() == [0, 0, 0]


@pytest.mark.parametrize("link", [average_link, ward_link])
def test_no_merge_of_equally_close_points_names_a_group_that_has_already_joined_another(link):
    for cosine in np.linspace(0.5, 1, 50, dtype=np.float32):
        pairs = link(np.full((12, 12), cosine)).pairs
        assert not any(joined in pairs[merge + 1 :] for merge, joined in enumerate(pairs[:, 1]))
