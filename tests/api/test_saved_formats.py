"""Files in `saved/` were written by the release that introduced their format. Never write them again."""

import json
from pathlib import Path

import numpy as np
import pytest

import subtopic
from subtopic.api.storage import VERSION

SAVED = sorted((Path(__file__).parent.parent / "saved").glob("*.npz"))
NEW = {
    "A barista's grinder for my espresso machine": "espresso machine",
    "Which helmet and saddle for a mountain bicycle trail?": "mountain bike",
    "The accountant missed my refund deadline": "tax return",
    "Divers report bleaching in the lagoon": "coral reef",
}


def as_it_was_saved(path):
    def with_later_keys(entry):
        return {"keywords": []} | entry if "labels" in entry else entry

    return json.loads(path.with_suffix(".json").read_bytes(), object_hook=with_later_keys)


def test_every_format_has_a_sample():
    assert {int(path.stem.split("-")[1]) for path in SAVED} == set(range(1, VERSION + 1))


@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.stem)
def test_a_saved_result_opens_whole_and_assigns(path):
    result = subtopic.load(path)
    assert result.to_dict() == as_it_was_saved(path)
    assigned = result.assign(list(NEW))
    for position, theme in enumerate(NEW.values()):
        best = max(
            (topic for topic in assigned.clusters if position in topic.documents),
            key=lambda topic: topic.memberships[topic.documents.index(position)],
        )
        members = next(topic.documents for topic in result.clusters if topic.label == best.label)
        assert all(theme in result.documents[member]["snippet"] for member in members)


def test_topics_from_the_callers_vectors_still_assign_by_them():
    path = SAVED[0].parent / "vectors/format-1.npz"  # Each theme had an axis of its own.
    result = subtopic.load(path)
    assert result.to_dict() == as_it_was_saved(path)
    assigned = result.assign(["one", "two", "three", "four"], vectors=np.eye(4) + 0.1)
    assert {topic.label: topic.documents for topic in assigned.clusters} == {
        theme: (position,) for position, theme in enumerate(NEW.values())
    }


@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.stem)
def test_saving_again_loses_nothing(tmp_path, path):
    result = subtopic.load(path)
    result.save(tmp_path / "again")
    again = subtopic.load(tmp_path / "again")
    assert again.to_dict() == result.to_dict()
    assert again.assign(list(NEW)).to_dict() == result.assign(list(NEW)).to_dict()
