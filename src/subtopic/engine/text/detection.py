"""Which language each word is in.

Scripts settle most of it. Where several languages share a script, their function words are counted in each document,
which also reveals a mixture. A statistical model is slow to load, and is asked only when neither says enough, or when
the function words fit so poorly that the language may be one that isn't listed.
"""

import threading
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np

from subtopic.engine.maths.arrays import Bools, Floats, count_matrix, new_numbers
from subtopic.engine.text.function_words import guess_function_words
from subtopic.engine.text.languages import LANGUAGES, UNLISTED, Language
from subtopic.engine.text.memo import Memo
from subtopic.engine.text.numbering import numbered, passing
from subtopic.engine.text.tokens import GLUE, Tokens, word_of

_SAME_SCRIPT = {"HIRAGANA": "CJK", "KATAKANA": "CJK", "HALFWIDTH": "CJK", "IDEOGRAPHIC": "CJK"}
_BY_SCRIPT: dict[str, list[Language]] = {}
for _language in (*LANGUAGES.values(), UNLISTED):
    _BY_SCRIPT.setdefault(_SAME_SCRIPT.get(_language.script, _language.script), []).append(_language)

_SHARED_WITH_UNLISTED = frozenset({"LATIN", "CYRILLIC", "ARABIC", "DEVANAGARI", "HEBREW"})

_FEWEST_FUNCTION_WORDS = 3  # "car", "die" and "pin" are function words somewhere: one or two prove nothing.
_LEAST_FUNCTION_SHARE = 0.03
_LEAST_ACCENTED_SHARE = 0.1
_FOREIGN_LEAD = 2.0  # By how many function words a document must prefer a second language, to show that it is present.
_FOREIGN_SHARE = 0.25  # A word is a stop word when this much of its use is in a language that lists it.
_SAMPLE_WORDS = 300
_WORDS_OF_A_TEXT = 40  # In the sample, so that one long text can't outvote the others.
_FEWEST_RUNNING_WORDS = 25  # In lower case. Fewer, or names alone, can't show that a language is unlisted.
_USUAL_FUNCTION_SHARE = 0.15  # Of running text in a listed language.
_USUAL_SHORT_SHARE = 0.75  # So much of the use of its short, recurring words is of function words.
_SHORT_WORD = 3  # Letters.
_UNLISTED_LEAD = 0.12  # In log-probability per byte. Near twins such as Malay and Indonesian differ by less.
_LEAD_OVER_ENGLISH = 0.6  # English tags and jargon may resemble any language, but by half as much as its own text does.
_NO_LANGUAGE = "zxx"  # What the model calls codes and gibberish.
_IDENTIFIER_LOCK = threading.Lock()


@dataclass(frozen=True)
class Languages:
    main: str
    by_script: dict[str, str]
    foreign: dict[str, str]  # The forms that aren't in their script's language.
    guessed_function_words: Sequence[str] = ()  # Of the languages that aren't listed.

    def of(self, form: str) -> str:
        if not (script := _SCRIPTS[form[:1]]):
            return self.main
        return self.foreign.get(form) or self.by_script.get(script) or _BY_SCRIPT[script][0].code

    def maybe_foreign(self, forms: Sequence[str]) -> list[int]:
        """The places of the forms that may not be in the main language: a quick way to rule out most of them."""
        usual = passing(str.isascii, forms) & (self.by_script.get("LATIN") == self.main)
        if self.foreign:
            usual &= ~passing(self.foreign.__contains__, forms)
        places: list[int] = (~usual).nonzero()[0].tolist()
        return places

    @cached_property
    def present(self) -> list[str]:
        """The codes of all the languages found, the main one first."""
        return list(dict.fromkeys([self.main, *self.by_script.values(), *self.foreign.values()]))


def detect(tokens: Tokens, given: Language | None = None) -> Languages:
    initials, form_initial = tokens.initials
    scripts, initial_script = numbered(_SCRIPTS.each(initials))
    form_script = initial_script[form_initial]
    by_script: dict[str, str] = {}
    foreign: dict[str, str] = {}
    unlisted = np.zeros(len(tokens.forms), dtype=bool)
    for number in np.argsort(-np.bincount(form_script, tokens.uses), kind="stable"):
        if not (script := scripts[number]):
            continue
        language, others = _language_of_script(tokens, script, form_script == number, given, is_main=not by_script)
        by_script[script] = language.code
        foreign |= others
        if language == UNLISTED:
            unlisted |= form_script == number
    main = given.code if given else next(iter(by_script.values()), "en")
    return Languages(main, by_script, foreign, guess_function_words(tokens, unlisted) if unlisted.any() else [])


