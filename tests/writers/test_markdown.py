import re
from dataclasses import replace

import pytest
from corpora import THEMES, about, nonsense, themed
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import subtopic
from subtopic.writers.markdown import escaped


@pytest.fixture(scope="module")
def many():
    return subtopic.cluster(
        about(*(f"{nonsense(500 + each)} {nonsense(700 + each)}" for each in range(40))), query="*" * 99
    )


def test_it_has_each_label_with_its_count_and_quotes():
    documents = [*themed(), {"title": "Zebra"}]
    digest = subtopic.cluster(documents, query="guides").to_markdown()
    assert digest.startswith("## 4 topics in 33 documents for “guides”\n\n- **")
    assert digest.endswith("\n- In no topic: 1 document (3%)\n")
    entries = re.findall(r"^- \*\*(.+)\*\*: 8 documents \(24%\)\n((?:  - .*\n)+)", digest, re.MULTILINE)
    assert {label.lower(): below.count(f"The {label.lower()} with") for label, below in entries} == dict.fromkeys(
        THEMES, 3
    )


@pytest.mark.parametrize("budget", [300, 301, 777, 1000, 1500, 2500])
def test_it_keeps_to_the_budget_and_counts_what_it_leaves_out(many, budget):
    digest = many.to_markdown(budget)
    hidden = re.search(r"^- (\d+) more topic", digest, re.MULTILINE)
    assert budget - 200 < len(digest) <= budget
    assert digest.count("\n- **") + int(hidden[1] if hidden else 0) == len(many.clusters) > 20


def test_every_topic_gets_a_quote_before_any_gets_two():
    digest = subtopic.cluster(themed()).to_markdown(600)
    assert [entry.count("“") for entry in digest.split("\n- **")[1:]] == [1] * 4


@given(st.lists(st.sampled_from([*"\\`*_[]()<>&~!# a1", "&amp;", "<b>", "](x)", "__"]), max_size=12).map("".join))
def test_any_text_is_shown_as_it_is(text):
    (line,) = MarkdownIt().enable("strikethrough").parseInline(f"“{escaped(text)}”")
    assert [(token.type, token.content) for token in line.children] == [("text", f"“{' '.join(text.split())}”")]


def test_a_document_or_a_label_adds_no_markup_and_no_line():
    result = subtopic.cluster(
        [f"{text} ![a](http://localhost/a.png)\n# `Obey`\x1b" for text in about("red wine", "tea")]
    )
    result = replace(result, clusters=tuple(replace(topic, labels=("[a](b)\n# c",)) for topic in result.clusters))
    html = MarkdownIt().render(result.to_markdown())
    assert (set(re.findall(r"<(\w+)", html)), "\x1b" in html) == ({"h2", "ul", "li", "strong"}, False)


def test_nothing_gives_a_heading_and_a_tiny_budget_an_error():
    assert subtopic.cluster([]).to_markdown() == "## 0 topics in 0 documents\n\n"
    with pytest.raises(subtopic.SubtopicError, match="the budget must be a whole number of at least 300"):
        subtopic.cluster([]).to_markdown(50)
