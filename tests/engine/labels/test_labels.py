from pathlib import Path

import numpy as np
import pytest
from corpora import THEMES, about, nonsense, themed

import subtopic
from subtopic.base.layout import Layout
from subtopic.base.options import ALGORITHMS, Semantic
from subtopic.base.topics import walk
from subtopic.engine.algorithms.groups import Job, seeded
from subtopic.engine.algorithms.naming import labelled
from subtopic.engine.labels.candidates import MOST_TOKENS, find_candidates
from subtopic.engine.labels.judge import Judge
from subtopic.engine.labels.meaning import Meanings
from subtopic.engine.labels.ranker import BIAS, fitted_ranker
from subtopic.engine.labels.sample import read_sample
from subtopic.engine.labels.shortlists import scored
from subtopic.engine.labels.subject_tree import subject_tree
from subtopic.engine.text.corpus import build_corpus
from subtopic.engine.text.languages import LANGUAGES

OTHERS = about("coral reef", "tax return", "violin", "espresso machine")
SPORT = [
    "United beat City in Salzburg after extra time",
    "The tennis champion lost her semifinal in straight sets",
    "An Olympic sprinter took gold in Salzburg",
    "The hockey playoffs went to a seventh game",
    "A rookie won the golf tournament by two strokes",
    "Their rugby team defeated France",
    "The basketball coach praised his players",
    "Swimmers broke records at the championships",
]


def job_of(texts, query="", language=None, **options):
    corpus = build_corpus(
        [(text,) for text in texts], np.ones(len(texts), int), Layout(("text",)), query=query, language=language
    )
    return Job(corpus, Semantic(**options))


def label_of(members, others=OTHERS, **settings):
    """The label of a group that holds these texts, among others."""
    return labelled(job_of([*members, *others], **settings), [seeded(np.arange(len(members)))])[0].labels[0]


def in_frames(phrase, *frames):
    return [frame.format(phrase) for frame in frames]


@pytest.mark.parametrize("name", ["Will Smith", "Under Armour", "Magic: The Gathering", "three-toed woodpeckers"])
def test_a_name_is_whole(name):
    frames = "{} in pictures", "What we know about {}", "A guide to {} today", "{} explained", "Fans of {} meet"
    assert label_of(in_frames(name, *frames)) == name


def test_a_number_after_the_query_can_be_a_name():
    texts = in_frames("Fahrenheit 451", "{} by Bradbury", "Notes on {}", "{}, the film", "Buy {} now")
    assert label_of(texts, query="fahrenheit") == "Fahrenheit 451"


def test_a_noun_phrase_comes_before_a_piece_of_a_sentence():
    texts = [
        "Smokers run a risk of developing heart failure",
        "The risk of developing heart failure rises with age",
        "Exercise lowers the risk of developing heart failure",
        "Heart failure in women",
        "New drugs for heart failure",
    ]
    assert label_of(texts).lower() in {"heart failure", "risk of developing heart failure"}


def test_a_request_is_named_by_its_verb_and_object():
    frames = "How do I {}?", "I need to {}", "Please help me {} today", "Can I {} by phone?", "Where can I {}?"
    assert label_of(in_frames("reset my password", *frames)) == "reset password"


def test_a_verb_keeps_its_particle():
    assert (
        label_of(in_frames("top up", "How do I {}?", "My {} failed", "Can I {} by cheque?", "A {} is late")) == "top up"
    )


def test_a_negator_belongs_only_to_its_own_word():
    frames = "I can't get my {}", "Why can't I get a {}?", "We cannot get the {} here", "Didn't get my {}"
    assert label_of(in_frames("virtual card", *frames)) == "virtual card"
    assert label_of(in_frames("not very helpful", "Staff were {}", "It was {}", "{}, sadly")) == "not very helpful"


def test_a_group_of_two_parts_is_named_for_both():
    frames = "Where are my {}?", "A question about {}", "Tell me about the {}", "{} again", "More on {}", "Why the {}?"
    texts = [
        f"{text} {nonsense(at)}"
        for at, text in enumerate(in_frames("refunds", *frames) * 3 + in_frames("fees", *frames) * 3)
    ]
    assert label_of(texts, n_clusters=2) in {"refunds and fees", "fees and refunds"}


def test_a_theme_without_a_shared_phrase_is_named_by_its_subject():
    assert label_of(SPORT) == "Sport"
    assert label_of(SPORT, banned_labels=("sports",)) != "Sport"