def _language_of_script(
    tokens: Tokens, script: str, in_script: Bools, given: Language | None, *, is_main: bool
) -> tuple[Language, dict[str, str]]:
    """The language of most words in a script, and the forms that are in another one."""
    candidates = _BY_SCRIPT[script]
    if script == UNLISTED.script or (is_main and given == UNLISTED):
        return UNLISTED, {}
    if len(candidates) == 1 and script not in _SHARED_WITH_UNLISTED:
        return candidates[0], {}
    evidence = _Evidence(tokens, script, in_script)
    main = candidates.index(given) if given in candidates else evidence.main_language()
    if is_main and not given and script in _SHARED_WITH_UNLISTED and evidence.shows_unlisted(main):
        return UNLISTED, {}
    return candidates[main], evidence.foreign_forms(main)


class _Evidence:
    """The function words of one script that the texts hold. The *candidates* are the languages of that script."""

    def __init__(self, tokens: Tokens, script: str, in_script: Bools) -> None:
        self.tokens, self.in_script, self.candidates = tokens, in_script, _BY_SCRIPT[script]
        self.uses = tokens.uses
        row_of, table = _function_table(script)
        is_found = passing(row_of.__contains__, map(str.lower, tokens.forms)) & in_script
        self.found = is_found.nonzero()[0]  # The forms that are function words.
        self.listed = table[[row_of[tokens.forms[form].lower()] for form in self.found.tolist()]]  # found × candidates
        # Capitals suggest a name or an acronym rather than a function word.
        trust = np.where(tokens.upper[self.found], 0.1, np.where(tokens.capitalised[self.found], 0.5, 1))
        self.votes: Floats = np.where(self.listed, trust[:, None], 0)  # found × candidates
        places = is_found[tokens.form].nonzero()[0]
        shape = (len(tokens.field_ends), len(self.found))
        held = count_matrix(tokens.text[places], new_numbers(is_found)[tokens.form[places]], shape)  # texts × found
        held.data[:] = 1  # A word votes once in a text.
        self.scores: Floats = held @ self.votes  # texts × candidates

    def main_language(self) -> int:
        if len(self.candidates) == 1:
            return 0
        # A text's first function word may be chance, so it only breaks ties.
        beyond_first, tie_breaker = np.maximum(self.scores - 1, 0).sum(axis=0), self.votes.sum(axis=0) / 10
        best = int((beyond_first + tie_breaker).argmax())
        votes, total = self.votes[:, best], self.uses @ self.in_script
        if votes.sum() >= _FEWEST_FUNCTION_WORDS and self.uses[self.found] @ votes >= _LEAST_FUNCTION_SHARE * total:
            return best
        # A few stray words aren't worth the model's loading time.
        accented = self.in_script & ~passing(str.isascii, self.tokens.forms)
        return self._identified() if self.uses @ accented >= _LEAST_ACCENTED_SHARE * self.uses[1:].sum() else 0

    def _identified(self) -> int:
        commonest = np.argsort(-self.uses * self.in_script, kind="stable")[: min(_SAMPLE_WORDS, self.in_script.sum())]
        sample = " ".join(word_of(self.tokens.forms[form]) for form in np.sort(commonest))
        scores = _scores(sample)
        return int(np.argmax([scores.get(language.code, -np.inf) for language in self.candidates]))

    def shows_unlisted(self, likeliest: int) -> bool:
        """Whether the texts are in none of the candidates."""
        if self._fits(likeliest):
            return False
        tokens = self.tokens
        text_starts = np.append(0, tokens.field_ends[:, -1])
        is_early = np.arange(len(tokens.form)) - text_starts[tokens.text] < _WORDS_OF_A_TEXT
        forms = tokens.form[is_early & (self.in_script & ~tokens.capitalised)[tokens.form]]
        if len(forms) < _FEWEST_RUNNING_WORDS:
            return False
        sample = " ".join(word_of(self.tokens.forms[form]) for form in forms[:: len(forms) // _SAMPLE_WORDS + 1])
        scores = _scores(sample)
        best_other = max(scores.get(code, -np.inf) for code in (*LANGUAGES, _NO_LANGUAGE))
        lead, lead_over_english = (max(scores.values()) - np.array([best_other, scores["en"]])) / len(sample.encode())
        return bool(lead > _UNLISTED_LEAD and lead_over_english > _LEAD_OVER_ENGLISH)

    def _fits(self, candidate: int) -> bool:
        """Whether the texts use a language's function words as its speakers do, not as its neighbours happen to."""
        listed_uses = self.uses[self.found] @ self.listed[:, candidate]
        if listed_uses < _USUAL_FUNCTION_SHARE * (self.uses @ self.in_script):
            return False
        if self.candidates[candidate].code == "en":  # It has no such neighbour.
            return True
        is_short = np.fromiter(map(len, self.tokens.forms), np.intp) <= _SHORT_WORD
        short_uses = self.uses * (is_short & self.in_script & ~self.tokens.capitalised & (self.uses > 1))
        is_listed = passing(self.candidates[candidate].stop_words.__contains__, self.tokens.forms)
        return bool(short_uses @ is_listed >= _USUAL_SHORT_SHARE * short_uses.sum())

    def foreign_forms(self, main: int) -> dict[str, str]:
        """The forms that belong to another language than the main one, and its code."""
        present = self._present(main)
        if len(present) == 1:
            return {}
        text_language = self.scores[:, present].argmax(axis=1)
        cells = self.tokens.form * len(present) + text_language[self.tokens.text]
        uses = np.bincount(cells, minlength=len(self.uses) * len(present)).reshape(-1, len(present))
        claim = uses / np.maximum(self.uses, 1)[:, None]  # forms × present: the share of a form's use
        # A form goes to the language whose texts use it most, unless it is a function word in one that uses it enough.
        # For the main language any use is enough, and its claim comes first.
        share, listed = claim[self.found], self.listed[:, present]
        claim[self.found] += listed & (share >= _FOREIGN_SHARE)
        claim[self.found[listed[:, 0] & (share[:, 0] > 0)], 0] = np.inf
        chosen = claim.argmax(axis=1) * self.in_script
        codes = [self.candidates[language].code for language in present]
        return {self.tokens.forms[form]: codes[chosen[form]] for form in np.flatnonzero(chosen).tolist()}

    def _present(self, main: int) -> list[int]:
        """The main language, then those that some text clearly prefers to it."""
        lead = self.scores - self.scores[:, main, None]  # texts × candidates
        # English turns up everywhere, and is no surprise.
        needed = np.array([_FOREIGN_LEAD / (2 if each.code == "en" else 1) for each in self.candidates])
        winners = lead.argmax(axis=1)
        return [main, *sorted(set(winners[lead.max(axis=1) >= needed[winners]].tolist()))]


def _scores(sample: str) -> dict[str, float]:
    """The model's log-probability for each language that it knows."""
    with _IDENTIFIER_LOCK:
        return dict(_identifier().rank(sample)[::-1])  # A language with two scripts comes twice.


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)


@cache
def _function_table(script: str) -> tuple[dict[str, int], Bools]:
    """The row of each function word, and rows × candidates: who lists it."""
    lists = [language.function_words for language in _BY_SCRIPT[script]]
    # Single Latin letters are initials, variables and list markers as often as words.
    words = sorted(word for word in frozenset().union(*lists) if len(word) > 1 or not word.isascii() or word == "a")
    rows = {word: row for row, word in enumerate(words)}
    table = np.zeros((len(words), len(lists)), dtype=bool)
    for column, listed in enumerate(lists):
        table[[rows[word] for word in listed if word in rows], column] = True
    if script == "CJK":
        rows |= {word + GLUE: row for word, row in rows.items()}
    return rows, table


def _script(letter: str) -> str:
    """Empty for digits, signs, and letters that no language is written in, such as those of mathematics."""
    name = unicodedata.name(letter or " ", "").replace("-", " ").partition(" ")[0]
    name = _SAME_SCRIPT.get(name, name)
    if name in _BY_SCRIPT:
        return name
    # Of the scripts that no listed language uses, only Georgian has cases.
    is_letter = name == "GEORGIAN" or (letter > "ÿ" and unicodedata.category(letter) == "Lo")  # Past ª and º.
    return UNLISTED.script if is_letter else ""


_SCRIPTS = Memo(_script)
