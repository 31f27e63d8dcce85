import numpy as np
import pytest
from scipy import linalg, sparse, special
from sklearn.decomposition import non_negative_factorization

from subtopic import Lingo
from subtopic.engine.maths import factorisations
from subtopic.engine.maths.arrays import unit_rows
from subtopic.engine.maths.factorisations import (
    FACTORISATIONS,
    concept_decomposition,
    concept_factorisation,
    local_nmf,
    nmf_divergence,
    nmf_euclidean,
    start,
    truncated_svd,
)
from subtopic.engine.maths.kmeans import spherical_kmeans

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
every_method = pytest.mark.parametrize("factorise", FACTORISATIONS.values())


def planted(sizes=(30, 20, 12), noise=0.04):
    """Documents of each topic use some of its own 10 terms, and a few of any other."""
    random = np.random.default_rng(0)
    topic = np.repeat(np.arange(len(sizes)), sizes)
    chance = np.where(np.arange(10 * len(sizes)) // 10 == topic[:, None], 0.6, noise)
    weights = (random.random(chance.shape) < chance) * random.uniform(1, 2, chance.shape)
    return sparse.csr_array(unit_rows(weights).astype(np.float32))


MATRIX = planted()
DENSE = MATRIX.toarray().astype(np.float64)


def product(factors):
    return factors.coefficients.astype(np.float64) @ factors.base.T


def squared_error(factors):
    return ((DENSE - product(factors)) ** 2).sum()


def divergence(factors):
    return special.kl_div(DENSE, product(factors)).sum()


def test_the_option_offers_every_method():
    assert Lingo.declared("factorization").choices == tuple(FACTORISATIONS)


@every_method
def test_each_planted_topic_gets_a_base_vector(factorise):
    shares = (unit_rows(factorise(MATRIX, 3).base.T) ** 2).reshape(3, 3, 10).sum(axis=2)
    assert sorted(shares.argmax(axis=1)) == [0, 1, 2]
    assert shares.max(axis=1).min() > 2 / 3


@every_method
def test_results_repeat_and_leave_the_matrix_alone(factorise):
    matrix = MATRIX.copy()
    for first, second in zip(factorise(matrix, 5), factorise(matrix, 5), strict=True):
        np.testing.assert_array_equal(first, second)
        assert first.dtype == np.float32
    np.testing.assert_array_equal(matrix.toarray(), MATRIX.toarray())


@every_method
@pytest.mark.parametrize("rows", [[[1]], [[1, 0], [1, 0], [0, 0]], [[0, 0], [0, 0]], np.eye(3)], ids=str)
def test_degenerate_matrices_give_finite_factors(factorise, rows):
    matrix = sparse.csr_array(np.array(rows, np.float32))
    factors = factorise(matrix, 7)
    assert product(factors).shape == matrix.shape
    assert factors.base.shape[1] <= min(matrix.shape)
    assert np.isfinite(product(factors)).all()


@pytest.mark.parametrize("factorise", [nmf_euclidean, nmf_divergence, local_nmf, concept_factorisation])
def test_factors_are_never_negative(factorise):
    assert min(factor.min() for factor in factorise(MATRIX, 6, 40)) >= 0


@pytest.mark.parametrize(
    ("factorise", "loss"),
    [(nmf_euclidean, squared_error), (nmf_divergence, divergence), (concept_factorisation, squared_error)],
)
def test_loss_never_rises(factorise, loss):
    losses = [loss(factorise(MATRIX, 6, iterations)) for iterations in range(25)]
    assert np.diff(losses).max() < 1e-4
    assert losses[-1] < 0.95 * losses[1]


@pytest.mark.parametrize(("factorise", "loss"), [(nmf_euclidean, "frobenius"), (nmf_divergence, "kullback-leibler")])
def test_nmf_takes_the_steps_of_scikit_learn(factorise, loss):
    coefficients, base = (factor.astype(np.float64) for factor in start(MATRIX, 5))
    expected = non_negative_factorization(
        DENSE, coefficients, base.T.copy(), 5, init="custom", solver="mu", beta_loss=loss, max_iter=10, tol=0
    )
    factors = factorise(MATRIX, 5, 10)
    np.testing.assert_allclose(factors.coefficients, expected[0], atol=1e-4)
    np.testing.assert_allclose(factors.base.T, expected[1], atol=1e-4)


def test_working_in_blocks_changes_nothing(monkeypatch):
    whole = nmf_divergence(MATRIX, 4)
    monkeypatch.setattr(factorisations, "_BLOCK", 7)
    np.testing.assert_allclose(nmf_divergence(MATRIX, 4).base, whole.base, atol=1e-6)


def test_local_nmf_takes_the_steps_of_its_paper():
    x, (h, b) = DENSE.T, start(MATRIX, 4)
    h, b = h.T, b / b.sum(axis=0)
    for _ in range(6):
        h = np.sqrt(h * (b.T @ (x / (b @ h))))
        b = b * ((x / (b @ h)) @ h.T) / h.sum(axis=1)
        b /= b.sum(axis=0)
    factors = local_nmf(MATRIX, 4, 6)
    np.testing.assert_allclose(factors.base, b, atol=1e-5)
    np.testing.assert_allclose(factors.coefficients, h.T, atol=1e-5)


def test_local_nmf_ends_nearer_to_orthogonal_than_nmf():
    def overlap(factorise):
        base = unit_rows(factorise(MATRIX, 8, 200).base.T)
        return np.triu(base @ base.T, 1).sum()

    assert overlap(local_nmf) < overlap(nmf_divergence) / 2


def test_concept_factorisation_takes_the_steps_of_its_paper():
    kernel, v = DENSE @ DENSE.T, start(MATRIX, 4).coefficients
    w = v / v.sum(axis=0)
    for _ in range(6):
        v = v * (kernel @ w) / (v @ w.T @ kernel @ w)
        w = w * (kernel @ v) / (kernel @ w @ v.T @ v)
    factors = concept_factorisation(MATRIX, 4, 6)
    np.testing.assert_allclose(factors.base, DENSE.T @ w, atol=1e-4)
    np.testing.assert_allclose(factors.coefficients, v, atol=1e-4)


@pytest.mark.parametrize("k", [3, 8, 20])
def test_svd_agrees_with_scipy(k):
    matrix = planted((40, 35, 30, 25, 20, 15, 10, 5))
    _, values, vectors = linalg.svd(matrix.toarray())
    coefficients, base = truncated_svd(matrix, k)
    np.testing.assert_allclose(np.linalg.norm(coefficients, axis=0), values[:k], rtol=1e-3)
    np.testing.assert_allclose(np.abs((vectors[:k] * base.T).sum(axis=1)), 1, atol=1e-2)
    np.testing.assert_allclose(base.T @ base, np.eye(k), atol=1e-5)


def test_svd_stops_at_the_rank():
    assert truncated_svd(MATRIX[[0, 0, 40, 40, 55]], 5).base.shape[1] == 3


def test_concept_decomposition_is_the_least_squares_fit_to_the_centroids():
    coefficients, base = concept_decomposition(MATRIX, 5)
    np.testing.assert_array_equal(base.T, spherical_kmeans(MATRIX, 5)[1])
    np.testing.assert_allclose(coefficients, linalg.lstsq(base, DENSE.T)[0].T, atol=1e-4)
