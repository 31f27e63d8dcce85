"""What the algorithms that share `term_vectors` have in common."""

import pytest
from corpora import THEMES, about, nonsense, themed

from subtopic import Ahc, KMeans, Stc, SubtopicError, Trc, cluster
from subtopic.engine.algorithms import term_vectors


def members(documents, options, fields=None):
    return sorted(sorted(topic.documents) for topic in cluster(documents, algorithm=options, fields=fields).clusters)


@pytest.mark.parametrize("algorithm", [Trc, Ahc])
def test_enrichment_joins_documents_whose_words_go_together(algorithm):
    # Documents 5 and 6 share no word with documents 7 and 8, but five others hold both words.
    documents = about(*["violin, rosin"] * 5, *["violin"] * 2, *["rosin"] * 2, *["pasta"] * 9, each=1)

    def joined(**options):
        threshold = {Trc: 0.75, Ahc: 0.35}[algorithm]
        found = members(documents, algorithm(similarity_threshold=threshold, **options))
        return any({5, 7} <= set(each) for each in found)

    assert joined()
    assert not joined(enrich=False)
    assert not joined(theta=6)


@pytest.mark.parametrize("algorithm", [Trc, Ahc, KMeans])
def test_the_boosted_field_decides_the_topics(algorithm):
    documents = [
        {"title": title, "snippet": f"{snippet}, {nonsense(100 * copy + 10 * len(title) + len(snippet))}"}
        for title in ("violin", "pasta")
        for snippet in ("oak", "chess")
        for copy in range(3)
    ]
    by_title, by_snippet = [list(range(6)), list(range(6, 12))], [[0, 1, 2, 6, 7, 8], [3, 4, 5, 9, 10, 11]]
    fields = ["title", "snippet"]  # Unnamed, a title with only two values is taken for a category, and not read.

    def found(**options):
        # A title that recurs whatever the snippet says would be set aside.
        return members(documents, algorithm(n_clusters=2, keep_wrapping=True, **options), fields)

    assert found(field_boost=0) == found(field_boost=0.1) == by_snippet
    assert found(field_boost=0.1, boosted_fields=("snippet",)) == by_title
    with pytest.raises(SubtopicError, match="unknown boosted field 'titel'; did you mean 'title'"):
        cluster(documents, algorithm=algorithm(boosted_fields=("titel",)), fields=fields)


@pytest.mark.parametrize("algorithm", [Stc, Trc, Ahc, KMeans])
def test_near_copies_of_a_long_article_drown_no_topic(algorithm):
    article = " ".join(map(nonsense, range(21_000)))
    documents = [*themed(), *(f"{article} {number}" for number in range(9))]
    assert members(documents, algorithm()) == [
        *(list(range(8 * number, 8 * number + 8)) for number in range(len(THEMES))),
        list(range(32, 41)),
    ]


@pytest.mark.parametrize("algorithm", [Trc, Ahc, KMeans])
def test_blocks_change_nothing(algorithm, monkeypatch):
    whole = cluster(themed(), algorithm=algorithm())
    monkeypatch.setattr(term_vectors, "_BLOCK_CELLS", 40)
    assert cluster(themed(), algorithm=algorithm()) == whole


@pytest.mark.parametrize("algorithm", [Stc, Trc, KMeans])
def test_sparse_rows_give_the_topics_of_dense_ones(algorithm, monkeypatch):
    dense = members(themed(), algorithm())
    monkeypatch.setattr(term_vectors, "DENSE_CELLS", 0)
    assert members(themed(), algorithm()) == dense
