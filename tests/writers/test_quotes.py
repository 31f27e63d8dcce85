import pytest
from plain import result_of, topic

from subtopic import SubtopicError

FITS = {
    "Is there a fee for parking?": 0.1,
    "I lost my card": 0.9,
    "I have lost my card": 0.89,
    "i lost my card!": 0.88,
    "My wallet was stolen on the train": 0.7,
    "Cannot find the card anywhere, please freeze it": 0.65,
    "The card is lost": 0.6,
}
RESULT = result_of([{"text": text} for text in FITS], topic("Lost", dict(enumerate(FITS.values()))))


def test_quotes_are_typical_and_unlike_each_other():
    assert RESULT.quotes("Lost") == RESULT.quotes(RESULT.clusters[0], 3) == (1, 4, 5)


def test_copies_are_quoted_once_however_many_they_are():
    result = result_of([{"text": "Good"}] * 500 + [{"text": "Fine"}], topic("Good", range(501)))
    assert result.quotes("Good", 5) == (0, 500)


def test_a_bad_topic_or_number_is_refused():
    with pytest.raises(SubtopicError, match="did you mean 'Lost'"):
        RESULT.quotes("Lots")
    with pytest.raises(SubtopicError, match="whole number"):
        RESULT.quotes("Lost", -1)
