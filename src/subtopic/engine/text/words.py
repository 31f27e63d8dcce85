"""From fields of text to tokens, and the term that each one is."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from subtopic.engine.maths.arrays import Ints, gaps
from subtopic.engine.text.detection import Languages, detect
from subtopic.engine.text.languages import Language
from subtopic.engine.text.lexicon import Lexicon
from subtopic.engine.text.numbering import numbered
from subtopic.engine.text.vocabulary import KIND_BITS, VOCABULARIES, Tokens


class Words(NamedTuple):
    tokens: Tokens
    lexicon: Lexicon
    terms: list[str]  # Distinct keys; the first is the break's.
    form_term: Ints
    form_kind: Ints


def read_words(fields: list[str], lexicon_for: Callable[[Tokens], Lexicon]) -> Words:
    with VOCABULARIES.lend() as vocabulary:
        tokens = vocabulary.tokenise(fields)
        lexicon = lexicon_for(tokens)
        readings = np.empty(len(tokens.forms), np.int64)
        for language, forms in lexicon.languages.divide(tokens.forms, tokens.traits):
            readings[forms] = vocabulary.readings(tokens.known.numbers[forms], language)
        terms, _, form_term = vocabulary.keys.renumbered(readings >> KIND_BITS)
    kinds = readings.astype(np.uint8)
    if lexicon.synonyms or lexicon.stop_words:
        keys = lexicon.with_dictionaries(tokens.forms, [terms[term] for term in form_term.tolist()], kinds.data)
        terms, form_term = numbered(keys)
    return Words(tokens, lexicon, terms, form_term, kinds)


def languages_of(tokens: Tokens, field_count: int, given: Language | None = None) -> Languages:
    lengths = gaps(np.concatenate([[0], tokens.field_ends[field_count - 1 :: field_count]]))
    token_text = np.arange(len(lengths)).repeat(lengths)
    return detect(tokens.forms, tokens.traits, tokens.form, token_text, given)
