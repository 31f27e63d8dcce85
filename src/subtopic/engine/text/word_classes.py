"""Which words are nouns, verbs and adjectives: enough grammar to tell "heart failure" from "risk of developing".

English words are looked up in a lexicon. German shows its nouns by their capitals, and Dutch and the Romance languages
by the articles before them. Elsewhere every word may be a noun.
"""

import math
import re
import struct
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from subtopic.engine.maths.arrays import Floats, Ints
from subtopic.engine.text.corpus import Corpus
from subtopic.engine.text.grammar import ARTICLE, LINK, NOUNS_BY_ARTICLE, POSSESSIVE
from subtopic.engine.text.languages import LANGUAGES
from subtopic.engine.text.memo import Memo
from subtopic.engine.text.tokens import word_of

LEXICON = Path(__file__).with_name("wordlists") / "en-classes.lexicon"
QUARTERS = 4
UNLISTED = (QUARTERS, 0, 0, 1)
PAST = "past"

_GERMAN_ADJECTIVE = re.compile(r"\w{2,}(?:isch|lich|ig|reich|bar|sam)e[mnrs]?")
_ABBREVIATION = re.compile(
    r"[a-z]{1,2}|[B-DF-HJ-NP-TV-Z]?[b-df-hj-np-tv-xz]{2,}|.+\.(?i:com|org|net)"
)  # "mm", "dlrs", "Answers.com"


class WordClass(NamedTuple):
    """How far a form is each of these, from 0 to 1."""

    noun: float = 0
    verb: float = 0
    adjective: float = 0
    participle: float = 0  # "directed"
    gerund: float = 0  # "developing"
    plural: float = 0
    oblique: float = 0  # Inflected for its place in a sentence, as a heading never is: "britischen".
    vague: float = 0  # Rises with the number of senses: "card" has eleven, "genetics" one.


_NO_CLASS, _NOUN = WordClass(), WordClass(noun=1)


class WordClasses(NamedTuple):
    """The same for an array of forms, and three things more."""

    noun: Floats
    verb: Floats
    adjective: Floats
    participle: Floats
    gerund: Floats
    plural: Floats
    oblique: Floats
    vague: Floats
    letters: Floats
    abbreviation: Floats
    name: Floats  # Of a person, a place or a product.


_STORED = len(WordClasses._fields) - 1  # All but the last depend on the form alone.


def word_classes(corpus: Corpus, roles: Ints, forms: Ints) -> WordClasses:
    """Of some of a corpus's forms, in the shape that they are given in. `roles` has the role of every form."""
    language, used = corpus.lexicon.languages.main, np.bincount(forms.ravel()).nonzero()[0]
    rows = _rows(language).each([corpus.forms[form] for form in used.tolist()])
    table = np.frombuffer(b"".join(rows), np.float32).reshape(len(used), _STORED)
    classes = WordClasses._make([*table.T[:, used.searchsorted(forms)], _names(corpus, roles)[corpus.form_term[forms]]])
    if language in NOUNS_BY_ARTICLE:
        return classes._replace(noun=np.maximum(classes.noun, _seen_as_noun(corpus.token_form, roles)[forms]))
    return classes


@lru_cache(maxsize=4)
def _rows(language: str) -> Memo[bytes]:
    """Each form's classes. They are kept as bytes, as joining those is far quicker than converting tuples."""
    layout = struct.Struct(f"{_STORED}f")

    def row(form: str) -> bytes:
        written = word_of(form)
        return layout.pack(*word_class(written, language), len(form), bool(_ABBREVIATION.fullmatch(written)))

    return Memo(row)


def _names(corpus: Corpus, roles: Ints) -> Floats:
    """(terms,): 1 if it always has a capital. In German, where every noun has, it must also never follow an article."""
    is_common = ~corpus.form_capitalised
    if corpus.lexicon.languages.main == "de":
        is_common |= _seen_as_noun(corpus.token_form, roles) == 1
    names: Floats = (np.bincount(corpus.form_term, is_common, len(corpus.terms)) == 0).astype(np.float32)
    return names


