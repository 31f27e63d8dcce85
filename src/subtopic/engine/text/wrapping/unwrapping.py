"""Taking the wrapping off one text, whatever other texts come with it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from subtopic.engine.text.corpus import Text
from subtopic.engine.text.wrapping.cutting import cut, greeting_key, is_name, is_short_name, key_of, possible_greetings
from subtopic.engine.text.wrapping.datelines import without_dateline
from subtopic.engine.text.wrapping.markup import without_handles, without_markup
from subtopic.engine.text.wrapping.replies import split_reply
from subtopic.engine.text.wrapping.signatures import split_signature

_MOST_QUOTES = 5  # How deep in a thread a message is sought.
# All wrapping that needs no learning has a line break, a sign of markup, an address or a time of day.
_SIGN_OF_WRAPPING = re.compile(r"[\n\[{*_`@:](?:(?<!:)|\d\d)")
_OPENING_PASSAGES = 3  # Whom a letter is to, a courtesy, and whom it is from.
_SEPARATORS = " \n|·•–—"


@dataclass(frozen=True)
class Wrapping:
    """What was learnt of a collection's wrapping."""

    non_answers: bool = False  # Whether "nothing" declines to answer. In a search result it is a title.
    handles: bool = False  # Whether a word after an @ is somebody's name.
    greetings: Sequence[str] = ()  # As keys.
    sign_offs: Sequence[str] = ()  # In lower case.
    passages: Sequence[str] = ()  # As written.
    name_labels: Sequence[str] = ()  # The keys of those passages that a name follows, as one does "Submitted by:".
    datelines: bool = False  # Whether "Berlin - " before a sentence only says where it was written.

    def unwrap(self, text: Text) -> tuple[Text, set[str]]:
        """The text's message, and what was set aside: kinds of wrapping, and passages."""
        removed: set[str] = set()
        if not self._is_learnt and not any(map(_SIGN_OF_WRAPPING.search, text)):
            return text, removed
        return tuple(self._message(field, removed) for field in text), removed

    def _message(self, field: str, removed: set[str]) -> str:
        field = _noting("markup", field, without_markup(field), removed)
        if self.handles:
            field = _noting("@handles", field, without_handles(field), removed)
        if self.datelines:
            field = _noting("datelines", field, without_dateline(field), removed)
        messages = []
        for _ in range(_MOST_QUOTES):
            reply = split_reply(field)
            messages.append(self._body(reply.own, removed))
            # A quotation is the message where it is forwarded, or where the writer adds nothing.
            if not reply.quoted or (messages[-1] and not reply.is_forwarded):
                break
            removed.add("mail headers")
            field = reply.quoted
        if reply.quoted:
            removed.add("quoted replies")
        return "\n".join(filter(None, messages))

    def _body(self, letter: str, removed: set[str]) -> str:
        """What stands between the greeting and the signature."""
        letter, signature = split_signature(letter, self._sign_offs)
        if signature:
            removed.add("signatures")
            letter = _without_introduction(letter, signature)
        greetings = [
            each
            for each in possible_greetings(letter)
            if greeting_key(each) in self._greetings or (signature and _looks_like_greeting(each))
        ]
        if not greetings:
            return "\n".join(self._lines(letter, removed))
        removed.add("greetings")
        lines = self._lines(letter.removeprefix(greetings[0]), removed)
        # A letter that has no sign-off may still end in its writer's name.
        while not signature and len(lines) > 1 and _is_person(lines[-1]) and not lines[-2].endswith(":"):
            removed.add("signatures")
            lines.pop()
        return "\n".join(lines)

    def _lines(self, body: str, removed: set[str]) -> list[str]:
        """The lines that are left without the learnt passages."""
        kept, previous = [], ""
        for passage in cut(body, self._passages) if self.passages else [body]:
            key = key_of(passage) if self.passages else ""
            is_named = previous in self.name_labels and is_short_name(passage)
            if key in self._passages:
                removed.add(self._passages[key])
            kept.append("\n" if key in self._passages or is_named else passage)
            previous = key
        lines = (line.strip(_SEPARATORS).removesuffix(" -") for line in "".join(kept).split("\n"))
        if "\n" in kept:  # Punctuation may be all that is left around a passage.
            return [line for line in lines if key_of(line)]
        return list(filter(None, lines))

    @cached_property
    def _is_learnt(self) -> bool:
        return any((self.handles, self.datelines, self.greetings, self.sign_offs, self.passages))

    @cached_property
    def _passages(self) -> dict[str, str]:
        return {key_of(passage): f'"{passage}"' for passage in self.passages}

    @cached_property
    def _greetings(self) -> frozenset[str]:
        return frozenset(self.greetings)

    @cached_property
    def _sign_offs(self) -> frozenset[str]:
        return frozenset(self.sign_offs)


def _without_introduction(letter: str, signature: str) -> str:
    """Without an opening sentence that says little but the name under the sign-off, as Japanese letters have."""
    lines = list(filter(None, map(key_of, signature.split("\n"))))[1:]
    name, passages = lines[0].split() if lines else [], cut(letter)
    said = [place for place, passage in enumerate(passages) if key_of(passage)]
    for place in said[:-1][:_OPENING_PASSAGES]:
        key = key_of(passages[place]).replace(" ", "")
        if all(word in key for word in name) and len(key) < 2 * len("".join(name)):
            return "".join([*passages[:place], "\n", *passages[place + 1 :]])
    return letter


def _looks_like_greeting(opening: str) -> bool:
    return opening.endswith(",\n") and (is_name(opening) or opening.count(" ") <= 1)


def _is_person(line: str) -> bool:
    return is_name(line) and not line.isupper() and line.lower() != line and not any(map(str.isdigit, line))


def _noting(kind: str, before: str, after: str, removed: set[str]) -> str:
    if after != before:
        removed.add(kind)
    return after
