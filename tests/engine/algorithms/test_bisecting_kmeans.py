from corpora import about, themed

from subtopic import KMeans, cluster


def members(documents, **options):
    return sorted(sorted(topic.documents) for topic in cluster(documents, algorithm=KMeans(**options)).clusters)


def test_splitting_stops_at_halves_that_are_alike_unless_a_number_is_asked_for():
    documents = about("music, violin", "music, trumpet", "hockey", "chess", "pasta", each=4)
    assert [len(each) for each in members(documents)] == [8, 4, 4, 4]
    assert members(documents, n_clusters=5) == [list(range(first, first + 4)) for first in range(0, 20, 4)]


def test_topics_partition_the_documents_that_share_a_word():
    found = members([*themed(), "Violin sonata"], max_clusters=3)
    assert len(found) == 3
    assert sorted(position for each in found for position in each) == list(range(32))


def test_documents_with_the_same_words_are_never_split():
    documents = about("violin, rosin", "pasta, basil", "oak", each=7)
    assert members(documents, n_clusters=6) == [list(range(first, first + 7)) for first in (0, 7, 14)]
