import numpy as np
import pytest
from corpora import HALVES, MONEY, PETS, THEMES, about, embedded, themed
from hypothesis import given, settings
from hypothesis import strategies as st

import subtopic
from subtopic import SubtopicError
from subtopic.base.options import ALGORITHMS
from subtopic.base.topics import walk

SUBJECTS = ["solar panel", "violin lesson", "passport renewal", "tomato seedling"]
NESTED = about(
    *(f"{subject} {part}" for subject in SUBJECTS[:2] for part in ("warranty claim", "summer discount")), each=8
) + [f"{text} again" for text in about(*SUBJECTS[2:], each=7)]
every_algorithm = pytest.mark.parametrize("algorithm", ALGORITHMS)


def holder(result, position):
    return next(topic for topic in result.clusters if position in topic.documents)


def labels_for(result, text):
    return [topic.label for topic in result.assign([text]).clusters if topic.documents]


def members(result):
    return {tuple(each.label for each in path): set(path[-1].documents) for path in walk(result.clusters)}


def reopened(result, folder):
    result.save(folder / "topics.npz")
    return subtopic.load(folder / "topics.npz")


@pytest.fixture(scope="module")
def four():
    return subtopic.cluster(about(*SUBJECTS))


@pytest.fixture(scope="module")
def nested():
    """Two of its topics have two sub-topics each."""
    parts = subtopic.cluster(NESTED, algorithm="semantic", n_clusters=4)
    assert [len(holder(parts, position).clusters) for position in (0, 16)] == [2, 2]
    return parts


@every_algorithm
def test_a_new_name_lasts_through_saving_and_assigning(algorithm, tmp_path):
    result = subtopic.cluster(about(*SUBJECTS), algorithm=algorithm)
    old = holder(result, 0)
    renamed = result.rename(old, "Green power")
    assert holder(result, 0) == old
    assert holder(renamed, 0).documents == old.documents
    assert [each for each in renamed.clusters if each.label != "Green power"] == [
        each for each in result.clusters if each != old
    ]
    assert labels_for(reopened(renamed, tmp_path), "a cracked solar panel") == ["Green power"]


@every_algorithm
def test_a_merged_topic_draws_what_either_part_drew(algorithm, tmp_path):
    result = subtopic.cluster(about(*SUBJECTS), algorithm=algorithm)
    parts = [holder(result, 0), holder(result, 6)]
    merged = reopened(result.merge(parts, label="Hobbies"), tmp_path)
    assert members(merged)[("Hobbies",)] == set(range(12))
    assert [each for each in merged.clusters if each.label != "Hobbies"] == [
        each for each in result.clusters if each not in parts
    ]
    assert labels_for(merged, "my solar panel") == labels_for(merged, "her violin lesson") == ["Hobbies"]


@every_algorithm
def test_a_split_finds_the_parts_and_labels_them(algorithm, tmp_path):
    result = subtopic.cluster(about(*SUBJECTS), algorithm=algorithm)
    merged = result.merge([holder(result, 0), holder(result, 6), holder(result, 12)], label="Mixed")
    parted = reopened(merged.split("Mixed", 3), tmp_path)
    assert {topic.label.lower(): set(topic.documents) for topic in parted.clusters} == {
        subject: set(range(6 * number, 6 * number + 6)) for number, subject in enumerate(SUBJECTS)
    }
    assert holder(parted, 18) == holder(result, 18)
    assert labels_for(parted, "a solar panel at the violin lesson, violin") == [holder(parted, 6).label]


@every_algorithm
def test_texts_like_the_moved_ones_follow_them(algorithm, tmp_path):
    texts = [*about(*SUBJECTS), "solar panel invoice overdue", "overdue invoice for a solar panel"]
    result = subtopic.cluster(texts, algorithm=algorithm)
    target, like = holder(result, 12).label, "the solar panel invoice is overdue"
    assert target not in labels_for(result, like)
    moved = reopened(result.move([24, 25], target), tmp_path)
    assert [topic.label for topic in moved.clusters if {24, 25} & set(topic.documents)] == [target]
    assert holder(moved, 6) == holder(result, 6)
    later = reopened(moved.assign(["Another month"]), tmp_path)
    assert max(later.assign([like]).clusters, key=lambda topic: topic.memberships).label == target
    assert labels_for(later, "a shiny solar panel") == [holder(result, 0).label]


@every_algorithm
def test_a_removed_topic_leaves_its_texts_and_their_likes_unclustered(algorithm, tmp_path):
    result = subtopic.cluster(about(*SUBJECTS), algorithm=algorithm)
    removed = reopened(result.remove(holder(result, 0)), tmp_path)
    assert removed.unclustered == tuple(range(6))
    assert removed.clusters == tuple(each for each in result.clusters if 0 not in each.documents)
    assert labels_for(removed, "solar panel, solar panel, tomato") == []


def test_a_move_teaches_a_result_that_was_assigned(four):
    later = four.assign(["printer toner jammed", "jammed toner again", "solar panel roof"])
    target = holder(four, 6).label
    assert target not in labels_for(later, "toner is jammed")
    assert labels_for(later.move([0, 1], target), "toner is jammed") == [target]