def test_a_banned_label_does_not_come_back_reworded():
    texts = about("exchanging currencies", "currency exchanges", "exchange of currency", each=3)
    label = label_of([f"{text}. Abroad" for text in texts], banned_labels=("exchanging currencies",)).lower()
    assert not ("exchang" in label and "currenc" in label)


def test_a_banned_word_does_not_come_back_as_a_small_part():
    cards = [f"Plastic, {text}" for text in about("virtual card", *["card"] * 5, each=4)]
    assert label_of(cards, banned_labels=("card",)) == "Plastic"
    assert label_of(about("virtual card"), banned_labels=("card",)) == "virtual card"


def test_a_label_differs_from_those_beside_and_above_it():
    job, group = job_of([*about("espresso machine, grinder"), *about("violin")]), seeded(np.arange(6))
    assert labelled(job, [group])[0].labels[0] == "espresso machine"
    assert labelled(job, [group], taken=["Espresso machines"])[0].labels[0] != "espresso machine"
    assert labelled(job, [group], above=["Espresso machines"])[0].labels == ("grinder",)


def test_a_transformer_decides_between_close_labels():
    job = job_of([*about("violin, trumpet"), *about("hockey")])
    vectors = np.eye(2, dtype=np.float32).repeat(6, axis=0)
    for favourite in ("violin", "trumpet"):
        judge = Judge(lambda labels, liked=favourite: [[1, 0] if each == liked else [0, 1] for each in labels], vectors)
        assert job.labeller.name([np.arange(6)], judge=judge)[0].labels[0] == favourite


def test_the_weights_were_fitted_to_todays_features():
    job, groups, ranker = job_of([*SPORT, *OTHERS]), [np.arange(8)], fitted_ranker()
    sample = read_sample(job.corpus, job.labeller.roles, groups, [-1])
    candidates = find_candidates(sample, sample.key_entries, MOST_TOKENS)
    found = scored(candidates, Meanings(job.placed, groups, [-1]), ranker, merged=True)
    assert [[BIAS, *proposals.features] for _, proposals, _ in found] == [list(each.weights) for each in ranker[:3]]


def test_no_label_of_the_example_is_a_bare_word():
    documents = subtopic.read(Path(subtopic.__file__).parent / "examples/mercury.json")
    assert all(" " in topic.label for topic in subtopic.cluster(documents, query="mercury").clusters)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_keywords_set_a_topic_apart_and_are_kept(algorithm, tmp_path):
    documents = [each | {"title": f"{each['title']} brochure"} for each in themed()]
    result = subtopic.cluster(documents, algorithm=algorithm)
    espresso = next(topic for topic in result.clusters if topic.label.startswith("espresso machine"))
    assert set(espresso.keywords[:2]) == {"espresso", "machine"}
    assert {word.lower() for word in espresso.keywords[2:]} <= set(THEMES["espresso machine"]) | {"brochure"}
    assert all(0 < len(path[-1].keywords) <= 8 for path in walk(result.clusters))
    assert espresso.to_dict()["keywords"] == list(espresso.keywords)
    result.save(tmp_path / "saved")
    for later in (subtopic.load(tmp_path / "saved"), result.assign(documents)):
        assert {t.label: t.keywords for t in later.clusters} == {t.label: t.keywords for t in result.clusters}


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize(
    ("no", "yes"),
    [
        ("Not satisfied", "Satisfied"),
        ("Not very happy", "Happy"),
        ("Nicht zufrieden", "Zufrieden"),
        ("Unhelpful", "Helpful"),
    ],
)
def test_opposite_answers_are_two_topics(algorithm, no, yes):
    language = "de" if "Nicht" in no else "en"
    result = subtopic.cluster([no] * 40 + [yes] * 20 + ["Express"] * 10, algorithm=algorithm, language=language)
    assert {topic.label: len(topic.documents) for topic in result.clusters} == {no: 40, yes: 20, "Express": 10}


def test_opposites_part_in_varied_answers_too():
    ends = ["", " with it", " overall", " today", " so far", ", thanks"]
    answers = [
        start + end
        for start in ("Satisfied", "Very satisfied", "Not satisfied", "Not at all satisfied")
        for end in ends
    ]
    result = subtopic.cluster(answers + OTHERS)
    found = {topic.label.lower(): sorted(topic.documents) for topic in result.clusters if topic.documents[0] < 24}
    assert found == {"satisfied": list(range(12)), "not satisfied": list(range(12, 24))}


