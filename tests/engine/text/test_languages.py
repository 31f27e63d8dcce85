import pytest

from subtopic.base.errors import SubtopicError
from subtopic.engine.text.languages import LANGUAGES, find_language, lower
from subtopic.engine.text.stemming import stemmer, without_particle

CARROT2_NAMES = """Arabic Armenian Brazilian Bulgarian Croatian Czech Danish Dutch English Estonian Finnish French
Galician German Greek Hindi Hungarian Indonesian Irish Italian Latvian Lithuanian Norwegian Polish Portuguese Romanian
Russian Spanish Swedish Thai Turkish Chinese-Simplified Chinese-Traditional Japanese Korean"""

SAME_NOUN = {
    "en": "city/cities virus/viruses analysis/analyses woman/women gpu/gpus",
    "de": "katze/katzen haus/häuser auto/autos museum/museen",
    "fr": "voiture/voitures cheval/chevaux jeu/jeux loi/lois",
    "es": "ciudad/ciudades canción/canciones luz/luces mujer/mujeres país/países",
    "pt": "animal/animais eleição/eleições homem/homens hotel/hotéis",
    "it": "gatto/gatti banca/banche lago/laghi",
    "nl": "kat/katten huis/huizen stad/steden",
    "ru": "город/города книга/книг рынок/рынки",
    "pl": "kot/koty samochód/samochody",
    "tr": "kitap/kitaplar araba/arabalar oyun/oyunlar kapı/KAPI kitapları/KİTAPLARI",
    "fi": "kissa/kissat kaupunki/kaupungit yritys/yritykset",
    "ar": "كتاب/الكتاب سيارة/سيارات لغة/اللغات",
    "hi": "किताब/किताबें देश/देशों",
    "ko": "고양이/고양이가 학교/학교에서 학생/학생들은 사회/사회의",
    "id": "buku/buku-buku",
    "fa": "کتاب/کتابها",
    "uk": "місто/міста компанія/компанії ринок/ринки",
    "sv": "bil/bilar flicka/flickor",
    "da": "bil/biler",
    "no": "katt/katter",
    "cs": "kočka/kočky město/města",
    "sk": "mačka/mačky mesto/mestá",
    "ro": "oraș/orașe joc/jocuri carte/cărți",
    "el": "πόλη/πόλεις βιβλίο/βιβλία",
    "hu": "város/városok könyv/könyvek",
    "he": "ספר/ספרים מדינה/המדינות",
    "bg": "град/градове карта/карти книга/книгите",
    "hr": "grad/gradovi knjiga/knjige",
    "ca": "casa/cases cançó/cançons",
    "gl": "animal/animais canción/cancións luz/luces",
    "lt": "miestas/miestai",
    "lv": "pilsēta/pilsētas dators/datori",
    "et": "linn/linnad raamat/raamatud",
    "hy": "քաղաք/քաղաքներ դպրոց/դպրոցներ",
    "ga": "leabhar/leabhair scoil/scoileanna",
}

TOPICAL_NOUNS = {
    "en": "government city work money health computer research",
    "de": "regierung stadt arbeit geld gesundheit",
    "fr": "gouvernement ville travail argent santé",
    "es": "gobierno ciudad trabajo dinero salud estado",
    "pt": "governo cidade trabalho dinheiro saúde estado",
    "it": "governo città lavoro denaro salute",
    "ru": "правительство город работа деньги здоровье",
    "tr": "hükümet şehir iş para sağlık",
    "ar": "حكومة مدينة عمل مال صحة",
    "zh": "政府 城市 工作 钱 健康",
    "ja": "政府 都市 仕事 お金 健康",
    "ko": "정부 도시 돈 건강",
    "th": "รัฐบาล เมือง งาน เงิน สุขภาพ",
}


def test_every_carrot2_name_resolves() -> None:
    assert len({find_language(name) for name in CARROT2_NAMES.split()}) == 33


@pytest.mark.parametrize(
    ("name", "code"),
    [("pt-BR", "pt"), ("zh_TW", "zh"), ("zh-Hant-HK", "zh"), ("es-419", "es"), ("nb-NO", "no"), (" GERMAN ", "de")],
)
def test_regions_and_case_are_ignored(name: str, code: str) -> None:
    assert find_language(name).code == code


@pytest.mark.parametrize(("name", "hint"), [("Germann", "German (de)"), ("xx", "de, el, en"), ("a\nb", "de, el, en")])
def test_an_unknown_language_is_one_helpful_line(name: str, hint: str) -> None:
    with pytest.raises(SubtopicError) as caught:
        find_language(name)
    message = str(caught.value)
    assert repr(name) in message
    assert hint in message
    assert "\n" not in message


@pytest.mark.parametrize(
    ("word", "expected"),
    [("İSTANBUL", "istanbul"), ("L’Été", "l'été"), ("كِتَـاب", "كتاب"), ("סֵפֶר", "ספר"), ("किताबें", "किताबें")],
)
def test_lower(word: str, expected: str) -> None:
    assert lower(word) == expected


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_language_has_its_four_lists(code: str) -> None:
    language = LANGUAGES[code]
    assert len(language.function_words) >= 100
    assert language.filler_words
    assert language.generic_words
    assert language.boilerplate


@pytest.mark.parametrize("code", TOPICAL_NOUNS)
def test_topical_nouns_are_not_stop_words(code: str) -> None:
    language = LANGUAGES[code]
    assert not (language.function_words | language.filler_words) & set(TOPICAL_NOUNS[code].split())


@pytest.mark.parametrize("code", SAME_NOUN)
def test_forms_of_a_noun_meet_and_different_nouns_do_not(code: str) -> None:
    language = LANGUAGES[code]
    pairs = [set(map(stemmer(language), lower(pair).split("/"))) for pair in SAME_NOUN[code].split()]
    assert all(len(found) == 1 for found in pairs), pairs
    nouns = TOPICAL_NOUNS.get(code, "").split()
    assert len(set(map(stemmer(language), nouns))) == len(nouns)


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_stem_is_never_empty(code: str) -> None:
    language = LANGUAGES[code]
    assert all(map(stemmer(language), [*language.function_words, "'", "'s", "c++", "ـ", "5"]))


@pytest.mark.parametrize(
    ("form", "expected"), [("서울에서", "서울"), ("서울로", "서울"), ("영화가", "영화"), ("iPhone을", "iPhone")]
)
def test_a_korean_particle_is_removed(form: str, expected: str) -> None:
    assert without_particle(form) == expected


@pytest.mark.parametrize("form", ["고양이", "국가", "전문가", "민주주의", "사과", "Zürich", ""])
def test_other_words_keep_their_ending(form: str) -> None:
    assert without_particle(form) == form
