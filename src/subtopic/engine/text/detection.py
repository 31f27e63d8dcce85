"""Which language each word is in.

Scripts settle most of it. Where several languages share a script, their function words are counted in each document,
which also reveals a mixture. A statistical model is slow to load, and is asked only when neither says enough.
"""

import threading
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import repeat
from typing import Any

import numpy as np

from subtopic.engine.maths.arrays import Bools, Floats, Ints
from subtopic.engine.text.languages import LANGUAGES, Language
from subtopic.engine.text.memo import Memo
from subtopic.engine.text.numbering import passing
from subtopic.engine.text.tokens import GLUE, word_of

_SAME_SCRIPT = {"HIRAGANA": "CJK", "KATAKANA": "CJK", "HALFWIDTH": "CJK", "IDEOGRAPHIC": "CJK"}
_BY_SCRIPT: dict[str, list[Language]] = {}
for _language in LANGUAGES.values():
    _BY_SCRIPT.setdefault(_SAME_SCRIPT.get(_language.script, _language.script), []).append(_language)
SCRIPTS = ["", *_BY_SCRIPT]  # The first stands for digits, and for scripts of no supported language.

_FEWEST_FUNCTION_WORDS = 3  # "car", "die" and "pin" are function words somewhere: one or two prove nothing.
_LEAST_FUNCTION_SHARE = 0.03
_LEAST_ACCENTED_SHARE = 0.1
_FOREIGN_LEAD = 2.0  # By how many function words a document must prefer a second language, to show that it is present.
_FOREIGN_SHARE = 0.25  # A word is a stop word when this much of its use is in a language that lists it.
_SAMPLE_WORDS = 300
_BLOCK = 1000  # Texts scored at a time.
_IDENTIFIER_LOCK = threading.Lock()

# A form's traits, packed into one number: its script, three flags, and its place among all function words.
_SCRIPT, CAPITALISED, UPPER, _ACCENTED, _FUNCTION_SHIFT = 31, 32, 64, 128, 8
# Capitals suggest a name or an acronym rather than a function word.
_TRUST = np.ones(_ACCENTED, np.float32)
_TRUST[CAPITALISED], _TRUST[UPPER:] = 0.5, 0.1


@dataclass(frozen=True)
class Languages:
    main: str
    by_script: dict[str, str]
    foreign: dict[str, str]  # The forms that aren't in their script's language.

    def of(self, form: str) -> str:
        return self.foreign.get(form) or self._of_script(_LETTER_TRAITS[form[:1] or " "] & _SCRIPT)

    def divide(self, forms: Sequence[str], traits: Ints) -> list[tuple[str, Ints | slice]]:
        """The same for many forms: each language with the places of its forms."""
        scripts = traits & _SCRIPT
        used = {script: self._of_script(script) for script in np.bincount(scripts).nonzero()[0].tolist()}
        codes = list(dict.fromkeys([*used.values(), *self.foreign.values()]))
        if len(codes) == 1:
            return [(codes[0], slice(None))]
        language = np.array([codes.index(used.get(script, codes[0])) for script in range(len(SCRIPTS))])[scripts]
        foreign = passing(self.foreign.__contains__, forms).nonzero()[0]
        language[foreign] = [codes.index(self.foreign[forms[place]]) for place in foreign.tolist()]
        return [(code, (language == number).nonzero()[0]) for number, code in enumerate(codes)]

    def _of_script(self, script: int) -> str:
        return self.by_script.get(SCRIPTS[script], _BY_SCRIPT[SCRIPTS[script]][0].code) if script else self.main

    @property
    def present(self) -> list[str]:
        return list(dict.fromkeys([self.main, *self.by_script.values(), *self.foreign.values()]))


def traits_of(forms: Sequence[str]) -> Ints:
    words = "\n".join(forms).replace("’", "'").replace("'" + GLUE, "").replace(GLUE, "").lower().split("\n")
    traits = np.fromiter(map(_function_words().get, words, repeat(0)), np.int32, len(forms)) << _FUNCTION_SHIFT
    initials = np.array(forms, dtype="U1").view(np.uint32)
    traits |= _ASCII_TRAITS[initials & 127] * (initials < 128)
    unusual = np.flatnonzero(initials >= 128)
    traits[unusual] |= np.array(_LETTER_TRAITS.each(map(chr, initials[unusual].tolist())), dtype=np.int32)
    traits[passing(str.isupper, forms)] |= UPPER
    traits[~passing(str.isascii, forms)] |= _ACCENTED
    return traits


def detect(forms: Sequence[str], traits: Ints, token_form: Ints, token_text: Ints, given: Language | None) -> Languages:
    uses = np.bincount(token_form, minlength=len(forms))
    script_uses = np.bincount(traits & _SCRIPT, uses, len(SCRIPTS))
    script_uses[0] = 0
    by_script: dict[str, str] = {}
    foreign: dict[str, str] = {}
    for number in np.argsort(-script_uses, kind="stable")[: np.count_nonzero(script_uses)]:
        script = SCRIPTS[number]
        candidates = _BY_SCRIPT[script]
        main = candidates.index(given) if given in candidates else None
        if len(candidates) > 1:
            evidence = _Evidence(script, forms, traits, uses, token_form, token_text)
            main = evidence.main_language() if main is None else main
            foreign |= evidence.foreign_forms(main)
        by_script[script] = candidates[main or 0].code
    return Languages(given.code if given else next(iter(by_script.values()), "en"), by_script, foreign)


