"""Texts that are copies but for a serial number, such as 500 tickets that say "INC1023 Reset password"."""

from dataclasses import replace

import numpy as np

from subtopic.engine.maths.arrays import Ints, gaps, offsets, ranges, run_edges, run_starts
from subtopic.engine.text.corpus import Corpus

_FEWEST_ALIKE = 5
_MOST_USES = 3  # A number that is used more often, such as an error code, may be what the texts are about.
_SCATTER = np.uint64(0x9E3779B97F4A7C15)


def without_serial_copies(corpus: Corpus) -> tuple[Corpus, Ints] | None:
    """The corpus with one text for each such series, and each old text's place in it; None if there is no series."""
    if len(corpus) < _FEWEST_ALIKE:
        return None
    uses = np.bincount(corpus.token_term, corpus.copies[corpus.token_text], len(corpus.terms))
    serial = corpus.term_digits & (uses <= _MOST_USES)
    # Texts with the same other words have the same sum of these, and any others almost surely don't.
    codes = np.arange(len(serial), dtype=np.uint64) * _SCATTER
    codes = (codes ^ codes >> np.uint64(29)) * _SCATTER * ~serial
    sums = np.add.reduceat(codes[corpus.token_term], corpus.text_starts[:-1])
    order = np.argsort(sums, kind="stable")
    edges = run_edges(run_starts(sums[order]))
    sizes = gaps(edges)
    if sizes.max() < _FEWEST_ALIKE:
        return None
    in_series, first = np.empty(len(corpus), bool), np.empty(len(corpus), np.intp)
    in_series[order] = (sizes >= _FEWEST_ALIKE).repeat(sizes)
    first[order] = order[edges[:-1]].repeat(sizes)
    kept, place = np.unique(np.where(in_series, first, np.arange(len(corpus))), return_inverse=True)
    token_form = np.where(serial[corpus.token_term] & in_series[corpus.token_text], 0, corpus.token_form)
    starts, lengths = corpus.text_starts[kept], gaps(corpus.text_starts)[kept]
    fewer = replace(
        corpus,
        texts=[corpus.texts[text] for text in kept.tolist()],
        copies=np.bincount(place, corpus.copies).astype(np.intp),
        token_form=token_form[ranges(starts, lengths)],
        field_ends=corpus.field_ends[kept] + (offsets(lengths)[:-1] - starts)[:, None],
    )
    return fewer, place
