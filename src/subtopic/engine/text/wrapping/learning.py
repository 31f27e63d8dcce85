"""Learning a collection's wrapping, from the outside in: quotations, signatures, greetings, then any other passage."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise

from subtopic.engine.text.corpus import Text
from subtopic.engine.text.word_classes import is_english_content_word
from subtopic.engine.text.wrapping.cutting import (
    SENTENCE_WORDS,
    cut,
    greeting_key,
    is_label,
    is_name,
    key_of,
    possible_greetings,
    tails,
)
from subtopic.engine.text.wrapping.datelines import have_datelines, without_dateline
from subtopic.engine.text.wrapping.markup import have_handles, without_handles, without_markup
from subtopic.engine.text.wrapping.recurring import Recurrence
from subtopic.engine.text.wrapping.replies import split_reply
from subtopic.engine.text.wrapping.signatures import learn_sign_offs, split_signature
from subtopic.engine.text.wrapping.unwrapping import Wrapping

_FEWEST_TEXTS, _LEAST_SHARE = 3, 0.01  # A passage *recurs* if it is in this many texts, and in this share of them.
_OPENING, _LONGEST_QUERY = 16, 1000  # Characters.


def learn_wrapping(texts: Sequence[Text], copies: Sequence[int], query: str = "") -> Wrapping | None:
    """None for search results that show no sign of any, which then needn't be looked at one by one."""
    fewest = max(_FEWEST_TEXTS, round(_LEAST_SHARE * len(texts)))
    handles, datelines = have_handles(texts), have_datelines(texts)
    if not _is_worth_a_look(texts, query):
        return None if query and not (handles or datelines) else Wrapping(not query, handles, datelines=datelines)
    fields = map(without_markup, chain.from_iterable(texts))
    fields = map(without_handles, fields) if handles else fields
    replies = map(split_reply, map(without_dateline, fields) if datelines else fields)
    letters = [(reply.own or reply.quoted).strip() for reply in replies]
    sign_offs = learn_sign_offs(letters, len(texts), fewest)
    unsigned = [split_signature(letter, sign_offs) for letter in letters]
    greetings, bodies = _split_greetings(unsigned, fewest)

    glued = _recurring_tails(bodies, fewest)
    passages = [cut(body, glued) for body in bodies]
    width = len(texts[0])  # So far each field was a letter of its own. Now each text gets its fields' passages.
    fields_passages = [
        [greeting, *held] if greeting else held for greeting, held in zip(greetings, passages, strict=True)
    ]
    by_text = [list(chain(*fields_passages[start : start + width])) for start in range(0, len(passages), width)]
    recurrence = Recurrence(by_text, copies, fewest)
    labels = _form_labels(by_text, recurrence)
    found = labels | recurrence.wrapping(spared=labels | {key_of(query)})
    spellings = _footers([signature for _, signature in unsigned], recurrence, fewest)
    spellings |= {key: recurrence.spellings[key] for key in found.difference(greetings)}
    return Wrapping(
        not query,
        handles,
        tuple(sorted(found.intersection(greetings))),
        tuple(sorted(sign_offs)),
        tuple(sorted(spelling.strip(" |·•–—-") for spelling in spellings.values())),
        tuple(sorted(_name_labels(by_text, labels, recurrence))),
        datelines,
    )


def _is_worth_a_look(texts: Sequence[Text], query: str) -> bool:
    """A quick test that spares clean texts the rest: whether enough clauses begin in the same way as many others."""
    if not query and sum("\n" in text[-1] for text in texts) > len(texts) / 2:  # They may well be letters.
        return True
    # Search results share many a phrase, and are waited for.
    many = max(_FEWEST_TEXTS, len(texts) / 10 if query else math.sqrt(len(texts)) / 2)
    joined = "\n".join(chain.from_iterable(texts))
    for mark in ".,:?!-|#。":
        joined = joined.replace(mark, "\n")
    openings = Counter([clause.lstrip("0123456789")[:_OPENING] for clause in joined.split("\n") if clause])
    # An opening may end inside one of the query's words.
    asked = {word[:end] for word in key_of(query[:_LONGEST_QUERY]).split() for end in range(2, _OPENING + 1)}
    common = [(key_of(opening), count) for opening, count in openings.items() if count >= many]
    return sum(len(key) * count for key, count in common if asked.isdisjoint(key.split())) > 2 * len(texts)


