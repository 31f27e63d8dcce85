"""Forms whose neighbours show them to be something else: a stop word in a name, or an acronym that is only shouted."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from subtopic.engine.maths.arrays import Bools, Ints
from subtopic.engine.text.grammar import roles_by_form
from subtopic.engine.text.terms import ACRONYMS, GENERIC, OPENER, STOP, term_reader
from subtopic.engine.text.tokens import GLUE, Tokens

_OPENERS = frozenset(
    "La Le El Los Las Les De Del Della Di Da Du Des Van Von Three Four Five Six Seven Eight Nine Ten".split()
)
_ENGLISH_CLOSERS = frozenset({"A", "May", "Will"})
_HYPHENATED = "-" + GLUE
_BOUND_SHARE = 0.85


class Reading(NamedTuple):
    """How a form is read in some of its places."""

    form: int
    places: Ints
    key: str
    kind: int


def other_readings(tokens: Tokens, kinds: Ints, language: str) -> Iterator[Reading]:
    capitalised, upper, is_stop = tokens.capitalised, tokens.upper, kinds & STOP > 0
    for form in (capitalised & (is_stop | upper)).nonzero()[0].tolist():
        word = tokens.forms[form]
        if is_stop[form] and word in _OPENERS:
            yield Reading(form, _opening(tokens.form, form, capitalised & ~is_stop, language), "^" + word, OPENER)
        elif word in _ENGLISH_CLOSERS and language == "en":
            yield Reading(form, _closing(tokens.form, form, capitalised, is_stop), word, GENERIC)
        elif word in ACRONYMS and term_reader(language)[word.lower()][1] & STOP:
            yield Reading(form, _shouted(tokens.form, form, upper), " " + word, STOP)
    openers = defaultdict[int, list[int]](list)
    for place in _hyphenated_stop_words(tokens, is_stop) + _stop_words_in_names(tokens, is_stop, language):
        openers[int(tokens.form[place])].append(place)
    for form, places in sorted(openers.items()):
        yield Reading(form, np.array(places), "^" + tokens.forms[form], OPENER)


def _hyphenated_stop_words(tokens: Tokens, is_stop: Bools) -> list[int]:
    """The places where a stop word is the first half of a word, as in "three-toed"."""
    halves = [form for form in is_stop.nonzero()[0].tolist() if tokens.forms[form].endswith(_HYPHENATED)]
    places = (place for form in halves for place in _places(tokens.form, form).tolist())
    return [place for place in places if not is_stop[tokens.form[place + 1]]]


def _stop_words_in_names(tokens: Tokens, is_stop: Bools, language: str) -> list[int]:
    """The places where any other stop word opens a name, as in "Will Smith" or "Under Armour".

    The pair must recur. A capital in the middle of a sentence then shows the name, and so does a second word that
    is hardly ever without the first, unless that is only an article or the like.
    """
    if language == "de":  # Capitals show nothing where every noun has one.
        return []
    form, titled = tokens.form, tokens.capitalised & ~tokens.upper
    places = ((titled & is_stop)[form[:-1]] & (titled & ~is_stop)[form[1:]]).nonzero()[0]
    pairs = defaultdict[tuple[int, int], list[int]](list)
    for place, first, second in zip(places.tolist(), form[places].tolist(), form[places + 1].tolist(), strict=True):
        pairs[first, second].append(place)
    in_names = []
    for (first, second), found in pairs.items():
        word = tokens.forms[first]
        if len(found) > 1 and len(word) > 1 and word.isalpha() and word not in _OPENERS:
            has_role, share = word in roles_by_form(language), len(found) / tokens.uses[second]
            in_mid_sentence = any(form[place - 1] and not tokens.capitalised[form[place - 1]] for place in found)
            is_bound = len(found) > 2 and share >= _BOUND_SHARE and not has_role
            if is_bound or (in_mid_sentence and (not has_role or share > 0.5)):
                in_names += found
    return in_names


def _opening(token_form: Ints, particle: int, name_starts: Bools, language: str) -> Ints:
    """The places where a capitalised stop word belongs to the name after it, as in "La Plata" or "Six Flags"."""
    places = _places(token_form, particle)
    places = places.compress(name_starts[token_form[places + 1]])
    if language == "en":
        return places
    # Where the particle is an ordinary article, only its capital in mid-sentence shows a name.
    return places.compress(np.isin(token_form[places + 1], token_form[places[token_form[places - 1] > 0] + 1]))


def _closing(token_form: Ints, form: int, capitalised: Bools, is_stop: Bools) -> Ints:
    """The places where one ends a name, as in "vitamin A" or "Theresa May": no heading goes on after it."""
    places = _places(token_form, form)
    return places.compress(~(is_stop[token_form[places - 1]] | capitalised[token_form[places + 1]]))


def _shouted(token_form: Ints, form: int, upper: Bools) -> Ints:
    """The places where "IT" or "US" has only capitals beside it."""
    places = _places(token_form, form)
    before, after = token_form[places - 1], token_form[places + 1]
    return places.compress((upper[before] | (before == 0)) & (upper[after] | (after == 0)) & (before + after > 0))


def _places(token_form: Ints, form: int) -> Ints:
    places: Ints = (token_form == form).nonzero()[0]
    return places
