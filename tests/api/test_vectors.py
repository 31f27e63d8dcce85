"""The texts here share no word, so only their vectors can group them."""

import json

import numpy as np
import pandas
import polars
import pyarrow
import pytest
from corpora import HALVES, embedded

import subtopic
from subtopic import SubtopicError

RECORDS = embedded()
TEXTS = [record["text"] for record in RECORDS]
ROWS = [record["embedding"] for record in RECORDS]


def members(result):
    return sorted(sorted(topic.documents) for topic in result.clusters)


def test_without_vectors_the_halves_are_not_found():
    assert members(subtopic.cluster(RECORDS)) != HALVES


@pytest.mark.parametrize(
    "kind", [list, np.array, iter, pandas.Series, pandas.DataFrame, polars.Series, polars.DataFrame, pyarrow.array]
)
def test_vectors_come_in_any_container(kind):
    vectors = kind(np.array(ROWS) if kind is polars.DataFrame else ROWS)
    assert members(subtopic.cluster(TEXTS, vectors=vectors)) == HALVES


@pytest.mark.parametrize("kind", [list, pandas.DataFrame, polars.DataFrame])
def test_a_column_is_named(kind):
    result = subtopic.cluster(kind(RECORDS), vectors="embedding")
    assert (members(result), result.layout.fields) == (HALVES, ("text",))


def test_a_nested_field_is_named_by_its_path():
    hits = [{"_source": {"text": text, "my.model": {"vector": row}}} for text, row in zip(TEXTS, ROWS, strict=True)]
    assert members(subtopic.cluster(hits, vectors="_source.my.model.vector")) == HALVES


@pytest.mark.parametrize("written", [json.dumps, np.array, lambda row: "{" + ",".join(map(str, row)) + "}"])
def test_a_column_of_csv_holds_them_as_text(tmp_path, written):
    cells = [str(written(row)) for row in ROWS]
    pandas.DataFrame({"remark": TEXTS, "vector": cells}).to_csv(tmp_path / "a.csv", index=False)
    result = subtopic.cluster(subtopic.read(tmp_path / "a.csv"), vectors="vector")
    assert (members(result), result.layout.fields) == (HALVES, ("remark",))


def test_new_documents_are_assigned_by_their_field():
    new = [{"text": "Anything", "embedding": ROWS[-1]}]
    result = subtopic.cluster(RECORDS, vectors="embedding")
    assigned = result.assign(new, vectors="embedding")
    assert [bool(topic.documents) for topic in assigned.clusters] == [11 in each.documents for each in result.clusters]


def test_a_blank_document_needs_none():
    assert members(subtopic.cluster([*RECORDS, {"text": "", "embedding": None}], vectors="embedding")) == HALVES
    assert subtopic.cluster([], vectors="embedding").clusters == ()


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (None, "row 3 of the field 'embedding' is empty"),
        ([], "row 3 of the field 'embedding' is empty"),
        ([1, 2], "row 3 of the field 'embedding' has 2 numbers, but row 0 has 4"),
        ([1, 2, 3, float("nan")], "row 3 of the field 'embedding' holds NaN or infinity"),
        ([1, 2, 3, None], "row 3 .* holds NaN"),
        ([1, 2, 3, 1e300], "row 3 .* infinity"),
        ([1, 2, 3, 10**400], "row 3 .* is not a list of numbers"),
        ("[0.1 0.2 ... 0.4]", "row 3 .* is not a list of numbers"),
        ([[1, 2], [3, 4]], "row 3 .* is not a list of numbers"),
        ({"word": 0.5}, "row 3 .* is not a list of numbers"),
        ("7", "row 3 .* is not a list of numbers"),
    ],
)
def test_a_bad_vector_is_named(value, message):
    records = [*RECORDS[:3], RECORDS[3] | {"embedding": value}, *RECORDS[4:]]
    with pytest.raises(SubtopicError, match=message):
        subtopic.cluster(records, vectors="embedding")


@pytest.mark.parametrize(
    ("vectors", "message"),
    [("embeding", "no document has the field 'embeding'.* text, embedding"), (ROWS[1:], "each of the 12 documents")],
)
def test_a_wrong_name_or_count_is_refused(vectors, message):
    with pytest.raises(SubtopicError, match=message):
        subtopic.cluster(RECORDS, vectors=vectors)
