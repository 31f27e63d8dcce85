"""New documents in old topics, also after saving and loading."""

import io
import json
import pickle
import zipfile

import numpy as np
import pytest
from corpora import THEMES, about, themed
from hypothesis import given
from hypothesis import strategies as st

import subtopic
from subtopic import SubtopicError
from subtopic.api import storage
from subtopic.base.options import ALGORITHMS
from subtopic.base.topics import walk
from subtopic.evaluation import read_tasks

NEW = [
    "My espresso machine leaks milk",
    "A helmet for the mountain bike trail",
    "Filing a late tax return",
    "Divers photograph the coral reef",
    "Violin sonata in the cathedral",
    "",
]


@pytest.fixture(scope="module")
def result():
    return subtopic.cluster(themed())


def topics_of(result, position):
    return [path[-1].label.lower() for path in walk(result.clusters) if position in path[-1].documents]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_new_documents_join_their_topics_and_strangers_none(algorithm):
    original = subtopic.cluster(themed(), algorithm=algorithm, n_clusters=4)
    assigned = original.assign(NEW)
    assert [topics_of(assigned, position)[:1] for position in range(4)] == [[theme] for theme in THEMES]
    assert assigned.unclustered == (4, 5)
    assert [topic.labels for topic in assigned.clusters] == [topic.labels for topic in original.clusters]


def test_assign_all_also_holds_for_new_documents():
    assert subtopic.cluster(themed(), assign_all=True).assign(NEW).unclustered == (5,)


def test_meaning_places_a_document_that_shares_no_word(result):
    assert topics_of(result.assign(["Cycling on bicycles"]), 0) == ["mountain bike"]


def test_plain_paraphrases_are_assigned(shared):
    train, new = ((shared / f"faults/assign_{name}.txt").read_text().splitlines() for name in ("train", "new"))
    assigned = subtopic.cluster(train).assign([train[0], train[6], train[12], *new])
    assert sorted(sorted(topic.documents) for topic in assigned.clusters) == [[0, 3], [1, 4], [2, 5]]


@pytest.mark.parametrize("name", ["ambient", "banking", "news-german"])
def test_clustering_and_assigning_agree(shared, name):
    moved = []
    for task in read_tasks(shared / f"bench/tasks/{name}.jsonl.gz")[:5]:
        texts = [f"{document['title']} {document['snippet']}" for document in task.documents.records]
        result = subtopic.cluster(texts, query=task.documents.query)
        again = result.assign([f"{text} ." for text in texts])
        moved += [topics_of(again, position) != topics_of(result, position) for position in range(len(texts))]
    assert np.mean(moved) <= 0.02


def test_the_original_documents_keep_their_topics(result):
    assert result.assign(themed()).to_dict() == result.to_dict()


@given(
    st.lists(
        st.sampled_from([*NEW, "der Hund und die Katze sind nicht hier", "La Plata reef", "refund audit"]), max_size=8
    )
)
def test_a_topic_does_not_depend_on_the_batch(result, batch):
    together = result.assign(batch)
    for position, document in enumerate(batch):
        assert topics_of(together, position) == topics_of(result.assign([document]), 0)


def test_a_text_under_another_usual_name_is_read(result):
    assigned = result.assign([{"title": "Question", "body": NEW[2], "author": NEW[0]}])
    assert assigned.layout.fields == ("title", "body")
    assert topics_of(assigned, 0) == ["tax return"]


def test_the_fields_that_were_clustered_are_used_again():
    records = [{"name": each["title"], "notes": each["snippet"], "title": "Dr"} for each in themed()]
    assigned = subtopic.cluster(records, fields=["name", "notes"]).assign([{"notes": NEW[2], "title": NEW[0]}])
    assert topics_of(assigned, 0) == ["tax return"]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("order", ["typical", "rank"])
def test_a_loaded_result_is_the_saved_one(tmp_path, algorithm, order):
    options = {"synonyms": ["bike=cycle"], "stop_words": ["re:^again$"]}
    original = subtopic.cluster(
        ["", *themed(), *themed()[:3]], query="no", algorithm=algorithm, order=order, options=options
    )
    original.save(tmp_path / "topics")
    loaded = subtopic.load(tmp_path / "topics")
    assert loaded.to_dict() == original.to_dict()
    assert loaded.algorithm == original.algorithm
    assert loaded.assign(NEW).to_dict() == original.assign(NEW).to_dict()
    topic = loaded.clusters[0]
    assert loaded.explain(topic, topic.documents[0]) == original.explain(original.clusters[0], topic.documents[0]) != ()


def test_a_result_without_topics_can_be_saved_and_assigned_to(tmp_path):
    subtopic.cluster([]).save(tmp_path / "none")
    assert subtopic.load(tmp_path / "none").assign(NEW).unclustered == tuple(range(len(NEW)))


def test_a_result_can_go_to_another_process(result):
    result.explain(result.clusters[0], 0)
    assert pickle.loads(pickle.dumps(result)).assign(NEW) == result.assign(NEW)


def with_a_broken_directory(data):
    start = data.index(b"PK\x01\x02")
    return data[: start + 6] + b"\xff" * 6 + data[start + 12 :]


def a_foreign_zip(data):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("header", "Dear all")
    return stream.getvalue()


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: b"",
        lambda data: pickle.dumps([1]),
        with_a_broken_directory,
        a_foreign_zip,
    ],
)
def test_a_damaged_file_is_refused(tmp_path, result, damage):
    path = tmp_path / "topics"
    result.save(path)
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(SubtopicError, match="not a saved result"):
        subtopic.load(path)


def test_a_pickle_inside_the_archive_is_not_opened(tmp_path):
    np.savez(tmp_path / "topics.npz", header=np.array([{}], dtype=object))
    with pytest.raises(SubtopicError, match="not a saved result"):
        subtopic.load(tmp_path / "topics.npz")


def test_a_later_format_asks_for_an_upgrade(tmp_path):
    np.savez(tmp_path / "later.npz", header=np.frombuffer(json.dumps({"subtopic": 99}).encode(), np.uint8))
    with pytest.raises(SubtopicError, match=r"format 99.*upgrade"):
        subtopic.load(tmp_path / "later.npz")


def test_an_archive_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "bomb", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("header.npy", bytes(2000))
    monkeypatch.setattr(storage, "_MOST_BYTES", 1000)
    with pytest.raises(subtopic.LimitError):
        subtopic.load(tmp_path / "bomb")


def test_explanations_quote_the_document(result):
    topic = next(topic for topic in result.clusters if topic.label == "coral reef")
    assigned = result.assign(["On Tuesday the Coral Reefs and their lagoon were closed to my uncle", ""])
    same = assigned.clusters[result.clusters.index(topic)]
    assert assigned.explain(same, 0) == ("Coral Reefs", "lagoon")
    assert assigned.explain(same, 1) == ()


def test_explain_refuses_what_is_not_in_the_result(result):
    with pytest.raises(SubtopicError, match="no position 99"):
        result.explain(result.clusters[0], 99)
    with pytest.raises(SubtopicError, match="not one of this result's topics"):
        result.explain(subtopic.cluster(about("violin", "pasta")).clusters[0], 0)
