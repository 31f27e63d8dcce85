"""Which words are negated: "satisfied" is no name for answers that say "not satisfied"."""

import numpy as np

from subtopic.engine.maths.arrays import Ints
from subtopic.engine.text.corpus import Corpus
from subtopic.engine.text.grammar import ARTICLE, BRIDGE, NEGATOR
from subtopic.engine.text.terms import STOP

_MOST_BETWEEN = 2  # Stop words between a negator and its word: "not at all happy".
_PREFIXES = {
    "en": "un dis in im non",
    "de": "un",
    "fr": "in im mé dés",
    "es": "in im des",
    "pt": "in im des",
    "it": "in im dis",
    "nl": "on",
    "pl": "nie",
    "ru": "не",
    "uk": "не",
}
_SHORTEST_STEM = 4


def negator_distances(corpus: Corpus, form_roles: Ints) -> Ints:
    """(tokens,): how many places before each token its negator stands, or 0.

    A negator applies to the next word of its clause that is no stop word. In English, whose stop words include
    verbs, only a few may come between: "can't get my card" denies nothing about the card.
    """
    is_english = corpus.lexicon.languages.main == "en"
    may_intervene = (form_roles == BRIDGE) | (form_roles == ARTICLE) | (not is_english)
    distances = np.zeros(len(corpus.token_form), np.int8)
    waiting = (form_roles == NEGATOR)[corpus.token_form].nonzero()[0]
    for distance in range(1, _MOST_BETWEEN + 2):
        form = corpus.token_form[waiting + distance]
        is_stop = corpus.form_kind[form] & STOP > 0
        distances[waiting[~is_stop] + distance] = distance
        waiting = waiting[is_stop & (form > 0) & may_intervene[form]]
    return distances


def without_negating_prefixes(corpus: Corpus, terms: Ints) -> Ints:
    """For each of these terms, the one among them that it negates by a prefix, or itself: "happy" for "unhappy"."""
    prefixes = _PREFIXES.get(corpus.lexicon.languages.main, "").split()
    numbers = {corpus.terms[term]: term for term in set(terms.tolist())}
    stems = np.arange(len(corpus.terms))
    for word, term in numbers.items():
        for rest in (word.removeprefix(prefix) for prefix in prefixes if word.startswith(prefix)):
            if len(rest) >= _SHORTEST_STEM:
                stems[term] = numbers.get(rest, stems[term])
    return stems[terms]
