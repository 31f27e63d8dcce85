import gzip
import json
from statistics import mean

import pytest
from corpora import about, themed
from hypothesis import given
from hypothesis import strategies as st

import subtopic
from subtopic.base.options import ALGORITHMS


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_first_few_show_every_theme_and_the_best_result_stays_first(algorithm):
    chosen = subtopic.cluster(themed(), algorithm=algorithm, n_clusters=4).diversify(4)
    assert (chosen[0], sorted(position // 8 for position in chosen)) == (0, [0, 1, 2, 3])


def test_once_the_topics_are_shown_good_ranks_come_first_again():
    result = subtopic.cluster(about("solar panel", "red wine"))
    everything = result.diversify()
    assert (everything[1] >= 6, everything[2:6]) == (True, (1, 2, 3, 4))
    assert (result.diversify(5), result.diversify(99)) == (everything[:5], everything)


def test_copies_and_blanks_come_last():
    texts = about("solar panel", "red wine")
    assert subtopic.cluster(["", texts[0], *texts]).diversify()[-2:] == (0, 2)


def test_saved_topics_give_the_same_order(tmp_path):
    result = subtopic.cluster(themed())
    result.save(tmp_path / "topics")
    assert subtopic.load(tmp_path / "topics").diversify() == result.diversify()


@given(st.lists(st.sampled_from(["", "the", *about("solar panel", "red wine", each=4)]), max_size=12))
def test_it_is_a_reordering(texts):
    assert sorted(subtopic.cluster(texts).diversify()) == list(range(len(texts)))


@pytest.mark.parametrize("k", [0, -1, 2.5, "3", True])
def test_k_must_be_a_count(k):
    with pytest.raises(subtopic.SubtopicError, match="must be a whole number of at least 1"):
        subtopic.cluster([]).diversify(k)


def test_ten_real_results_show_more_senses_than_the_engines_ten(shared):
    def senses(documents, positions):
        return len({topic for position in positions for topic in documents[position]["topics"]})

    gains = []
    with gzip.open(shared / "bench/tasks/ambient.jsonl.gz") as lines:
        for task in map(json.loads, lines):
            documents = task["documents"]
            chosen = subtopic.cluster(documents, query=task["query"], fields=["title", "snippet"]).diversify(10)
            gains.append((senses(documents, chosen) - senses(documents, range(10))) / senses(documents, range(100)))
    assert mean(gains) > 0.09
