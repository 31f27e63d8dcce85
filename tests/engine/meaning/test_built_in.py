import gzip
import operator
import subprocess
import sys

import numpy as np
import pytest
from tokenizers import Tokenizer

import subtopic
from subtopic.engine.maths.arrays import unit_rows
from subtopic.engine.meaning.built_in import ENGLISH, FOLDER, MULTILINGUAL, TOKENIZER, built_in
from subtopic.engine.text.languages import LANGUAGES

SUBJECTS = ["dog", "doctor", "football", "money", "music", "election", "food", "war"]
DOG_DOCTOR_MONEY = {
    "en": "puppy physician cash",
    "de": "Hund Arzt Geld",
    "fr": "chien médecin argent",
    "es": "perro médico dinero",
    "pt": "cachorro médico dinheiro",
    "it": "cane medico soldi",
    "nl": "hond dokter geld",
    "ru": "собака врач деньги",
    "zh": "狗 医生 钱",
    "ja": "犬 医者 お金",
    "ko": "강아지 의사 돈",
    "ar": "كلب طبيب نقود",
    "hi": "कुत्ता डॉक्टर पैसा",
    "pl": "pies lekarz pieniądze",
    "tr": "köpek doktor para",
    "vi": "chó bệnh tiền",
    "id": "anjing dokter uang",
    "th": "สุนัข แพทย์ เงิน",
    "fa": "سگ پزشک پول",
    "uk": "пес лікар гроші",
    "sv": "hund läkare pengar",
    "cs": "pes lékař peníze",
    "ro": "câine medic bani",
    "el": "σκύλος γιατρός χρήματα",
    "hu": "kutya orvos pénz",
    "he": "כלב רופא כסף",
    "da": "hund læge penge",
    "fi": "koira lääkäri raha",
    "no": "hund lege penger",
    "bg": "куче лекар пари",
    "sk": "pes lekár peniaze",
    "hr": "pas liječnik novac",
    "ca": "gos metge dòlars",
    "lt": "šuo gydytojas pinigai",
    "lv": "suns ārsts nauda",
    "et": "koer arst raha",
    "hy": "շուն բժիշկ փող",
    "gl": "can médico diñeiro",
}


def subjects_of(words, name=MULTILINGUAL):
    table = built_in(name)
    cosines = table.form_vectors(words) @ unit_rows(table.form_vectors(SUBJECTS)).T
    return [SUBJECTS[nearest] if row.any() else None for nearest, row in zip(cosines.argmax(1), cosines, strict=True)]


@pytest.mark.parametrize("code", [code for code in LANGUAGES if code != "ga"])
def test_words_of_every_language_lie_nearest_to_their_meaning_in_english(code):
    found = subjects_of(DOG_DOCTOR_MONEY[code].split())
    # One row serves all the languages that share a spelling, such as "cane" or "para", so one word may miss.
    assert sum(map(operator.eq, found, ["dog", "doctor", "money"])) >= 2


@pytest.mark.parametrize(
    ("name", "word", "subject"),
    [
        (ENGLISH, "footballishness", "football"),
        (ENGLISH, "xmusicplayer", "music"),
        (MULTILINGUAL, "Fußballnachwuchstrainerinnen", "football"),
        (MULTILINGUAL, "lääkäreillemmekin", "doctor"),
        (MULTILINGUAL, "köpeklerimizden", "dog"),
        (MULTILINGUAL, "音乐剧场版", "music"),
    ],
)
def test_a_word_that_is_not_listed_means_what_its_pieces_do(name, word, subject):
    assert built_in(name).rows_of([word.casefold()]).tolist() == [-1]
    assert subjects_of([word], name) == [subject]


@pytest.mark.parametrize("spellings", [("Straße", "STRASSE"), ("İlaç", "ilaç"), ("ışık", "IŞIK"), ("كَلْب", "كلب")])
def test_case_and_optional_marks_do_not_change_a_meaning(spellings):
    first, second = built_in(MULTILINGUAL).form_vectors(spellings)
    assert first.any()
    assert np.array_equal(first, second)


@pytest.mark.parametrize("name", [ENGLISH, MULTILINGUAL])
def test_a_words_vector_does_not_depend_on_the_words_beside_it(name):
    words = ["jaguar", "Zürich", "2019", "C++", "List<s>", "手机", "Москва", "naïveté", "x" * 60, "&", "U.S."]
    alone = np.vstack([built_in(name).form_vectors([word, ""])[0] for word in words])
    assert np.array_equal(built_in(name).form_vectors(words), alone)


@pytest.mark.parametrize("name", [ENGLISH, MULTILINGUAL])
def test_what_is_no_word_has_no_meaning(name):
    nothing = ["", "狗", "Москва"] if name == ENGLISH else ["", "20190417", "qxzqxz"]
    assert not built_in(name).form_vectors(nothing).any()
    assert built_in(name).form_vectors([]).shape == (0, built_in(name).dimensions)


def test_english_jargon_and_misspellings_keep_their_meaning():
    words, others = ["NSTableView", "QWidget", "verifaction"], ["NSView", "QTableWidget", "verification"]
    first, second = (unit_rows(built_in(ENGLISH).form_vectors(each)) for each in (words, others))
    assert (first @ second.T).argmax(axis=1).tolist() == [0, 1, 2]


def test_english_pieces_are_those_that_the_whole_tokenizer_gives():
    tokenizer = Tokenizer.from_buffer(gzip.decompress((FOLDER / ENGLISH / TOKENIZER).read_bytes()))
    for word in ["NSTableView", "trasfer", "New York", "", "naïve", "狗", "a狗b", "<s>", "C++", "Verdi’s"]:
        assert list(built_in(ENGLISH)._cut(word)) == tokenizer.encode(word).ids


def test_only_a_common_english_word_means_something_else_with_a_capital():
    apple, capital, capitals, rare, rare_capital = built_in(ENGLISH).form_vectors(
        ["apple", "Apple", "APPLE", "aardvark", "Aardvark"]
    )
    (computer,) = built_in(ENGLISH).form_vectors(["computer"])
    assert unit_rows(np.array([apple, capital])).dot(computer).argmax() == 1
    assert np.array_equal(apple, capitals)
    assert np.array_equal(rare, rare_capital)


def test_a_mixture_that_is_mainly_english_groups_by_subject():
    football = [
        "The striker scored a goal in the football match",
        "Our football team won the league with a late goal",
        "The coach praised the goalkeeper after the match",
        "The referee gave the team a penalty in the football final",
        "Die Mannschaft hat das Fußballspiel in der Liga gewonnen",
        "Футбольная команда выиграла матч и забила гол",
    ]
    medicine = [
        "The doctor treated the patient in the hospital",
        "A new vaccine protects patients against the disease",
        "Nurses at the hospital give medicine to each patient",
        "Doctors found a treatment for the disease",
        "Der Arzt hat die Krankheit des Patienten im Krankenhaus behandelt",
        "Врач лечит болезнь пациента в больнице",
    ]
    result = subtopic.cluster(football + medicine)
    assert result.language == "en"
    assert sorted(sorted(topic.documents) for topic in result.clusters) == [list(range(6)), list(range(6, 12))]


def test_english_opens_one_table():
    program = """
import subtopic
from subtopic.engine.meaning.built_in import built_in
subtopic.cluster(["The dog barks", "A dog bites", "My tax is due", "The tax went up"])
print(built_in.cache_info().currsize)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["1"]


def test_the_tables_stay_within_40_megabytes():
    assert 30e6 < sum(file.stat().st_size for file in FOLDER.glob("*/*")) < 40e6
