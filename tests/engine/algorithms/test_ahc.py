import pytest
from corpora import about, nonsense

from subtopic import Ahc, LimitError, cluster

NESTED = about("music, violin", "music, trumpet", "cooking, pasta", "cooking, risotto", "hockey", "chess", each=5)


def tree(topics):
    return {topic.label: (sorted(topic.documents), tree(topic.clusters)) for topic in topics}


def labels(**options):
    return {topic.label for topic in cluster(NESTED, algorithm=Ahc(**options)).clusters}


@pytest.mark.parametrize("enrich", [True, False])
def test_topics_form_a_labelled_tree(enrich):
    def span(first, count=5):
        return list(range(first, first + count))

    assert tree(cluster(NESTED, algorithm=Ahc(enrich=enrich)).clusters) == {
        "music": (span(0, 10), {"violin": (span(0), {}), "trumpet": (span(5), {})}),
        "cooking": (span(10, 10), {"pasta": (span(10), {}), "risotto": (span(15), {})}),
        "hockey": (span(20), {}),
        "chess": (span(25), {}),
    }


def test_a_higher_threshold_or_a_larger_number_cuts_lower():
    assert labels(similarity_threshold=0.6) == labels(n_clusters=6) == labels(n_clusters=50)
    topics = cluster(NESTED, algorithm=Ahc(n_clusters=6)).clusters
    assert sorted(sorted(topic.documents) for topic in topics) == [list(range(at, at + 5)) for at in range(0, 30, 5)]


def test_groups_that_share_nothing_never_merge():
    assert labels(similarity_threshold=-1) == {"music", "cooking", "hockey", "chess"}
    assert labels(n_clusters=2) == {"music", "cooking"}


def test_the_limit_counts_distinct_documents():
    assert len(cluster(NESTED * 200, algorithm="ahc").clusters) == 4
    with pytest.raises(LimitError, match="ahc's limit of 5,000"):
        cluster(map(nonsense, range(5001)), algorithm="ahc")
