import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from subtopic.engine.text import chunks, vocabulary
from subtopic.engine.text.memo import Lender
from subtopic.engine.text.tokens import forms_in
from subtopic.engine.text.vocabulary import Vocabulary

FIELDS = st.lists(st.text('aab C.,)"-é手\n', max_size=24), max_size=8)


def read(fields, known=None):
    found = (known or Vocabulary()).tokenise(fields)
    return found.forms, found.traits.tolist(), found.form.tolist(), found.field_ends.tolist()


def forms_of(text, known=None):
    forms, _, tokens, _ = read([text], known)
    return [forms[token] for token in tokens]


@given(FIELDS)
def test_blocks_change_no_token(fields):
    whole = read(fields)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(vocabulary, "_BLOCK", 5)
        assert read(fields) == whole
    assert len(whole[-1]) == len(fields)


@given(FIELDS, FIELDS)
@example(["a" * 15, "b" * 16, "c" * 17], ["a" * 16, "b" * 17, "c" * 16, "b" * 15])
def test_earlier_texts_change_no_token_even_where_chunks_share_slots(earlier, fields):
    alone = read(fields)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(chunks, "_SLOT_BITS", 2)
        known = Vocabulary()
        read(earlier, known)
        assert read(fields, known) == read(fields, known) == alone


@pytest.mark.parametrize(
    "text",
    [
        "Prof. Smith vs. Dr. Jones, e.g. in the U.S., a.k.a. (St. Louis)",
        'C++, C#; "Node.js": .NET! (COVID-19) List<string>? 1,000, R&D.',
        "internationalisation internationalisations, Überraschungsei. 手机电池, l'eau.",
    ],
)
def test_a_collection_and_a_query_are_cut_alike(text):
    assert list(filter(None, forms_of(text))) == forms_in(text)


def test_punctuation_parts_phrases_and_an_abbreviation_does_not():
    assert forms_of("cats, dogs. Prof. Smith") == ["cats", "", "dogs", "", "Prof.", "Smith", ""]


def test_a_cache_has_one_user_and_is_dropped_when_full_or_interrupted():
    lender = Lender(list, lambda cache: len(cache) > 1)
    with lender.lend() as first, lender.lend() as second:
        assert first is not second
        first.append("kept")
        second += ["too", "many"]
    with pytest.raises(KeyboardInterrupt), lender.lend() as again:
        assert again is first
        raise KeyboardInterrupt
    with lender.lend() as fresh:
        assert fresh == []
