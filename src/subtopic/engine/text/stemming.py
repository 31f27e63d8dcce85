"""Stemmers, whose aim is that the singular and plural of a noun become one term."""

from __future__ import annotations

import re
import threading
from collections.abc import Callable
from functools import partial

import Stemmer

from subtopic.engine.text.languages import Language

_Step = Callable[[str], str | None]  # Where it gives nothing, the word stays as it is.


def stemmer(language: Language) -> Callable[[str], str]:
    """Return the function that gives the stem of a `lower()`ed word, which is never empty."""
    named = _STEPS.get(language.code, (language.name.lower(),))
    steps = [_Snowball(step).stem if isinstance(step, str) else step for step in named]

    def stem(word: str) -> str:
        for step in steps:
            word = step(word) or word
        return word

    return stem


class _Snowball(threading.local):
    """A Snowball stemmer keeps the word that it is working on, so each thread has its own."""

    def __init__(self, name: str) -> None:
        self._stemmer = Stemmer.Stemmer(name, 0)

    def stem(self, word: str) -> str:
        stem: str = self._stemmer.stemWord(word)
        return stem


def without_particle(form: str) -> str:
    """Return a Korean word without its particle, as it should end a label, and any other word unchanged."""
    if not "가" <= form[-1:] <= "힣":
        return form
    for length in range(min(len(form) - 1, _LONGEST_PARTICLE), 0, -1):
        noun, particle = form[:-length], form[-length:]
        if particle in _PARTICLES and _takes_particle(noun, particle):
            return noun
    return form


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_AFTER_CONSONANT = _words(
    "은 이 을 과 과의 과는 과도 으로 으로는 으로도 으로의 으로서 으로써 으로부터 "
    "이나 이란 이라는 이라고 이며 이고 이었다"
)
_AFTER_VOWEL = _words("는 가 를 와 와의 와는 와도 로 로는 로도 로의 로서 로써 로부터 라는 라고 였다")
_AFTER_EITHER = _words(
    "의 에 에는 에도 에의 에서 에서는 에서도 에서의 에게 에게는 에게서 한테 께서 "
    "부터 부터는 까지 까지는 까지의 보다 처럼 마다 이다 입니다"
)
_PARTICLES = _AFTER_CONSONANT | _AFTER_VOWEL | _AFTER_EITHER
_LONGEST_PARTICLE = max(map(len, _PARTICLES))
# Common nouns whose last syllable only looks like a particle.
_NOUN_ENDS = re.compile(
    "(?:고양이|어린이|원숭이|호랑이|젊은이|거북이|곰팡이|놀이|걸이|잡이|떡볶이|..주의|결과"
    "|고속도로|마이크로|매크로|메트로|프로|오타와|오키나와)$"
)
_ONE_SYLLABLE_NOUNS = _words("책 집 물 돈 법 왕 꽃 술 밥 빵 산 섬 땅 뇌 암 약 앱 웹 팀 쌀 꿈 옷 몸 곡 팬 색 빛")
_RIEUL = 8  # The number of ㄹ among the consonants that end a syllable.


def _takes_particle(noun: str, particle: str) -> bool:
    if len(particle) == 1:
        if _NOUN_ENDS.search(noun[-3:] + particle):
            return False
        # Two syllables are far more often one noun (국가, 사과) than a noun and its particle.
        if len(noun) == 1 and "가" <= noun <= "힣" and particle not in "을를" and noun not in _ONE_SYLLABLE_NOUNS:
            return False
    if particle in _AFTER_EITHER or not "가" <= noun[-1] <= "힣":
        return True
    final = (ord(noun[-1]) - ord("가")) % 28  # Unicode orders syllables by their last consonant; 0 is none.
    if final == _RIEUL and particle.startswith("로"):
        return True
    return (particle in _AFTER_CONSONANT) == (final != 0)


def _korean(word: str) -> str:
    noun = without_particle(word)
    return noun.removesuffix("들") if len(noun) > 2 else noun


def _endings(rules: str, keep: int = 3) -> _Step:
    """Drop the longest `ending`, or rewrite it if given as `ending>new`, that leaves `keep` letters before it."""
    table = {ending: new for ending, _, new in (rule.partition(">") for rule in rules.split())}
    longest = max(map(len, table))
    endings = tuple(table)

    def stem(word: str) -> str:
        if not word.endswith(endings):
            return word
        for length in range(min(longest, len(word) - keep), 0, -1):
            new = table.get(word[-length:])
            if new is not None:
                return word[:-length] + new
        return word

    return stem


def _letters(old: str, new: str) -> _Step:
    table = str.maketrans(old, new)
    return lambda word: word.translate(table)


def _irregular(pairs: str) -> _Step:
    return dict(pair.split(">") for pair in pairs.split()).get


def _rewrite(pattern: str, replacement: str = "") -> _Step:
    return partial(re.compile(pattern).sub, replacement)


def _turkish_harmony(word: str) -> str:
    """Spell every i as the word's last other vowel demands, since Snowball only strips suffixes that harmonise."""
    for letter in reversed(word):
        if letter in "aou":
            return word.replace("i", "ı")
        if letter in "eöü":
            break
    return word


