import numpy as np
import pytest
from corpora import themed

from subtopic import SubtopicError, ToleranceModel

CHAIN = [["a", "b"], ["a", "b"], ["b", "c"], ["b", "c"], ["c", "d"], ["c", "d"], ["a", "e"]]
JAGUAR = [
    "Jaguar on Mac OS X",
    "Mac OS X Jaguar reviewed",
    "Jaguar Cars of Coventry",
    "Used Jaguar Cars",
    "A Jaguar car",
    "The Mac",
    "",
    "Used Jaguar Cars",
]


def test_operators_on_a_chain_of_terms():
    model = ToleranceModel.from_terms(CHAIN, theta=2)
    assert model.terms == ("a", "b", "c", "d", "e")
    assert model.tolerance_class("b") == {"a", "b", "c"}
    assert model.with_theta(1).tolerance_class("a") == {"a", "b", "e"}
    assert model.membership("b", ["a", "d"]) == 1 / 3
    assert [model.upper(["a"], times) for times in (0, 1, 2, 1000)] == [set("a"), set("ab"), set("abc"), set("abcd")]
    assert [model.lower(set("abce"), times) for times in (1, 2, 1000)] == [set("abe"), set("ae"), set("e")]
    assert model.upper([]) == model.lower([]) == set()


def test_table_one_keeps_the_query_word_and_single_letters_as_the_texts_spell_them():
    assert ToleranceModel.from_documents(JAGUAR, theta=2).classes_table().splitlines() == [
        "Term    Documents  Tolerance class",
        "Jaguar          5  Jaguar, Cars, Mac, OS, X",
        "Cars            3  Jaguar, Cars",
        "Mac             3  Jaguar, Mac, OS, X",
        "OS              2  Jaguar, Mac, OS, X",
        "X               2  Jaguar, Mac, OS, X",
    ]


def test_table_two_shows_the_gained_terms_last():
    # Each gained term weighs ln 3 / (1 + ln 3) of the snippet's only term.
    assert ToleranceModel.from_documents(JAGUAR, theta=2, query="jaguar").vector_table(5).splitlines() == [
        "Term  Original  Enriched",
        "Mac     1.0000  0.8037",
        "OS              0.4207",
        "X               0.4207",
    ]


def test_any_form_of_a_word_finds_its_term():
    assert ToleranceModel.from_documents(JAGUAR, theta=2).tolerance_class("car") == {"Cars", "Jaguar"}


def test_rare_words_are_kept_on_request():
    assert "Coventry" not in ToleranceModel.from_documents(JAGUAR).terms
    assert "Coventry" in ToleranceModel.from_documents(JAGUAR, min_word_df=1).terms


def test_matrices_have_a_row_for_each_document():
    model = ToleranceModel.from_documents(JAGUAR, theta=2)
    for enriched in (False, True):
        rows = model.matrix(enriched=enriched).toarray()
        np.testing.assert_allclose(np.linalg.norm(rows, axis=1), [1, 1, 1, 1, 1, 1, 0, 1], atol=1e-6)
        assert rows[3].tolist() == rows[7].tolist()
        assert model.vector(2, enriched=enriched) == {t: w for t, w in zip(model.terms, rows[2], strict=True) if w}


def test_enrichment_relates_documents_that_share_no_term():
    model = ToleranceModel.from_terms(CHAIN, theta=2)
    plain, enriched = model.matrix(enriched=False), model.matrix()
    assert (plain @ plain.T)[0, 4] == 0 < (enriched @ enriched.T)[0, 4]


@pytest.mark.parametrize("documents", [[], [""], ["the of"]])
def test_a_collection_without_terms_has_an_empty_model(documents):
    model = ToleranceModel.from_documents(documents)
    assert model.matrix().shape == (len(documents), 0)
    assert model.classes_table() == "Term  Documents  Tolerance class"


def test_tables_escape_control_characters():
    assert "\x1b" not in ToleranceModel.from_terms([["\x1b[2J", "b"]], theta=1).classes_table()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda model: model.with_theta(0), "theta must be a whole number of at least 1"),
        (lambda model: model.tolerance_class("violin"), "'violin' is not among the model's"),
        (lambda model: model.upper("reef"), "terms must be a list of texts"),
        (lambda model: model.membership(3, ["reef"]), "a term must be text"),
        (lambda model: model.upper(["reef"], times=-1), "times must be a whole number of at least 0"),
        (lambda model: model.vector(32), "position must be a whole number from 0 to 31"),
        (lambda model: model.from_terms([["a"], "b c"]), "document 1 must be a list of texts"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(SubtopicError, match=message):
        call(ToleranceModel.from_documents(themed()))
