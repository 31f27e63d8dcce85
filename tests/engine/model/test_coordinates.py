import numpy as np
import pytest
from scipy.spatial import KDTree

import subtopic
from subtopic.base.package import EXAMPLE
from subtopic.engine.maths.embedding import near_neighbours


@pytest.mark.parametrize("algorithm", ["semantic", "lingo"])
def test_documents_lie_beside_others_of_their_topic(algorithm):
    result = subtopic.cluster(subtopic.read(EXAMPLE), algorithm=algorithm)
    places = result.coordinates()
    nearest = KDTree(places).query(places, 2)[1][:, 1]
    beside = [nearest[position] in topic.documents for topic in result.clusters for position in topic.core]
    assert np.mean(beside) > 0.7
    assert (places.min(), places.max()) == (0, 1)


def test_the_map_is_the_same_after_shuffling_and_after_saving(tmp_path):
    records = list(subtopic.read(EXAMPLE))
    result = subtopic.cluster(records)
    result.save(tmp_path / "saved")
    assert np.array_equal(result.coordinates(), subtopic.cluster(records[::-1]).coordinates()[::-1])
    assert np.array_equal(result.coordinates(), subtopic.load(tmp_path / "saved").coordinates())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("texts", [[], [""], ["cats"], ["the", "of", ""], ["good"] * 20 + ["", "bad"]])
def test_every_document_with_text_has_a_place_of_its_own(texts):
    places = subtopic.cluster(texts).coordinates()
    assert np.isnan(places).any(axis=1).tolist() == [not text for text in texts]
    assert len({tuple(place) for place in places if not np.isnan(place[0])}) == sum(map(bool, texts))


def test_most_true_neighbours_are_found():
    vectors = np.random.default_rng(0).normal(size=(4000, 5)).astype(np.float32)
    true = KDTree(vectors).query(vectors, 11)[1][:, 1:]
    assert (near_neighbours(vectors, 10)[:, :, None] == true[:, None]).any(axis=1).mean() > 0.8
