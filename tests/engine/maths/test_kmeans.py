import numpy as np
import pytest
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

from subtopic.engine.maths.arrays import unit_rows
from subtopic.engine.maths.kmeans import seed_rows, spherical_kmeans

either_form = pytest.mark.parametrize("form", [np.asarray, sparse.csr_array], ids=["dense", "sparse"])


def planted(sizes, noise=0.1):
    """Unit rows around one axis for each size, and the axis of each."""
    truth = np.repeat(np.arange(len(sizes)), sizes)
    rows = np.eye(12)[truth] + np.random.default_rng(0).normal(0, noise, (len(truth), 12))
    return unit_rows(rows.astype(np.float32)), truth


@either_form
@pytest.mark.parametrize("sizes", [(30, 12, 5), (400, 300, 200, 60)])
def test_planted_clusters_are_found_as_scikit_learn_finds_them(form, sizes):
    rows, truth = planted(sizes)
    assignment, _ = spherical_kmeans(form(rows), len(sizes))
    assert adjusted_rand_score(assignment, truth) == 1
    assert adjusted_rand_score(assignment, KMeans(len(sizes), n_init=5, random_state=0).fit_predict(rows)) == 1


@either_form
def test_the_result_is_a_fixed_point(form):
    rows, _ = planted((40, 40, 40), noise=0.6)
    assignment, centroids = spherical_kmeans(form(rows), 7, iterations=100)
    sums = np.array([rows[assignment == number].sum(axis=0) for number in range(7)])
    np.testing.assert_allclose(centroids, unit_rows(sums), atol=1e-5)
    np.testing.assert_array_equal(assignment, (rows @ centroids.T).argmax(axis=1))
    assert centroids.dtype == np.float32


def test_coherence_never_falls():
    rows, _ = planted((60, 60, 60), noise=0.8)
    results = [spherical_kmeans(rows, 6, iterations=iterations) for iterations in range(1, 9)]
    coherence = [(rows * centroids[assignment]).sum() for assignment, centroids in results]
    assert np.diff(coherence).min() > -1e-4
    assert coherence[-1] > coherence[0]


@either_form
def test_there_are_no_more_centroids_than_distinct_rows(form):
    assignment, centroids = spherical_kmeans(form(np.eye(3, dtype=np.float32)[[0, 0, 0, 1, 1, 2]]), 5)
    assert assignment.tolist() == [0, 0, 0, 1, 1, 2]
    np.testing.assert_allclose(centroids, np.eye(3))


@either_form
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("shape", "count"), [((0, 3), 0), ((4, 3), 1), ((4, 0), 1)])
def test_rows_that_say_nothing_are_one_cluster(form, shape, count):
    assignment, centroids = spherical_kmeans(form(np.zeros(shape, np.float32)), 2)
    assert assignment.tolist() == [0] * shape[0]
    assert centroids.shape == (count, shape[1])


def test_seeds_come_from_the_largest_clusters_first():
    rows, truth = planted((5, 40, 20))
    assert truth[seed_rows(rows, 3)].tolist() == [1, 2, 0]
