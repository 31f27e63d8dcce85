"""The stop words that a label can't do without: "satisfied" is no name for answers that say "not satisfied"."""

from functools import cache

from subtopic.engine.text.tokens import GLUE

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
INTENSIFIERS = frozenset("very too so really sehr très muy muito molto очень".split())  # "not very happy"


@cache
def negators(language: str) -> frozenset[str]:
    """Their forms, in every usual spelling."""
    words = _NEGATORS.get(language, "")
    spellings = {each for word in f"{words} {words.replace(chr(39), '’')}".split() for each in _cases(word)}
    return frozenset(spellings | {word + GLUE for word in spellings if language == "zh"})


def _cases(word: str) -> tuple[str, ...]:
    return word, word.capitalize(), word.upper()
