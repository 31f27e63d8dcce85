import numpy as np
from scipy import sparse
from sklearn.metrics import adjusted_rand_score

from subtopic.engine.maths.arrays import unit_rows
from subtopic.engine.maths.graph import communities, nearest_neighbours
from subtopic.engine.maths.points import centred


def random_rows(count):
    return unit_rows(np.random.default_rng(0).normal(size=(count, 6)).astype(np.float32))


def test_nearly_all_true_neighbours_are_found():
    rows = random_rows(3000)
    found, _ = nearest_neighbours(centred(rows, np.zeros(6, np.float32), 1), 10)
    true = np.argsort(-rows @ rows.T, axis=1)[:, :10]
    assert (found[:, :, None] == true[:, None]).any(axis=2).mean() > 0.95


def test_no_community_spans_parts_that_have_no_link():
    links = sparse.csr_array(np.kron(np.eye(5), 1 - np.eye(8)))
    assert adjusted_rand_score(communities(links, 1), np.arange(40) // 8) == 1
