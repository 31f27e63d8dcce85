import numpy as np
import pytest
from corpora import about

import subtopic
from subtopic import Semantic, SubtopicError
from subtopic.base.options import ALGORITHMS


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"algorithm": "lingoo"}, "did you mean 'lingo'"),
        ({"language": "xx"}, "language 'xx'"),
        ({"order": "size"}, "unknown order"),
        ({"query": 3}, "query must be text"),
        ({"n_clusters": 0}, "n_clusters must be a whole number from 1 to 1000"),
        ({"n_clusters": 2.5}, "whole number"),
        ({"n_clusters": True}, "whole number"),
        ({"n_clusters": float("nan")}, "whole number"),
        ({"assign_all": "yes"}, "true or false"),
        ({"options": {"stopwords": []}}, "did you mean 'stop_words'"),
        ({"options": {"stop_words": "cat"}}, "list of texts"),
        ({"options": {"stop_words": ["re:(?<=a)b"]}}, "not valid RE2"),
        ({"options": {"banned_labels": ["re:("]}}, "not valid RE2"),
        ({"options": {"banned_labels": ["x" * 1001]}}, "past the limit"),
        ({"options": {"synonyms": ["car"]}}, "car=automobile"),
        ({"options": {"encoder": "./nowhere"}}, "is not `static`, `best`, a folder"),
        ({"vectors": [[1.0]], "algorithm": "stc"}, "no use of vectors"),
        ({"vectors": [[1.0], [2.0]]}, "one row for each of the 1 documents"),
        ({"vectors": [[np.nan]]}, "row 0 of vectors holds NaN"),
        ({"vectors": [["a"]]}, "row 0 of vectors is not a list of numbers"),
    ],
)
def test_bad_arguments_are_named(arguments, message, capfd):
    with pytest.raises(SubtopicError, match=message) as raised:
        subtopic.cluster(["coral reef"], **arguments)
    assert "\n" not in str(raised.value)
    assert capfd.readouterr() == ("", "")


def test_settings_are_read_as_typed():
    settings = ["n-clusters=4", "assign_all=yes", "stop_words=a,b", "stop_words=re:x{1,2}", 'synonyms=["U.S.=USA"]']
    expected = Semantic(n_clusters=4, assign_all=True, stop_words=("a", "b", "re:x{1,2}"), synonyms=("U.S.=USA",))
    assert Semantic().with_settings(settings) == expected


def test_operator_only_options_stay_out_of_the_schema():
    assert set(Semantic.options()) - set(Semantic.schema()["properties"]) == {"encoder"}


@pytest.mark.parametrize("algorithm", ALGORITHMS.values())
def test_every_default_is_in_its_range(algorithm):
    for name, declared in algorithm.options().items():
        assert declared.checked(name, declared.default) == declared.default


def test_an_algorithm_refuses_more_than_its_limit():
    with pytest.raises(subtopic.LimitError, match="ahc's limit"):
        subtopic.cluster([f"text {number}" for number in range(subtopic.Ahc.max_documents + 1)], algorithm="ahc")


def test_options_that_are_no_mapping_are_refused():
    with pytest.raises(subtopic.SubtopicError, match="options must be a mapping"):
        subtopic.cluster(["a"], options=["x"])


@pytest.mark.parametrize(("entry", "label"), [(" Coral\n Reef ", "Coral Reef"), ("Reef \ud800", "Reef ?")])
def test_a_preferred_label_comes_back_as_one_line_of_valid_text(entry, label):
    result = subtopic.cluster(about("coral reef", "tax return"), options={"preferred_labels": [entry]})
    assert label in [topic.label for topic in result.clusters]
