"""The roles that stop words play in a phrase, in the languages where they are known."""

from functools import cache

import numpy as np

from subtopic.engine.maths.arrays import Ints
from subtopic.engine.text.tokens import GLUE

ARTICLE = 1  # Stands before a noun.
POSSESSIVE = 2  # The writer's own "my", which a heading leaves out.
LINK = 3  # Joins two nouns in one phrase: "god of commerce".
AND = 4
BEFORE_VERB = 5  # "to reset", "I reset"
NEGATOR = 6
PARTICLE = 7  # Belongs to the word before it: "top up".
BRIDGE = 8  # May stand between a negator and its word: "not at all happy".

# Their nouns show by the article before them, and in no simpler way.
NOUNS_BY_ARTICLE = frozenset("fr es it pt nl".split())
HEAD_FIRST = frozenset("fr es it pt".split())  # Their nouns come before what describes them: "moteur hors-bord".

_WORDS = {
    "en": {
        ARTICLE: "a an the this these his her its their",
        POSSESSIVE: "my our your",
        LINK: "of for in on",
        AND: "and &",
        BEFORE_VERB: "to i we you can please",
        PARTICLE: "up out off down",
        BRIDGE: "very at all really so too quite that yet even be been being",
    },
    "de": {
        ARTICLE: "der die das den dem des ein eine einen einem einer eines",
        LINK: "von für in im zur zum",
        AND: "und &",
    },
    "fr": {
        ARTICLE: "le la les l' un une des du au aux ce cet cette ces son sa ses leur leurs mon ma mes votre vos",
        LINK: "de d' à en",
        AND: "et &",
    },
    "es": {
        ARTICLE: "el la los las un una unos unas del al este esta estos estas su sus",
        POSSESSIVE: "mi mis",
        LINK: "de en",
        AND: "y e &",
    },
    "it": {
        ARTICLE: "il lo la i gli le l' un una uno del della dei delle degli dell' al alla ai nel nella mio mia",
        LINK: "di da in",
        AND: "e ed &",
    },
    "pt": {ARTICLE: "o a os as um uma do da dos das no na nos nas ao meu minha", LINK: "de em", AND: "e &"},
    "nl": {ARTICLE: "de het een mijn", LINK: "van voor in", AND: "en &"},
}
_NEGATORS = {
    "en": "not no never without cannot cant dont doesnt didnt isnt wont "
    "can't couldn't didn't doesn't don't hasn't haven't isn't aren't wasn't won't wouldn't",
    "de": "nicht kein keine keinen nie ohne",
    "fr": "pas non jamais sans aucun aucune",
    "es": "no nunca sin",
    "pt": "não nunca sem",
    "it": "non mai senza",
    "nl": "niet geen nooit zonder",
    "sv": "inte ej ingen aldrig utan",
    "da": "ikke ingen aldrig uden",
    "no": "ikke ingen aldri uten",
    "pl": "nie bez",
    "ru": "не нет без",
    "uk": "не без",
    "zh": "不 没 没有 无法 不能",
}


def roles_of(forms: list[str], kinds: Ints, language: str) -> Ints:
    """(forms,): each form's role, or 0. An informative word, which is of no kind, has none."""
    roles, others, by_form = np.zeros(len(forms), np.int8), kinds.nonzero()[0], roles_by_form(language)
    roles[others] = [by_form.get(forms[form], 0) for form in others.tolist()]
    return roles


@cache
def roles_by_form(language: str) -> dict[str, int]:
    """The forms that have a role, in every usual spelling. Elided and Chinese words are glued to the next."""
    return {
        spelling + glue: role
        for role, words in {**_WORDS.get(language, {}), NEGATOR: _NEGATORS.get(language, "")}.items()
        for word in words.split()
        for cased in (word, word.capitalize(), word.upper())
        for spelling in (cased, cased.replace("'", "’"))
        for glue in ("", GLUE)
    }


def conjoined(first: str, second: str, language: str) -> str | None:
    """Two phrases as one, or None if either has an "and" already."""
    if AND in map(roles_by_form(language).get, f"{first} {second}".split()):
        return None
    if language == "es" and second.lower().startswith(("i", "hi")):
        return f"{first} e {second}"
    return f"{first} {_WORDS.get(language, {}).get(AND, '&').split()[0]} {second}"
