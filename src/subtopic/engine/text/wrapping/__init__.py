"""Telling a message from its wrapping: all that surrounds it and says nothing about its topic.

Some wrapping has a known shape (`markup`, `replies`). The rest shows itself by recurring across texts that are
otherwise unlike, so it is learnt from the collection (`learning`) and kept as plain data (`Wrapping`).
"""

from collections import Counter

import numpy as np

from subtopic.base.set_aside import SetAside
from subtopic.engine.text.distinct import BLANK, Distinct, distinct_of
from subtopic.engine.text.wrapping.learning import learn_wrapping
from subtopic.engine.text.wrapping.non_answers import is_non_answer
from subtopic.engine.text.wrapping.unwrapping import Wrapping

__all__ = ["Wrapping", "find_wrapping", "unwrapped"]

_SAMPLE_TEXTS, _SAMPLE_CHARACTERS = 1000, 250_000


def find_wrapping(distinct: Distinct, query: str = "") -> Wrapping:
    """The wrapping of these texts, learnt from a sample if they are many."""
    sample = distinct.sample(_SAMPLE_TEXTS, _SAMPLE_CHARACTERS)
    chosen = range(len(distinct.texts)) if sample is None else sample.tolist()
    return learn_wrapping([distinct.texts[text] for text in chosen], distinct.copies[chosen].tolist(), query)


def unwrapped(distinct: Distinct, wrapping: Wrapping) -> tuple[Distinct, SetAside]:
    """The texts' messages, of which some may now be copies or blank; and what was set aside."""
    messages, documents = [], Counter[str]()
    declines = np.zeros(len(distinct.texts) + 1, dtype=bool)  # The last is for BLANK.
    for number, (text, copies) in enumerate(zip(distinct.texts, distinct.copies.tolist(), strict=True)):
        message, removed = wrapping.unwrap(text)
        if any(map(is_non_answer, message)):
            message = tuple("" if is_non_answer(field) else field for field in message)
            declines[number] = not any(message)
        messages.append(message)
        for name in removed:
            documents[name] += copies
    if messages == distinct.texts:
        return distinct, SetAside()
    merged = distinct_of(messages)
    commonest_first = dict(sorted(documents.items(), key=lambda item: (-item[1], item[0])))
    set_aside = SetAside(commonest_first, tuple(np.flatnonzero(declines[distinct.text_of]).tolist()))
    return Distinct(merged.texts, np.append(merged.text_of, BLANK)[distinct.text_of]), set_aside