_ENGLISH_PLURALS = (
    "men>man women>woman children>child mice>mouse geese>goose teeth>tooth feet>foot leaves>leaf knives>knife "
    "wolves>wolf wives>wife shelves>shelf thieves>thief calves>calf halves>half elves>elf dwarves>dwarf scarves>scarf "
    "buses>bus gases>gas lenses>lens quizzes>quiz analyses>analysis crises>crisis theses>thesis hypotheses>hypothesis "
    "diagnoses>diagnosis prostheses>prosthesis metastases>metastasis indices>index matrices>matrix vertices>vertex "
    "criteria>criterion phenomena>phenomenon bacteria>bacterium mitochondria>mitochondrion curricula>curriculum "
    "spectra>spectrum fungi>fungus nuclei>nucleus stimuli>stimulus cacti>cactus loci>locus larvae>larva "
    "menus>menu gurus>guru cpus>cpu gpus>gpu tpus>tpu skus>sku icus>icu"
)

# A string names a Snowball stemmer, which is all that other languages use. A step beside it mends plurals.
_STEPS: dict[str, tuple[_Step | str, ...]] = {
    "zh": (),
    "ja": (),
    "th": (),
    "vi": (),
    "und": (),
    "ko": (_korean,),
    "en": (_irregular(_ENGLISH_PLURALS), "english"),
    "de": (
        _endings("os>o as>a ys>y museen>museum firmen>firma themen>thema zentren>zentrum", keep=0),
        "german",
    ),
    "fr": (_irregular("travaux>travail yeux>œil"), _endings("eux>eu oux>ou ois>oi os>o", keep=1), "french"),
    "es": (
        _endings("ces>z ce>z", keep=2),
        _rewrite(r"(?<=.[aeiouáéíóú][dlnrjy])es$|(?<=.[aeo])s$"),
        "spanish",
    ),
    "pt": (
        _endings("ões>ão ães>ão ãos>ão ns>m éis>el óis>ol", keep=1),
        _irregular("leis>lei reis>rei pais>pai"),
        _endings("ais>al veis>vel", keep=2),
        "portuguese",
    ),
    "it": ("italian", _endings("gh>g ch>c", keep=2)),
    "nl": (_irregular("steden>stad kinderen>kind schepen>schip eieren>ei leden>lid"), "dutch"),
    "ru": ("russian", _endings("ок>к ек>к ец>ц")),
    "pl": ("polish", _letters("ó", "o")),
    "fi": (
        _endings("nen>set"),
        "finnish",
        _endings("ng>nk ks>s"),
        _endings("e i"),
    ),
    "sv": (_irregular("böcker>bok städer>stad länder>land män>man"), "swedish"),
    "ro": (_endings("urile urilor uri"), "romanian", _letters("ățș", "ats")),
    "el": ("greek", _endings("ι")),
    "hu": ("hungarian", _endings("a e á é")),
    "id": (_rewrite(r"^(\w{2,20})-\1", r"\1"), "indonesian"),
    "hr": (_endings("ovi ova ove ovima evi eva eve evima"), "serbian"),
    "ca": (_endings("ons>ó", keep=2), "catalan", _endings("ge>j e")),
    "et": ("estonian", _endings("a e i u"), _rewrite(r"(?<=..)(.)\1$", r"\1")),
    "hy": (
        _endings("ներ ները ներն ների ներին ներից ներով ներում եր երը երի երին երից երով երում"),
        "armenian",
    ),
    "ga": (
        "irish",
        _endings("anna eanna acha eacha aí í a e"),
        _rewrite(r"(?<=[aouáóú])i(?=[^aeiouáéíóú]{1,3}$)"),
    ),
    # Capitals lose the difference between the dotted and the dotless i, so the stem can't depend on it.
    "tr": (
        _letters("ı", "i"),
        _rewrite(r"(?<=..)(?:lar|ler)(?:i|in|a|e|d[ae]n?|in(?:i|in|a|e|d[ae]n?))?$"),
        _turkish_harmony,
        "turkish",
        _letters("ı", "i"),
    ),
    # Snowball's Arabic takes first letters of nouns for verb prefixes, differently in the singular and the plural.
    "ar": (
        _letters("أإآى", "اااي"),
        _rewrite(r"^(?:[وبكف]?ال|و?لل)(?=..)"),
        _endings("ها ات ون ين ية يه يات يون يين ة ه ي", keep=2),
    ),
    "bg": (
        _endings("ът ят ата>а ята>я ото>о ето>е ите>и овете евете ия ият"),
        _endings("ове еве ища ище ии ия ие а я о е и"),
        _endings("ър>р ъл>л ец>ц", keep=2),
    ),
    "uk": (
        _endings(
            "а я о е є и і ї у ю ь й ою ею єю ом ем єм ам ям ах ях ів їв ей ами ями ові еві "
            "ий ій ого ому их ими им ої ія ії ію ією іям іях іями еї ею ея еїв"
        ),
        _endings("ок>к ец>ц"),
    ),
    "lv": (
        _endings(
            "s š a ā e ē i ī u ū o as ās es ēs is īs us os am ām em ēm im īm um iem ai ei ais ajā ajai ajam ajiem ajām"
        ),
    ),
    "sk": (
        _endings(
            "a á e é i í o u ú y ý ia ie iu ou om ov ám ách ach och ami mi iam iach iami ovi ovia ej ého ému ých ým ými"
        ),
    ),
    "gl": (_endings("ais>al eis>el ces>z ce>z ís>ís és>es s", keep=2), _endings("a e o")),
    "he": (_rewrite(r"^ו?הה?(?=...)"), _endings("ים ות יות ה ת יה ית"), _letters("ךםןףץ", "כמנפצ")),
}
