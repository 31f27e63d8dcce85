import pytest
from hypothesis import given
from hypothesis import strategies as st

from subtopic.engine.text.clauses import Cutter
from subtopic.engine.text.cleaning import clean


@pytest.mark.parametrize(
    ("language", "text", "passages"),
    [
        ("en", "Great pizza but the waiter was rude.", ["Great pizza", "but the waiter was rude."]),
        ("en", "However, Dr. Lee paid 1,200.50 dollars", ["However, Dr. Lee paid 1,200.50 dollars"]),
        ("en", "price, delivery; staff, too", ["price", "delivery", "staff, too"]),
        ("en", "Rude men serve flat ale", ["Rude men serve flat ale"]),
        ("sv", "Maten var god men servicen var dålig", ["Maten var god", "men servicen var dålig"]),
        ("zh", "披萨很好吃，服务员太慢。价格合理", ["披萨很好吃", "服务员太慢。", "价格合理"]),
        ("en", "Bees, ants. Cats. Dogs. Owls. Rats.", ["Bees, ants.", "Cats.", "Dogs.", "Owls.", "Rats."]),
    ],
)
def test_a_short_text_is_cut_into_clauses_and_a_long_one_into_sentences(language, text, passages):
    assert Cutter([language]).passages(text) == passages


def test_a_very_long_text_gives_few_passages_and_loses_nothing():
    text = " ".join(f"Sentence number{number} ends." for number in range(1000))
    passages = Cutter(["en"]).passages(text)
    assert (len(passages), " ".join(passages)) == (30, text)


@given(
    st.lists(st.sampled_from(["pizza", " ", ",", ". ", " but ", "\n", "(", "-", "the", "。"])).map("".join).map(clean)
)
def test_passages_are_pieces_of_the_text_and_keep_its_words(text):
    passages = Cutter(["en"]).passages(text)
    assert bool(passages) == bool(text)
    assert all(passage and passage in text for passage in passages)
    assert sum(passage.count("pizza") for passage in passages) == text.count("pizza")