def _seen_as_noun(token_form: Ints, roles: Ints) -> Floats:
    """(forms,): 1 if the form ever follows an article, and half if only a preposition, as an infinitive may."""
    before, form = roles[token_form[:-1]], token_form[1:]
    seen = np.zeros(len(roles), np.float32)
    seen[form[before == LINK]] = 0.5
    seen[form[(before == ARTICLE) | (before == POSSESSIVE)]] = 1
    return seen


def word_class(written: str, language: str) -> WordClass:
    if language == "en":
        return _english(written)
    if language == "de":
        return _german(written)
    if language in NOUNS_BY_ARTICLE:
        return WordClass(noun=not written.islower(), plural=written.endswith(("s", "ux")))
    return _NOUN


def is_english_content_word(word: str) -> bool:
    """Whether the lexicon has a word in lower case, and it could be a topic."""
    english = LANGUAGES["en"]
    is_listed = word in _lexicon() or word.removesuffix("s") in _lexicon()
    return is_listed and word not in english.stop_words and word not in english.generic_words


def _english(written: str) -> WordClass:
    word, lexicon = written.lower(), _lexicon()
    if word.endswith(("'s", "’s")):
        return WordClass(adjective=1)
    if word.endswith("ing") and len(word) > 5:
        listed = lexicon.get(word, _NO_CLASS)
        return listed._replace(gerund=listed.verb == 0)
    if word.endswith("ed") and len(word) > 4 and lexicon.get(word, _NO_CLASS).noun < 0.5:
        return WordClass(participle=1)
    if word in lexicon:
        return lexicon[word]
    if word.endswith("ly") and written.islower():
        return _NO_CLASS
    if word.endswith("s") and not word.endswith(("ss", "us", "is")):
        return _with_s(word, lexicon)
    return _NOUN if "-" not in word or not word.islower() else WordClass(noun=0.5, adjective=0.5)


def _with_s(word: str, lexicon: dict[str, WordClass]) -> WordClass:
    """A plural, or a verb in the third person."""
    stems = (word[:-1], word.removesuffix("es"), word.removesuffix("ies") + "y")
    stem = next((lexicon[each] for each in stems if each in lexicon), _NOUN)
    # Titles and snippets have far more plurals than the prose that the lexicon was counted in.
    noun = 1.0 if stem.noun else 1 - stem.verb
    return WordClass(noun=noun, verb=stem.verb, plural=noun, vague=stem.vague)


@cache
def _lexicon() -> dict[str, WordClass]:
    lexicon: dict[str, WordClass] = {}
    for line in LEXICON.read_text(encoding="ascii").splitlines():
        if not line.startswith("#"):
            key, words = line.split(": ")
            lexicon |= dict.fromkeys(words.split(), _listed_class(key))
    return lexicon


def _listed_class(key: str) -> WordClass:
    if key == PAST:
        return WordClass(participle=1)
    noun, verb, adjective, senses = map(int, key.split())
    return WordClass(noun / QUARTERS, verb / QUARTERS, adjective / QUARTERS, vague=min(math.log(senses) / 2.5, 1))


def _german(written: str) -> WordClass:
    if not written.islower() and not _GERMAN_ADJECTIVE.fullmatch(written):
        is_genitive = written.endswith(("es", "ns", "ms", "ts", "ds", "chs", "gs"))
        is_dative = written.endswith(("ern", "eln"))
        return WordClass(noun=1, oblique=0.5 * (is_genitive or is_dative))
    if written.endswith(("en", "em", "er", "es")):
        return WordClass(adjective=0.5, oblique=1 if written.endswith(("en", "em")) else 0.5)
    return WordClass(adjective=1) if written.endswith("e") else WordClass(participle=1)