def test_a_moved_text_does_not_become_the_most_typical(four):
    target = holder(four, 6)
    later = four.move(0, target).assign(["Another month"]).assign(about(*SUBJECTS))
    assert holder(later, 6).documents[-1] == 0


def test_copies_move_together_and_may_go_to_no_topic():
    texts = about(*SUBJECTS)
    moved = subtopic.cluster([*texts, texts[0], ""]).move(0, None)
    assert moved.unclustered == (0, 24, 25)
    assert labels_for(moved.assign(["other"]), texts[0]) == []


def test_with_assign_all_no_edit_leaves_a_document_out():
    result = subtopic.cluster(about(*SUBJECTS), assign_all=True)
    assert result.remove(holder(result, 0)).unclustered == ()
    with pytest.raises(SubtopicError, match="assign_all"):
        result.move(0, None)
    with pytest.raises(SubtopicError, match="assign_all"):
        result.merge(result.clusters, label="All").remove("All")


def test_a_split_puts_sub_topics_in_their_parents_place(nested):
    parent = holder(nested, 0)
    parted = nested.split(parent)
    assert len(parted.clusters) == len(nested.clusters) + 1
    assert {frozenset(holder(parted, position).documents) for position in parent.documents} == {
        frozenset(child.documents) for child in parent.clusters
    }


def test_sub_topics_of_different_parents_merge_in_the_first_ones_place(nested):
    (first, _), (second, kept) = holder(nested, 0).clusters, holder(nested, 16).clusters
    merged = nested.merge([first, second], label="Both")
    assert members(merged)[holder(nested, 0).label, "Both"] == {*first.documents, *second.documents}
    assert members(merged)[(holder(nested, 16).label,)] == set(kept.documents)
    assert holder(nested, 0).label in labels_for(merged, NESTED[second.documents[0]].split(",")[0])


def test_a_move_into_a_sub_topic_fills_its_parent_and_one_from_it_leaves_them_there(nested):
    parent = holder(nested, 0)
    path = (parent.label, parent.clusters[0].label)
    moved = nested.move(40, path)
    assert [each for each, held in members(moved).items() if 40 in held] == [path[:1], path]
    lifted = moved.move(40, parent.label, source=path)
    assert [each for each, held in members(lifted).items() if 40 in held] == [path[:1]]


def test_a_removed_sub_topic_leaves_its_documents_in_the_parent(nested):
    parent = holder(nested, 0)
    after = holder(nested.remove(parent.clusters[0]), 0)
    assert (after.documents, after.clusters) == (parent.documents, parent.clusters[1:])


def test_of_a_documents_passages_only_one_is_moved():
    texts = [
        *(text.replace(",", "") for text in about(*SUBJECTS)),
        "The solar panel is cracked. My violin lesson was cancelled.",
    ]
    result = subtopic.cluster(texts, passages=True)
    solar, violin, passport = (holder(result, position).label for position in (0, 6, 12))
    moved = result.move(24, passport, source=solar)
    assert {topic.label for topic in moved.clusters if 24 in topic.documents} == {violin, passport}


def test_edits_use_the_callers_vectors(tmp_path):
    records = embedded()
    result = subtopic.cluster(records, vectors="embedding")
    parted = reopened(result.merge(result.clusters, label="All"), tmp_path).split("All")
    assert sorted(sorted(topic.documents) for topic in parted.clusters) == HALVES
    later = parted.assign(["zzz"], vectors=[[0, 1, 0, -1]]).move(0, parted.clusters[1].label)
    assert later.assign(["yyy"], vectors=[[0, 1, 0, -0.9]]).clusters[1].documents == (0,)


def test_an_encoder_is_not_asked_again_for_what_it_has_encoded():
    asked = []

    def encoder(texts):
        asked.extend(texts)
        return np.array([[text in PETS, text in MONEY, 0.1] for text in texts])

    result = subtopic.cluster(PETS + MONEY, options={"encoder": encoder})
    asked.clear()
    parted = result.merge(result.clusters, label="All").split("All").move(0, None)
    assert len(parted.clusters) == 2
    assert not asked


def test_a_topic_from_before_an_edit_can_still_be_given(four):
    first, second, *_ = four.clusters
    assert four.move(second.documents[0], first).rename(first, "Mine").clusters[0].label == "Mine"