def _split_greetings(letters: Sequence[tuple[str, str]], fewest: int) -> tuple[list[str], list[str]]:
    """Each letter's possible greeting as a key, or ""; and the rest of it.

    That is an opening clause which recurs, and often stands on a line of its own or above a signature.
    """
    openings = [{greeting_key(each): each for each in possible_greetings(letter)[::-1]} for letter, _ in letters]
    uses, in_letters = Counter(chain.from_iterable(openings)), Counter[str]()
    for options, (_, signature) in zip(openings, letters, strict=True):
        in_letters.update(
            key
            for key, each in options.items()
            if each.endswith((",\n", "，\n")) or (signature and not _names_a_subject(key))
        )
    keys, rests = [], []
    for options, (letter, _) in zip(openings, letters, strict=True):
        recurring = [key for key in options if fewest <= uses[key] <= 3 * in_letters[key]]
        keys.append(recurring[-1] if recurring else "")
        rests.append(letter.removeprefix(options.get(keys[-1], "")))
    return keys, rests


def _names_a_subject(opening: str) -> bool:
    """As "solar panel" does. A greeting of several words has one such as "dear", "hi" or "good"."""
    return " " in opening and all(map(is_english_content_word, opening.split()))


def _recurring_tails(bodies: Sequence[str], fewest: int) -> set[str]:
    """The keys of the sentences and labels that recur at the end of other passages, where a line break was lost."""
    passages = [passage for body in bodies for passage in cut(body)]
    whole = Counter(map(key_of, passages))

    def could_be_line(ending: str) -> bool:
        return is_label(ending) or len(ending.split()) >= SENTENCE_WORDS or whole[key_of(ending)] >= fewest

    endings = [[key_of(each) for each in (passage, *filter(could_be_line, tails(passage)))] for passage in passages]
    counts = Counter(chain.from_iterable(endings))
    found = set()
    for keys in endings:
        # The longest ending, unless it only adds a word that happens to come before a much commoner one.
        enough = max(fewest, max(map(counts.__getitem__, keys)) / 2)
        found.add(next((key for key in keys if counts[key] >= enough), ""))
    return found - {""}


def _form_labels(texts: Sequence[Sequence[str]], recurrence: Recurrence) -> set[str]:
    """The labels that mostly come with other labels. They are a form's, even if all who fill it in write alike."""
    labels = [{key_of(each) for each in passages if is_label(each)} & recurrence.holders.keys() for passages in texts]
    in_forms = Counter(key for held in labels if len(held) > 1 for key in held)
    fields = {key for key, count in in_forms.items() if count > len(recurrence.holders[key]) / 2}
    # A few people's own label, as in "Excel: how do I", also stands among the form's.
    usual = max(in_forms.values(), default=0) / 2
    return {key for key in fields if in_forms[key] >= usual or not recurrence.is_in_use(key, in_forms[key])}


def _footers(signatures: Sequence[str], recurrence: Recurrence, fewest: int) -> dict[str, str]:
    """The sentences that recur below signatures. They are wrapping also in the odd text that has no signature."""
    spellings = {}
    counts = Counter[str]()
    for passage in chain.from_iterable(map(cut, signatures)):
        if len(passage.split()) >= SENTENCE_WORDS and not is_name(passage):
            spellings[key_of(passage)] = passage.strip()
            counts[key_of(passage)] += 1
    return {
        key: spellings[key]
        for key, count in counts.items()
        if count >= max(fewest, len(recurrence.holders.get(key, ())))
    }


def _name_labels(texts: Sequence[Sequence[str]], labels: set[str], recurrence: Recurrence) -> set[str]:
    """The labels that mostly lead to a name of two words or three, which few other texts have."""
    named = Counter[str]()
    for passages in texts:
        for label, value in pairwise(passages):
            if key_of(label) in labels and value.istitle() and 1 < len(value.split()) < SENTENCE_WORDS:
                named[key_of(label)] += not recurrence.is_common(key_of(value))
    return {key for key, count in named.items() if count > len(recurrence.holders[key]) / 2}
