"""Texts that are copies but for a serial number, such as 500 tickets that say "INC1023 Reset password"."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from subtopic.engine.maths.arrays import Bools, Ints, gaps, offsets, ranges
from subtopic.engine.text.corpus import Corpus

_FEWEST_ALIKE = 10  # Fewer can't drown a topic, and their numbers may well be error codes or models.


def without_serial_copies(corpus: Corpus) -> tuple[Corpus, Ints] | None:
    """The corpus with one text for each such series, and each old text's place in it; None if there is no series."""
    is_serial = _serial_tokens(corpus)
    series = _alike_but_for(corpus, is_serial)
    if not series:
        return None
    stand_in, in_series = np.arange(len(corpus)), np.zeros(len(corpus), dtype=bool)
    for texts in series:
        stand_in[texts], in_series[texts] = texts[0], True
    kept, place = np.unique(stand_in, return_inverse=True)
    token_form = np.where(is_serial & in_series[corpus.token_text], 0, corpus.token_form)
    old_starts, lengths = corpus.text_starts[kept], gaps(corpus.text_starts)[kept]
    new_starts = offsets(lengths)[:-1]
    fewer = replace(
        corpus,
        texts=[corpus.texts[text] for text in kept.tolist()],
        copies=np.bincount(place, corpus.copies).astype(np.intp),
        token_form=token_form[ranges(old_starts, lengths)],
        field_ends=corpus.field_ends[kept] + (new_starts - old_starts)[:, None],
    )
    return fewer, place


def _serial_tokens(corpus: Corpus) -> Bools:
    """The tokens with a digit that only one document holds. A number that two share may be what they are about."""
    tokens = np.flatnonzero(corpus.term_digits[corpus.token_term])
    term, text = corpus.token_term[tokens], corpus.token_text[tokens]
    one_holder = np.zeros(len(corpus.terms), np.intp)
    one_holder[term] = text  # Any one of each term's texts. The term is shared if another text has it too.
    shared = np.zeros(len(corpus.terms), dtype=bool)
    shared[term[(text != one_holder[term]) | (corpus.copies[text] > 1)]] = True
    is_serial: Bools = (corpus.term_digits & ~shared)[corpus.token_term]
    return is_serial


def _alike_but_for(corpus: Corpus, ignored: Bools) -> list[list[int]]:
    """The large enough groups of texts that hold an ignored token, and otherwise the same terms."""
    terms, starts = np.where(ignored, 0, corpus.token_term), corpus.text_starts
    texts = np.bincount(corpus.token_text[ignored]).nonzero()[0]
    # Texts with the same terms have the same highest one, which rules out nearly all others at once.
    highest = np.maximum.reduceat(terms, starts[:-1])[texts]
    alike = defaultdict[frozenset[int], list[int]](list)
    for text in texts[np.bincount(highest)[highest] >= _FEWEST_ALIKE].tolist():
        alike[frozenset(terms[starts[text] : starts[text + 1]].tolist())].append(text)
    return [texts for texts in alike.values() if len(texts) >= _FEWEST_ALIKE]
