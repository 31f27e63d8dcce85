"""From records to the texts that are clustered: their messages, without the wrapping."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from subtopic.base.layout import Layout
from subtopic.base.options import Algorithm
from subtopic.base.records import Record
from subtopic.base.set_aside import SetAside
from subtopic.engine.text.distinct import BLANK, Distinct, distinct_of, distinct_texts
from subtopic.engine.text.wrapping.learning import learn_wrapping
from subtopic.engine.text.wrapping.non_answers import is_non_answer
from subtopic.engine.text.wrapping.unwrapping import Wrapping

_SAMPLE_TEXTS, _SAMPLE_CHARACTERS = 1000, 250_000  # The wrapping is learnt from so much.


def read_messages(records: Sequence[Record], layout: Layout, options: Algorithm, query: str) -> Distinct:
    """The messages of a new collection, whose wrapping is yet to be learnt."""
    whole = distinct_texts(records, layout)
    return whole if options.keep_wrapping else _unwrapped(whole, _wrapping_of(whole, query))


def read_messages_like(earlier: Distinct, records: Sequence[Record], layout: Layout) -> Distinct:
    """The messages of more documents. Each is read as the earlier ones were, whatever comes with it."""
    whole = distinct_texts(records, layout)
    return whole if earlier.wrapping is None else _unwrapped(whole, earlier.wrapping)


def _wrapping_of(whole: Distinct, query: str) -> Wrapping:
    sample = whole.sample(_SAMPLE_TEXTS, _SAMPLE_CHARACTERS)
    if sample is None:
        return learn_wrapping(whole.texts, whole.copies.tolist(), query)
    return learn_wrapping([whole.texts[text] for text in sample.tolist()], whole.copies[sample].tolist(), query)


def _unwrapped(whole: Distinct, wrapping: Wrapping) -> Distinct:
    """Some of the messages may now be copies, or blank."""
    messages, documents = list(whole.texts), Counter[str]()
    declines = np.zeros(len(messages) + 1, dtype=bool)  # The last is for BLANK.
    is_changed = declines.copy()
    for number, text in enumerate(whole.texts):
        message, removed = wrapping.unwrap(text)
        if wrapping.non_answers and any(map(is_non_answer, message)):
            answered = tuple("" if is_non_answer(field) else field for field in message)
            declines[number] = not any(answered)
            message, removed = answered, removed if declines[number] else {*removed, "fields without an answer"}
        if removed or declines[number]:
            messages[number], is_changed[number] = message, True
            documents.update(dict.fromkeys(removed, int(whole.copies[number])))
    if not is_changed.any():
        return Distinct(whole.texts, whole.text_of, wrapping)
    changed = np.flatnonzero((is_changed & ~declines)[whole.text_of])
    set_aside = SetAside(
        dict(sorted(documents.items(), key=lambda item: (-item[1], item[0]))),
        tuple(np.flatnonzero(declines[whole.text_of]).tolist()),
        dict(zip(changed.tolist(), map(messages.__getitem__, whole.text_of[changed].tolist()), strict=True)),
    )
    merged = distinct_of(messages)
    return Distinct(merged.texts, np.append(merged.text_of, BLANK)[whole.text_of], wrapping, set_aside)