class _Evidence:
    """The function words of one script that the texts hold."""

    def __init__(
        self, script: str, forms: Sequence[str], traits: Ints, uses: Ints, token_form: Ints, token_text: Ints
    ) -> None:
        self.candidates, self.forms, self.uses = _BY_SCRIPT[script], forms, uses
        self.token_form, self.token_text = token_form, token_text
        self.in_script: Bools = traits & _SCRIPT == SCRIPTS.index(script)
        self.accented = self.in_script & (traits & _ACCENTED > 0)
        is_found = self.in_script & (traits >= 1 << _FUNCTION_SHIFT)
        self.found = is_found.nonzero()[0]
        traits = traits[self.found]
        self.listed = _function_table(script)[traits >> _FUNCTION_SHIFT]  # forms × candidates
        self.votes: Floats = self.listed * _TRUST[traits & (CAPITALISED | UPPER), None]
        tokens, texts = is_found[token_form].nonzero()[0], token_text[-1] + 1
        self.scores = _summed_once(self.votes, (is_found.cumsum() - 1)[token_form[tokens]], token_text[tokens], texts)

    def main_language(self) -> int:
        # A text's first function word may be chance, so it only breaks ties.
        best = int((np.maximum(self.scores - 1, 0).sum(axis=0) + self.votes.sum(axis=0) / 10).argmax())
        votes, total = self.votes[:, best], self.uses @ self.in_script
        if votes.sum() >= _FEWEST_FUNCTION_WORDS and self.uses[self.found] @ votes >= _LEAST_FUNCTION_SHARE * total:
            return best
        # A few stray words aren't worth the model's loading time.
        return self._identified() if self.uses @ self.accented >= _LEAST_ACCENTED_SHARE * self.uses[1:].sum() else 0

    def _identified(self) -> int:
        commonest = np.argsort(-self.uses * self.in_script, kind="stable")[: min(_SAMPLE_WORDS, self.in_script.sum())]
        sample = " ".join(word_of(self.forms[form]) for form in np.sort(commonest))
        with _IDENTIFIER_LOCK:
            scores = dict(_identifier().rank(sample))
        return int(np.argmax([scores.get(language.code, -np.inf) for language in self.candidates]))

    def foreign_forms(self, main: int) -> dict[str, str]:
        lead = self.scores - self.scores[:, main, None]
        # English turns up everywhere, and is no surprise.
        needed = np.array([_FOREIGN_LEAD / (2 if each.code == "en" else 1) for each in self.candidates])
        winners = lead.argmax(axis=1)
        present = [main, *sorted(set(winners[lead.max(axis=1) >= needed[winners]].tolist()))]
        if len(present) == 1:
            return {}
        text_language = self.scores[:, present].argmax(axis=1)
        cells = self.token_form * np.int64(len(present)) + text_language[self.token_text]
        uses = np.bincount(cells, minlength=len(self.forms) * len(present)).reshape(-1, len(present))
        claim = uses / np.maximum(self.uses, 1)[:, None]
        # A form goes to the language whose texts use it most, unless it is a function word in one that uses it enough.
        share = claim[self.found]
        enough = share >= _FOREIGN_SHARE
        enough[:, 0] = share[:, 0] > 0
        claim[self.found] += self.listed[:, present] * enough * np.array([2] + [1] * (len(present) - 1))
        chosen = claim.argmax(axis=1) * self.in_script
        codes = [self.candidates[language].code for language in present]
        return {self.forms[form]: codes[chosen[form]] for form in chosen.nonzero()[0].tolist()}


def _summed_once(votes: Floats, word: Ints, text: Ints, texts: int) -> Floats:
    """texts × candidates: the votes of the distinct words that each text holds."""
    scores = np.empty((texts, votes.shape[1]), np.float32)
    for first in range(0, texts, _BLOCK):
        start, end = text.searchsorted([first, first + _BLOCK])
        held = np.zeros((min(_BLOCK, texts - first), len(votes)), np.float32)
        held[text[start:end] - first, word[start:end]] = 1
        scores[first : first + _BLOCK] = held @ votes
    return scores


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)


@cache
def _function_words() -> dict[str, int]:
    words = set().union(*(language.function_words for language in LANGUAGES.values()))
    # Single Latin letters are initials, variables and list markers as often as words.
    telling = sorted(word for word in words if len(word) > 1 or not word.isascii() or word == "a")
    return {word: number for number, word in enumerate(telling, 1)}


@cache
def _function_table(script: str) -> Bools:
    numbers = _function_words()
    table = np.zeros((len(numbers) + 1, len(_BY_SCRIPT[script])), dtype=bool)
    for column, language in enumerate(_BY_SCRIPT[script]):
        table[[numbers.get(word, 0) for word in language.function_words], column] = True
    return table


def _letter_traits(letter: str) -> int:
    name = unicodedata.name(letter, "").replace("-", " ").partition(" ")[0]
    name = _SAME_SCRIPT.get(name, name)
    return (SCRIPTS.index(name) if name in _BY_SCRIPT else 0) | CAPITALISED * letter.isupper()


_LETTER_TRAITS = Memo(_letter_traits)
_ASCII_TRAITS = np.array([_letter_traits(chr(code)) for code in range(128)], dtype=np.int32)
