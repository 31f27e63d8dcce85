from dataclasses import replace

import numpy as np
import pytest
from corpora import about
from hypothesis import given
from hypothesis import strategies as st

import subtopic
from subtopic.base.layout import Layout
from subtopic.engine.labels.labeller import Labeller
from subtopic.engine.text.corpus import build_corpus
from subtopic.engine.text.phrases import find_phrases
from subtopic.engine.text.serial import without_serial_copies
from subtopic.engine.text.tokens import forms_in, spelled, word_of


def corpus_of(*texts, **settings):
    return build_corpus([(text,) for text in texts], np.ones(len(texts), int), Layout(("text",)), **settings)


def spelling(phrases, number):
    return Labeller(phrases.corpus).speller.spell(phrases.spans(number))


def indexed_terms(text, **settings):
    corpus = corpus_of(text, **settings)
    return [corpus.terms[term] for term in corpus.token_term if corpus.indexed[term]]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("C++, C#. C (.NET) Node.js 5G COVID-19", "C++ C# C .NET Node.js 5G COVID-19"),
        ("open-source X-ray non-profit Wi-Fi", "open source X-ray non-profit Wi-Fi"),
        ("R&D TCP/IP and/or 1,000 U.S. List<string>", "R&D TCP/IP and or 1,000 U.S. List<string>"),
        ("l'eau L'Oréal don't O'Brien", "l eau L'Oréal don't O'Brien"),
        ("it ended.Then https://example.org/a?b=c me@example.org began", "it ended Then began"),
        ("iPhone手机C++音乐", "iPhone 手机 C++ 音乐"),
        ("हिन्दी भाषा", "हिन्दी भाषा"),
        ("x" * 100, ""),
    ],
)
def test_words(text, words):
    assert " ".join(map(word_of, forms_in(text))) == words


@pytest.mark.parametrize(
    "text", ["open-source drivers", "sac d'école", "iPhone手机", "John F. Kennedy", "salt & pepper"]
)
def test_a_phrase_is_spelled_as_it_was_written(text):
    assert spelled(forms_in(text)) == text


@pytest.mark.parametrize(
    "spellings", ["Zürich Zurich ZURICH", "e-mail email emails", "CD CDs", "Verdi Verdi's Verdi’s", "COVID-19 covid19"]
)
def test_spellings_share_a_term(spellings):
    terms = indexed_terms(f"and then there was the {spellings}")
    assert len(terms) == len(spellings.split())
    assert len(set(terms)) == 1


def test_acronyms_are_not_the_stop_words_they_look_like():
    assert indexed_terms("it is the IT desk who told us of the WHO and the US") == ["it", "desk", "who", "us"]


def test_boilerplate_goes_only_where_it_stands_alone():
    assert indexed_terms("Shoes | Privacy Policy") == ["shoe"]
    assert indexed_terms("Your privacy policy changed") == ["privaci", "polici", "chang"]


def test_synonyms_may_be_phrases_and_chain():
    terms = indexed_terms("NYC, new york city, Gotham, York", synonyms=("NYC=New York City", "gotham=nyc"))
    assert terms[0] == terms[1] == terms[2] != terms[3]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Jaguar car. Die cast car. Pin son"),
        ("de", "Der Hund schläft und die Katze ist nicht im Haus"),
        ("fr", "Le chien dort dans la maison avec une balle"),
        ("tr", "Öğrenci değişim programları üniversite bölümleri"),
        ("uk", "Це не лише місто, але й його історія"),
        ("ja", "東京の天気はどうですか"),
        ("zh", "我们的天气是很好的"),
        ("ko", "서울 날씨"),
    ],
)
def test_the_language_is_detected(language, text):
    assert corpus_of(text).lexicon.languages.main == language


def test_one_foreign_document_does_not_make_a_topic_a_stop_word():
    result = subtopic.cluster(
        [*about("the war of", "the violin in"), "Das war nicht der Hund, und die Katze auch nicht"]
    )
    assert {topic.label for topic in result.clusters} == {"war", "violin"}


def test_every_list_in_the_language_corpus_is_detected(shared):
    import gzip
    import json

    with gzip.open(shared / "bench/corpora/languages.jsonl.gz") as lines:
        for task in map(json.loads, lines):
            assert (
                corpus_of(*(each["snippet"] for each in task["documents"])).lexicon.languages.main == task["language"]
            )


@given(
    st.lists(
        st.lists(st.sampled_from(["red", "fox", "den", "of", "."]), min_size=1, max_size=9), min_size=1, max_size=6
    )
)
def test_phrases_are_those_that_plain_counting_finds(texts):
    holders = {}
    for number, words in enumerate(texts):
        for start in range(len(words)):
            for phrase in (words[start:end] for end in range(start + 1, min(start + 5, len(words)) + 1)):
                if "." not in phrase and not {phrase[0], phrase[-1]} & {"of", "den"}:
                    holders.setdefault(" ".join(phrase), set()).add(number)
    phrases = find_phrases(corpus_of(*map(" ".join, texts)))
    found = {spelling(phrases, each): set(phrases.texts[[each]].indices) for each in range(len(phrases))}
    assert found == {phrase: held for phrase, held in holders.items() if len(held) > 1 or " " not in phrase}


def test_a_phrase_that_always_goes_on_is_incomplete():
    phrases = find_phrases(corpus_of("New York hotels", "in New York", "cheap hotels"))
    complete = {spelling(phrases, each) for each in np.flatnonzero(~phrases.fragments()[0])}
    assert complete == {"New York", "hotels", "cheap"}


def test_texts_that_differ_only_in_a_serial_number_are_copies():
    corpus = corpus_of(*(f"INC{1000 + number} Reset password (INC{1000 + number})" for number in range(20)))
    assert without_serial_copies(corpus)[0].copies.tolist() == [20]
    assert without_serial_copies(replace(corpus, copies=np.full(20, 2))) is None


def test_a_few_error_codes_are_no_serial_numbers():
    assert without_serial_copies(corpus_of(*(f"error ORA-{1000 + number}" for number in range(5)))) is None