def test_a_denied_noun_is_still_the_subject():
    result = subtopic.cluster([*about("refund", each=12), "No refund yet", *OTHERS])
    assert [len(topic.documents) for topic in result.clusters if "refund" in topic.label] == [13]


@pytest.mark.parametrize(
    ("file", "rows", "labels"),
    [
        ("opposite_answers.txt", None, {"not satisfied", "satisfied", "slow delivery"}),
        ("verb_phrase_label.csv", [4, 5, 6, 7], {"diabetes"}),
        ("capitals_label.txt", [6, 7, 8, 9, 10, 11], {"password reset"}),
    ],
)
def test_the_known_faults_are_gone(shared, file, rows, labels):
    topics = subtopic.cluster(subtopic.read(shared / "faults" / file)).clusters
    assert {topic.label.lower() for topic in topics if rows in (None, sorted(topic.documents))} == labels
    assert not any(topic.label.isupper() for topic in topics)


def test_capitals_are_kept_only_where_the_texts_usually_have_them():
    texts = in_frames("CORAL REEF DIVING", "{} in Fiji", "Book {} now", "Cheap {} here")
    assert label_of(texts, others=about("coral", "reef", "diving")) == "coral reef diving"
    assert label_of(in_frames("NASA JPL", "News from {}", "Jobs at {}", "A visit to {}")) == "NASA JPL"


def test_a_subject_is_as_narrow_as_its_members():
    heart = [
        "Coronary stents after infarction",
        "Ventricular arrhythmia in athletes",
        "Cardiac arrest at home",
        "Mitral valve repair",
        "Atrial fibrillation and angina",
        "Myocardial perfusion at rest",
    ]
    assert label_of(heart) == "Heart disease"


def test_a_subject_is_as_broad_as_its_members():
    football = "A striker scored|The goalkeeper saved it|Chelsea sign a midfielder|FIFA bans him|A corner kick".split(
        "|"
    )
    assert label_of(football) == "Football"
    assert label_of([*football, *SPORT[1:]]) == "Sport"


def test_texts_that_mean_nothing_get_no_subject():
    codes = [f"{nonsense(7 * number)} {nonsense(11 * number + 500)}" for number in range(10)]
    assert label_of(codes).startswith("zq")


def test_a_verb_keeps_the_form_that_most_members_give_it():
    texts = in_frames("Screen fails", "{} at startup", "{} after the update", "{} when I scroll", "{} in dark mode")
    assert label_of([*texts, "It makes the screen fail"]) == "Screen fails"


def test_every_subject_has_a_name_of_its_own_in_each_language():
    tree = subject_tree()
    assert all(len(set(filter(None, names))) == len(tree.words) for names in tree.names.values())
    assert (tree.broader < np.arange(len(tree.words))).all()


def test_a_label_is_no_rare_extension_of_what_all_members_say():
    assert label_of([*about("tax return"), "Refund and tax return"]) == "tax return"


def test_a_label_does_not_stop_inside_a_compound():
    assert "rain forest" in label_of(about("Jaguar of the rain forest"), query="jaguar")


def test_a_group_whose_words_are_all_taken_still_gets_a_label():
    job = job_of(["violin rosin", "violin mute", "hockey"])
    assert labelled(job, [seeded(np.arange(2))], taken=["violin"])[0].labels[0].split()[-1] in {"rosin", "mute"}


@pytest.mark.parametrize(
    ("language", "texts", "label"),
    [
        (
            "de",
            "Kritik der britischen Regierung|Die britische Regierung plant Steuern|Streit in der britischen Regierung",
            "britische Regierung",
        ),
        (
            "fr",
            "J'ai oublié mon mot de passe|Le mot de passe est refusé|Impossible de changer le mot de passe",
            "mot de passe",
        ),
        (
            "es",
            "Quiero cambiar mi contraseña|¿Cómo puedo cambiar mi contraseña?|Ayuda para cambiar mi contraseña",
            "cambiar contraseña",
        ),
    ],
)
def test_other_languages_get_a_heading_too(language, texts, label):
    assert label_of(texts.split("|"), others=[nonsense(1), nonsense(2)], language=LANGUAGES[language]) == label
