"""From records to the texts that are clustered: their messages, without the wrapping, whole or cut into passages."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from subtopic.base.layout import Layout
from subtopic.base.options import Algorithm
from subtopic.base.records import Record
from subtopic.base.set_aside import SetAside
from subtopic.engine.maths.arrays import offsets, ranges
from subtopic.engine.text.clauses import Cutter
from subtopic.engine.text.detection import detect
from subtopic.engine.text.distinct import BLANK, Distinct, Passages, distinct_of, distinct_texts, joined_text
from subtopic.engine.text.languages import Language
from subtopic.engine.text.tokens import tokenise
from subtopic.engine.text.wrapping.learning import learn_wrapping
from subtopic.engine.text.wrapping.non_answers import is_non_answer
from subtopic.engine.text.wrapping.unwrapping import Wrapping

_SAMPLE_TEXTS, _SAMPLE_CHARACTERS = 1000, 250_000  # So much shows the wrapping and the languages.
_SAMPLE_RESULTS = 150  # Of a search, which somebody waits for.


def read_messages(
    records: Sequence[Record], layout: Layout, options: Algorithm, query: str, language: Language | None = None
) -> Distinct:
    """The messages of a new collection, whose wrapping is yet to be learnt."""
    whole = distinct_texts(records, layout)
    messages = _unwrapped(whole, None if options.keep_wrapping else _wrapping_of(whole, query))
    return _in_passages(messages, _languages_of(messages, language)) if options.passages else messages


def read_messages_like(earlier: Distinct, records: Sequence[Record], layout: Layout) -> Distinct:
    """The messages of more documents. Each is read as the earlier ones were, whatever comes with it."""
    whole = distinct_texts(records, layout)
    messages = _unwrapped(whole, earlier.wrapping)
    return _in_passages(messages, earlier.passages.languages) if earlier.passages else messages


def _wrapping_of(whole: Distinct, query: str) -> Wrapping | None:
    sample = _sample(whole, _SAMPLE_RESULTS if query else _SAMPLE_TEXTS)
    return learn_wrapping([whole.texts[text] for text in sample], whole.copies[sample].tolist(), query)


def _languages_of(messages: Distinct, given: Language | None) -> list[str]:
    return detect(tokenise([joined_text(messages.texts[text]) for text in _sample(messages)], 1), given).present


def _sample(distinct: Distinct, most: int = _SAMPLE_TEXTS) -> list[int]:
    sample = distinct.sample(most, _SAMPLE_CHARACTERS)
    return list(range(len(distinct.texts)) if sample is None else sample.tolist())


def _unwrapped(whole: Distinct, wrapping: Wrapping | None) -> Distinct:
    """Some of the messages may now be copies, or blank."""
    if wrapping is None:
        return whole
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


def _in_passages(messages: Distinct, languages: Sequence[str]) -> Distinct:
    cutter = Cutter(languages)
    # All passages stand in the last field, so that one is the same text whichever field it comes from.
    blanks = ("",) * (len(messages.texts[0]) - 1) if messages.texts else ()
    longest_first = [
        sorted(dict.fromkeys(passage for field in text for passage in cutter.passages(field)), key=len, reverse=True)
        for text in messages.texts
    ]
    cut = distinct_of([(*blanks, passage) for passages in longest_first for passage in passages])
    counts = np.array(list(map(len, longest_first)), np.intp)
    starts = offsets(counts)[:-1]
    documents, wholes = messages.holdings
    texts = cut.text_of[ranges(starts[wholes], counts[wholes])]
    passages = Passages(documents.repeat(counts[wholes]), texts, languages, Distinct(messages.texts, messages.text_of))
    text_of = np.append(cut.text_of[starts], BLANK)[messages.text_of]
    return replace(messages, texts=cut.texts, text_of=text_of, passages=passages)
