"""The default algorithm on more texts than it compares all with all."""

import numpy as np
import pytest
from corpora import nonsense

import subtopic
from subtopic.evaluation import read_tasks


def blobs(sizes, spread=0.1):
    """Texts that only their vectors can group: each subject has a direction, and a word to be labelled by."""
    draw = np.random.default_rng(0)
    subject = np.repeat(np.arange(len(sizes)), sizes)
    vectors = draw.normal(size=(len(sizes), 64))[subject] / 8 + draw.normal(0, spread, (len(subject), 64))
    texts = [f"{nonsense(of)} {nonsense(1000 + number)}" for number, of in enumerate(subject)]
    return texts, vectors, [set(np.flatnonzero(subject == of)) for of in range(len(sizes))]


def best_overlap(result, texts):
    return max(len(texts & set(topic.documents)) / len(texts | set(topic.documents)) for topic in result.clusters)


def test_each_subject_is_a_topic_however_rare():
    texts, vectors, subjects = blobs([600, 400, 300, 100, 20])
    result = subtopic.cluster(texts, vectors=vectors)
    assert all(best_overlap(result, subject) > 0.9 for subject in subjects)


@pytest.mark.parametrize("wanted", [1, 3, 150, 400])
def test_there_are_as_many_topics_as_asked(wanted):
    texts, vectors, _ = blobs([60] * 20)
    assert len(subtopic.cluster(texts, vectors=vectors, n_clusters=wanted).clusters) == wanted


def test_texts_with_nothing_in_common_do_no_harm():
    result = subtopic.cluster([f"{'.' * (1 + number % 40)} {'!' * (number // 40)}" for number in range(1100)])
    assert result.clusters == ()


def texts_of(shared, name):
    (task,) = read_tasks(shared / f"bench/corpora/{name}.jsonl.gz")
    return [f"{record['title']} {record['snippet']}" for record in task.documents.records], task.answers


@pytest.mark.slow
def test_a_rare_subject_is_found_among_more_subjects_than_are_listed(shared):
    tickets, _ = texts_of(shared, "banking")
    titles, tags = texts_of(shared, "stackoverflow")
    rare = [title for title, tag in zip(titles, tags, strict=True) if tag == tags[0]][:30]
    assert best_overlap(subtopic.cluster(rare + tickets), set(range(30))) > 0.7


@pytest.mark.slow
def test_real_tickets_give_as_many_topics_as_asked(shared):
    assert len(subtopic.cluster(texts_of(shared, "banking")[0], n_clusters=150).clusters) == 150
