"""Signatures. Each may occur only once, but the sign-off before it recurs, and always leads to a name."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from subtopic.engine.text.wrapping.cutting import SENTENCE_WORDS, after_greeting, cut, is_name, key_of

_LEAST_SIGNED_SHARE = 0.2  # Below this the texts aren't letters, and "Directed by" is no sign-off.
# A word and the space after it. What stands before or inside a name, such as "Dr.", "i. A." or "van", is passed over.
_WORD = re.compile(r"(?:(?:\w|[A-Z][a-z]|Mrs|Prof)\. |(?:de|van|von|der|da|di) (?=[A-Z]))*(\S+)(\s?)")
_SENTENCE_END = tuple(".!?。！？")
_CONTACT = re.compile(r"\w@\w|(?:\+|\b0|\()\d[\d ()./-]{7,20}\d|\b\d{3}[ .-]\d{3}[ .-]\d{4}\b")
_POSTSCRIPT = re.compile(r"\bP\.? ?S\b[.:]*(.*)")


class _SignOff(NamedTuple):
    """A few words that may close a message."""

    start: int
    phrase: str  # In lower case, with its punctuation and the space or line break after it.
    name: str  # The first word of the name that follows.
    is_apart: bool  # It opens a sentence or a line, or ends in a comma or dashes.


def learn_sign_offs(fields: Sequence[str], texts: int, fewest: int) -> frozenset[str]:
    """The phrases that mostly lead to a name, to varied names, and come after the message rather than before it."""
    passage_counts = Counter(key_of(passage) for field in fields for passage in cut(field))

    def own_prose(part: str) -> int:
        """How many letters it has in passages that don't recur, leaving out names, numbers and addresses."""
        own = (passage for passage in cut(part) if passage_counts[key_of(passage)] < fewest and not is_name(passage))
        return sum(len(word) for passage in own for word in passage.split() if word.isalpha() and not word[0].isupper())

    signed = defaultdict[str, dict[int, _SignOff]](dict)
    for number, field in enumerate(fields):
        for found in _possible_sign_offs(field):
            if found.is_apart:
                signed[found.phrase].setdefault(number, found)
    everything = "".join(f" {field} " for field in fields).lower().replace("\n", "\n ")
    sign_offs = set()
    for phrase, places in signed.items():
        names = Counter(found.name for found in places.values())
        if len(places) < max(fewest, 2 * max(names.values())) or len(places) < everything.count(" " + phrase) / 2:
            continue
        parts = [(fields[number][: found.start], fields[number][found.start :]) for number, found in places.items()]
        if sum(own_prose(before) >= own_prose(after) for before, after in parts) >= len(places) / 2:
            sign_offs.add(phrase)
    letters = {number for phrase in sign_offs for number in signed[phrase]}
    return frozenset(sign_offs if len(letters) >= _LEAST_SIGNED_SHARE * texts else ())


def split_signature(field: str, sign_offs: Container[str]) -> tuple[str, str]:
    """The message, with any postscript; and the signature, with all else that follows it."""
    starts = [_by_layout(field)] if "\n" in field else [len(field)]
    for found in _possible_sign_offs(field) if sign_offs else ():
        if found.phrase in sign_offs and (found.is_apart or " " in found.phrase.strip()):
            starts.append(found.start)
            break
    message, signature = field[: min(starts)], field[min(starts) :]
    postscript = _POSTSCRIPT.search(signature)
    return f"{message}\n{postscript[1]}" if postscript else message, signature


def _possible_sign_offs(field: str) -> Iterator[_SignOff]:
    message_start = after_greeting(field)
    matches = list(_WORD.finditer(field, message_start))
    words, spaces = [match[1] for match in matches], [match[2] for match in matches]
    for first in range(1, len(words)):
        opens = spaces[first - 1] == "\n" or words[first - 1].endswith(_SENTENCE_END)
        if not (words[first][0].isupper() or words[first] == "--" or spaces[first - 1] == "\n"):
            continue
        for last in range(first, min(first + SENTENCE_WORDS + 1, len(words) - 1)):
            if words[last].endswith((":", "?")):
                break
            name = words[last + 1] if _opens_name(words[last + 1 : last + 3], spaces[last : last + 2]) else ""
            if name:
                phrase = " ".join(words[first : last + 1]).lower() + spaces[last]
                yield _SignOff(matches[first].start(), phrase, name, opens or words[last].endswith((",", "--")))
            if spaces[last] == "\n" or not words[last][-1].isalnum():
                break


def _opens_name(words: list[str], spaces: list[str]) -> bool:
    """Whether the first of two words is a name: capitalised, and with no sentence going on in the second."""
    if not words[0][0].isalpha() or words[0].endswith((":", "?")):
        return False
    is_last = len(words) == 1 or spaces[1] == "\n"
    if not words[0][0].isupper():  # In a script without capitals, only a line of its own shows a name.
        return spaces[0] == "\n" and not words[0].islower() and not words[0].endswith(_SENTENCE_END)
    return is_last or not words[1].islower()


def _by_layout(field: str) -> int:
    """Where a signature starts that needs no learning, or else the field's end."""
    start = after_greeting(field)
    lines = field[start:].split("\n")
    for number, line in enumerate(lines[1:], 1):
        previous, below = lines[number - 1], lines[number + 1 : number + 1 + SENTENCE_WORDS]
        start += len(previous) + 1
        if not below or previous.endswith(":") or ":" in line:
            continue
        is_short = len(line.split()) <= SENTENCE_WORDS and not any(map(str.isdigit, line))
        signs_off = is_short and line.endswith(",") and is_name(below[0])
        heads_card = is_short and " " in line and line.istitle() and any(map(_CONTACT.search, below))
        if line == "--" or signs_off or (heads_card and all(map(is_name, below[:1]))):
            return start
    return len(field)
