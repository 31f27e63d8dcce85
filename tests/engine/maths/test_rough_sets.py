"""The sparse operators against the paper's definitions, written out with sets."""

import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from subtopic import LimitError
from subtopic.engine.maths import rough_sets

TERMS = range(9)
term_lists = st.lists(st.sampled_from(TERMS), max_size=6)
collections = st.lists(term_lists, min_size=1, max_size=14)
thetas = st.integers(1, 4)


def as_matrix(lists):
    return sparse.csr_array(np.array([[terms.count(term) for term in TERMS] for terms in lists], np.float32))


def as_sets(matrix):
    return [set(np.flatnonzero(row)) for row in matrix.toarray()]


def classes(documents, theta):
    return [{t} | {u for u in TERMS if sum(t in d and u in d for d in documents) >= theta} for t in TERMS]


def upper(terms, tolerant, times):
    for _ in range(times):
        terms = {t for t in TERMS if tolerant[t] & set(terms)}
    return set(terms)


@given(collections, thetas)
def test_classes_hold_the_terms_that_share_at_least_theta_documents(documents, theta):
    assert as_sets(rough_sets.tolerance_relation(as_matrix(documents), theta)) == classes(documents, theta)


@given(collections, thetas, collections, st.integers(0, 4))
def test_membership_and_approximations_follow_the_definitions(documents, theta, lists, times):
    tolerant, relation = classes(documents, theta), rough_sets.tolerance_relation(as_matrix(documents), theta)
    sets = as_matrix(lists)
    shares = [[len(tolerant[t] & set(terms)) / len(tolerant[t]) for t in TERMS] for terms in lists]
    assert rough_sets.rough_membership(sets, relation).toarray().tolist() == shares
    assert as_sets(rough_sets.lower_approximation(sets, relation)) == [
        {t for t in TERMS if tolerant[t] <= set(terms)} for terms in lists
    ]
    assert as_sets(rough_sets.upper_approximation(sets, relation, times)) == [
        upper(terms, tolerant, times) for terms in lists
    ]


@given(collections, thetas, st.integers(0, 3))
def test_weights_follow_the_extended_scheme(documents, theta, times):
    idf = {t: math.log(len(documents) / held) for t in TERMS if (held := sum(t in d for d in documents))}
    expected = []
    for document in documents:
        own = {t: (1 + math.log(uses)) * idf[t] for t, uses in Counter(document).items()}
        gained = upper(document, classes(documents, theta), times)
        weights = {t: min(own.values()) * idf[t] / (1 + idf[t]) for t in gained} | own
        expected.append([weights.get(t, 0) / (math.hypot(*weights.values()) or 1) for t in TERMS])

    counts = as_matrix(documents)
    inverse = rough_sets.inverse_frequency(counts)
    approximation = rough_sets.upper_approximation(counts, rough_sets.tolerance_relation(counts, theta), times)
    found = rough_sets.enriched_vectors(rough_sets.plain_vectors(counts, inverse), approximation, inverse)
    np.testing.assert_allclose(found.toarray(), expected, atol=1e-5)


@given(collections, thetas)
def test_blocks_change_nothing(documents, theta):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rough_sets, "_BLOCK_STEPS", 7)
        assert as_sets(rough_sets.tolerance_relation(as_matrix(documents), theta)) == classes(documents, theta)


def test_a_million_terms_need_no_dense_matrix():
    columns = np.arange(1_000_000)
    documents = sparse.csr_array((np.ones(len(columns), np.float32), (columns // 2, columns)))
    assert rough_sets.tolerance_relation(documents, 1).nnz == 2_000_000


def test_a_relation_past_the_limits_is_refused(monkeypatch):
    with pytest.raises(LimitError, match="steps; raise theta"):
        rough_sets.tolerance_relation(sparse.csr_array(np.ones((2, 50_000), np.float32)), 2)
    monkeypatch.setattr(rough_sets, "MAX_CELLS", 80)
    with pytest.raises(LimitError, match="80 pairs; raise theta"):
        rough_sets.tolerance_relation(as_matrix([list(TERMS)]), 1)
