from itertools import combinations

import pytest
from corpora import about

import subtopic
from subtopic.engine.text import detection
from subtopic.engine.text.detection import detect
from subtopic.engine.text.tokens import tokenise

BENGALI = [
    *["আজ সোনার দাম বেড়েছে", "সোনার দাম আবার কমেছে", "বাজারে সোনার দাম নতুন রেকর্ড", "সোনার দাম নিয়ে ক্রেতারা চিন্তিত"],
    *["ঢাকায় ভারী বৃষ্টি হয়েছে", "ভারী বৃষ্টি ও বন্যা", "আগামীকাল ভারী বৃষ্টি হবে", "ভারী বৃষ্টি থামছে না"],
    *["ক্রিকেট দল জিতেছে", "ক্রিকেট ম্যাচ শুরু", "ক্রিকেট দল অনুশীলন করছে", "মিরপুরে ক্রিকেট ম্যাচ"],
]
TAGALOG = [
    *["Ang bagal ng internet sa amin", "Nawawala ang internet tuwing gabi", "Putol na naman ang internet ko"],
    *["Mahina ang internet kapag umuulan", "Ang mahal ng kuryente ngayong buwan", "Wala kaming kuryente sa bahay"],
    *["Kailan babalik ang kuryente namin", "Tumaas ang singil ng kuryente", "Marumi ang tubig sa gripo"],
    *["Walang tubig mula kahapon ang barangay", "Ang baho ng tubig dito", "May tagas ang tubo ng tubig"],
]
SWAHILI = [
    "Nimesahau nenosiri la akaunti yangu na siwezi kuingia",
    "Mzigo wangu haujafika kwa wakati na huduma ya wateja ni mbaya",
    "Mvua kubwa imesababisha mafuriko katika mji wa pwani",
    "Serikali imetangaza bajeti ya mwaka na bei ya mafuta imepanda",
]
URDU = [
    "میرا پارسل ابھی تک نہیں پہنچا ہے اور کوئی جواب نہیں دیتا",
    "میں اپنا پاس ورڈ بھول گیا ہوں",
    "مجھے اپنے پیسے واپس چاہئیں کیونکہ چیز ٹوٹی ہوئی ہے",
]


def languages_of(texts):
    return detect(tokenise(texts, 1))


@pytest.mark.parametrize("texts", [BENGALI, TAGALOG, SWAHILI, URDU, ["ოქროს ფასი გაიზარდა"]])
def test_an_unlisted_language_is_taken_for_no_other(texts):
    assert languages_of(texts).present == ["und"]


@pytest.mark.parametrize("texts", [BENGALI, TAGALOG])
def test_its_topics_are_found_and_survive_saving(texts, tmp_path):
    result = subtopic.cluster(texts)
    assert sorted(sorted(topic.documents) for topic in result.clusters) == [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]
    assert not {"ang", "ng"} & {topic.label.lower().split()[end] for topic in result.clusters for end in (0, -1)}
    result.save(tmp_path / "saved")
    assigned = subtopic.load(tmp_path / "saved").assign([texts[0] + "!"])
    assert (assigned.language, assigned.unclustered) == ("und", ())


def test_a_short_word_of_one_topic_is_no_function_word():
    assert "দাম" not in languages_of(BENGALI).guessed_function_words


@pytest.mark.parametrize(
    "texts",
    [
        about("oak", "tax", "pasta", each=9),
        [text.replace(",", "") for text in about("sql", "php", "css", each=9)],
        list(map(" ".join, combinations("tofu miso ramen udon soba nori wasabi sake tea soy egg".split(), 3))),
    ],
)
def test_keywords_with_codes_or_jargon_are_read_as_english(texts):
    assert languages_of(texts).present == ["en"]


def test_a_short_tag_is_no_function_word():
    tags = [f"{tag}, {thing}" for tag in ("bei", "ada") for thing in ("maji", "umeme", "shule", "mafuta")]
    result = subtopic.cluster(tags, language="und", algorithm="stc")
    assert {"bei", "ada"} <= {topic.label for topic in result.clusters}


def test_an_unlisted_script_may_be_mixed_with_a_listed_language():
    assert languages_of(["the price of gold is up again", "সোনার দাম", "a 5 µm ª filter"]).present == ["en", "und"]


def test_it_can_be_named():
    assert subtopic.cluster(TAGALOG[:2], language="und").language == "und"
    with pytest.raises(subtopic.SubtopicError, match="For any other language, give und"):
        subtopic.cluster(TAGALOG, language="Tagalog")


def test_plain_english_never_waits_for_the_model(monkeypatch):
    monkeypatch.setattr(detection, "_identifier", None)
    assert languages_of(["how to run sql in php or asp with a job on the web"] * 20).main == "en"
    assert languages_of(["Sony Wireless Headphones Black", "car tax"] * 10).main == "en"


@pytest.mark.parametrize("name", ["tamil", "tagalog"])
def test_the_known_faults_give_three_topics_of_four(shared, name):
    (file,) = shared.glob(f"faults/{name}.*")
    result = subtopic.cluster(subtopic.read(file))
    assert (result.language, [len(topic.documents) for topic in result.clusters]) == ("und", [4, 4, 4])
