import math
from pathlib import Path

import pytest
from serving import nested

from subtopic.engine.text.dictionaries import patterns
from subtopic.server.carrot2.dictionaries import entries
from subtopic.server.carrot2.parameters import translate
from subtopic.server.carrot2.table import FACTORIZATION, PARAMETERS, QUALITY, SVD
from subtopic.server.config import Config
from subtopic.server.policy import Policy
from subtopic.server.replies import Refusal

POLICY = Policy.of(Config(), ())
ROWS = [(name, path, each) for name in ("lingo", "stc", "kmeans") for path, each in PARAMETERS[name].items()]


def translated(name, path, value):
    return translate(POLICY, name, nested(path, value))


def valid_values(parameter):
    if parameter.kind in ("int", "float"):
        return [max(parameter.minimum, -1), min(parameter.maximum, 10**9)]
    samples = {"bool": [True, False], "string": ["a", "b"], "strings": [[], ["a"]]}
    return list(parameter.choices or samples.get(parameter.kind, [[], [{"exact": ["a"]}]]))


@pytest.mark.parametrize(("name", "path", "parameter"), ROWS, ids=[f"{name}-{path}" for name, path, _ in ROWS])
def test_a_parameter_takes_effect_or_is_named_as_ignored(name, path, parameter):
    values = valid_values(parameter)
    translations = {translated(name, path, value) for value in values}
    if parameter.sets:
        assert len(translations) == len(values)
        assert not any(each.ignored for each in translations)
    else:
        assert {(each.algorithm, each.ignored) for each in translations} == {(POLICY.algorithms[name], (path,))}
    outside = [bound for bound in (parameter.minimum - 1, parameter.maximum + 1) if math.isfinite(bound)]
    for value in [{}, math.nan, [1], *outside]:
        with pytest.raises(Refusal, match="Value "):
            translated(name, path, value)


def test_the_migration_page_names_every_parameter():
    page = (Path(__file__).parents[2] / "docs/from-carrot2.md").read_text()
    names = {path.removesuffix(".@type").rpartition(".")[2] for _, path, each in ROWS if len(valid_values(each)) > 1}
    assert [name for name in names if name not in page] == []


def test_svd_has_no_quality():
    factory = {FACTORIZATION.rpartition(".")[2]: SVD, QUALITY.rpartition(".")[2]: "LOW"}
    with pytest.raises(Refusal, match="extra attributes with keys: factorizationQuality"):
        translated("lingo", "matrixReducer.factorizationFactory", factory)


@pytest.mark.parametrize(
    ("matcher", "pattern", "stopped", "spared"),
    [
        ("exact", "Big Cat", ["big cat"], ["big cats show"]),
        ("exact", "re:cat", ["re:cat"], ["cat"]),
        ("regexp", r"\bOfficial S", ["the official Site", "Official Site"], ["OFFICIAL Site"]),
        ("regexp", r"^[A-Z]\p{Lu}\QAb\E$", ["XYAb"], ["xyAb", "XYab"]),
        ("glob", "* car *", ["car", "used CAR", "a fast car for sale"], ["cars", "scar tissue"]),
        ("glob", "? car", ["used car"], ["car", "a used car"]),
        ("glob", "+? car *?", ["a used car"], ["car"]),
        ("glob", '"US" *', ["US Open"], ["us open"]),
        ("glob", "'Big Cat'", ["big cat"], ["BIG CAT"]),
        ("glob", r"c++ a\* 'b*' o'neil", ["C++ A* b* O'Neil"], ["cc a b o'neil"]),
    ],
)
def test_label_filters(matcher, pattern, stopped, spared):
    banned = patterns(tuple(entries([{matcher: [pattern]}], for_labels=True)))
    assert [label for label in stopped + spared if banned.match(label)] == stopped


@pytest.mark.parametrize("glob", ["coup*", "*", "? +", '"open', 'em"bedded', "trailing\\", "a * + b", ""])
def test_invalid_globs_are_skipped(glob):
    assert list(entries([{"glob": [glob]}], for_labels=True)) == []


def test_a_word_with_capitals_filters_nothing():
    assert list(entries([{"exact": ["Coupon", "free"]}], for_labels=False)) == ["free"]
