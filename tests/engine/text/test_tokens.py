from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from subtopic.engine.text.tokens import BREAK, forms_in, tokenise


def forms_by_field(fields):
    tokens = tokenise(fields, 1)
    assert tokens.forms[0] == BREAK
    forms = [tokens.forms[form] for form in tokens.form]
    return [forms[start:end] for start, end in pairwise([0, *tokens.field_ends.ravel()])]


@given(st.lists(st.text('aab C.,)"-é手\n', max_size=24), max_size=8), st.sampled_from([1, 70]))
def test_each_field_is_cut_as_a_query_would_be_and_ends_in_a_break(fields, repeats):
    found = forms_by_field(fields * repeats)
    assert [list(filter(None, forms)) for forms in found] == [forms_in(field) for field in fields] * repeats
    assert all(forms[-1] == BREAK for forms in found)


def test_punctuation_parts_phrases_and_an_abbreviation_does_not():
    assert forms_by_field(["cats, dogs. Prof. Smith"]) == [["cats", "", "dogs", "", "Prof.", "Smith", ""]]


def test_a_word_between_punctuation_is_a_phrase_of_its_own():
    assert forms_by_field(['("it") (St. [café], F.']) == [["", "it", "", "", "St.", "", "café", "", "F.", ""]]
