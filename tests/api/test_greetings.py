"""Which opening words of a signed letter are a greeting."""

import pytest
from corpora import about

import subtopic

SIGNATURE = "\n\nKind regards,\nAnn Lee"


@pytest.mark.parametrize("case", [str.lower, str.capitalize])
def test_a_subject_before_a_comma_is_no_greeting(case):
    result = subtopic.cluster([f"{case(text)} is broken.{SIGNATURE}" for text in about("solar panel", "red wine")])
    assert sorted(topic.label.lower() for topic in result.clusters) == ["red wine", "solar panel"]
    assert result.set_aside.wrapping == {"signatures": 12}


@pytest.mark.parametrize("greeting", ["hi team", "Good morning", "Dear customer service", "Buenas tardes"])
def test_a_greeting_may_share_its_line_with_the_message(greeting):
    texts = [f"{greeting}, my {text} is broken.{SIGNATURE}" for text in about("solar panel", "red wine")]
    assert subtopic.cluster(texts).set_aside.wrapping == {"greetings": 12, "signatures": 12}