def test_a_label_that_two_topics_have_needs_its_path(nested):
    parents = holder(nested, 0), holder(nested, 16)
    twice = nested.rename(parents[0].clusters[0], "Other").rename(parents[1].clusters[0], "Other")
    with pytest.raises(SubtopicError, match=r"several topics are called 'Other'; say which, as in '.* > Other'"):
        twice.remove("Other")
    assert len(holder(twice.remove(f"{parents[1].label} > Other"), 16).clusters) == 1
    with pytest.raises(SubtopicError, match="already part of"):
        nested.merge([parents[0], parents[0].clusters[0]])


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda result: result.rename("Solar panle", "x"), "no topic is called 'Solar panle'; did you mean"),
        (lambda result: result.rename(3, "x"), "a topic is given as"),
        (lambda result: result.rename(result.clusters[0], " \u200b"), "can't be blank"),
        (lambda result: result.rename(result.clusters[0], "a\nb"), "one line"),
        (lambda result: result.rename(result.clusters[0], result.clusters[1].label.upper()), "merge the two"),
        (lambda result: result.merge([result.clusters[0]] * 2), "two or more different"),
        (lambda result: result.merge(result.clusters[:2], result.clusters[2].label), "already called"),
        (lambda result: result.split(result.clusters[0], 1), "at least 2"),
        (lambda result: result.assign([]).split(result.clusters[0]), "too few different texts"),
        (lambda result: result.move([24], result.clusters[0]), "no position 24 among 24"),
        (lambda result: result.move([-1], result.clusters[0]), "no position -1"),
        (lambda result: result.move([True], result.clusters[0]), "no position True"),
        (lambda result: result.assign([""]).move(0, result.clusters[0]), "has no text"),
        (lambda result: result.remove(subtopic.cluster(PETS + MONEY).clusters[0]), "not one of this result's"),
    ],
)
def test_a_bad_edit_names_its_cause(four, edit, message):
    with pytest.raises(SubtopicError, match=message):
        edit(four)


TEXTS = [*NESTED, *(each["snippet"] for each in themed(each=4)), NESTED[0], NESTED[0], "", "the"]
LATER = [*(f"More on the {subject}" for subject in (*SUBJECTS, *THEMES)), *about("harbour crane", each=12), *TEXTS[::5]]
CATEGORIES = {"Solar": [], "Leisure": {"Music": ["violin"], "Cycling": []}, "Dentist": []}


def assert_sound(result):
    """The guarantees on membership."""
    clustered = {position for topic in result.clusters for position in topic.documents}
    assert sorted([*clustered, *result.unclustered]) == list(range(len(result.documents)))
    texts = [record.get("text") or "" for record in result.documents]
    assert all(texts[position] for position in clustered)
    assert not result.algorithm.assign_all or not any(texts[position] for position in result.unclustered)
    for siblings in [result.clusters, *(path[-1].clusters for path in walk(result.clusters))]:
        assert len({topic.label.casefold() for topic in siblings}) == len(siblings)
        assert [topic.score for topic in siblings] == sorted((topic.score for topic in siblings), reverse=True)
    for *_, topic in walk(result.clusters):
        held = {texts[position] for position in topic.documents}
        assert sorted(topic.documents) == [position for position, text in enumerate(texts) if text in held]
        assert list(topic.memberships) == sorted(topic.memberships, reverse=True)
        assert all(0 <= value <= 1 for value in (*topic.memberships, topic.score))
        assert set(topic.core) <= set(topic.documents)
        assert all(set(child.documents) <= set(topic.documents) for child in topic.clusters)


def random_edit(result, data, name):
    """The edited result, and the top-level topics that the edit may have changed."""
    held = members(result)
    paths = st.sampled_from(list(held))
    action, path = data.draw(st.sampled_from(["rename", "merge", "split", "move", "remove"])), data.draw(paths)
    if action == "rename":
        return result.rename(path, name), {path[0]}
    if action == "merge":
        other = data.draw(paths)
        after = result.merge([path, other], label=name)
        assert [each for place, each in members(after).items() if place[-1] == name] == [held[path] | held[other]]
        return after, {path[0], other[0]}
    if action == "split":
        after = result.split(path, data.draw(st.sampled_from([None, 2, 3])))
        assert after.unclustered == result.unclustered
        return after, {path[0]}
    if action == "remove":
        return result.remove(path), {each[0] for each in held} if result.algorithm.assign_all else {path[0]}
    positions = data.draw(st.sets(st.sampled_from(sorted(set().union(*held.values())) or [0]), min_size=1, max_size=4))
    after = result.move(positions, path)
    assert positions <= members(after)[path]
    assert {place[0] for place, each in members(after).items() if positions & each} == {path[0]}
    return after, {path[0], *(place[0] for place, each in held.items() if positions & each)}


@every_algorithm
@settings(max_examples=12)
@given(data=st.data(), assign_all=st.booleans(), categories=st.sampled_from([None, None, CATEGORIES]))
def test_any_edits_keep_the_guarantees_and_last_through_saving(algorithm, tmp_path, data, assign_all, categories):
    result = subtopic.cluster(TEXTS, algorithm=algorithm, assign_all=assign_all, categories=categories)
    for step in range(6):
        if not result.clusters:
            break
        try:
            edited, touched = random_edit(result, data, f"Name {step}")
        except SubtopicError as error:
            assert any(cause in str(error) for cause in ("different", "already part of", "assign_all"))
            continue
        assert_sound(edited)
        assert {topic for topic in result.clusters if topic.label not in touched} <= set(edited.clusters)
        result = reopened(edited, tmp_path)
        assert result == edited
        later = result.assign(LATER)
        assert later == edited.assign(LATER)
        assert_sound(later)
        result = result.assign(LATER, discover=True) if data.draw(st.integers(0, 4)) == 4 else result
        assert_sound(result)
