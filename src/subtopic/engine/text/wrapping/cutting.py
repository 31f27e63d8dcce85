"""Passages: the lines, sentences and labels of a field, which are set aside or kept whole."""

import re
from collections.abc import Container, Iterator
from itertools import pairwise

from subtopic.base.prose import count_words

# A full stop after an initial or a title, as in "Dr. Smith", ends nothing.
_END = re.compile(
    r"""[.!?:\]\n。！？：|·•–—-]
        (?: (?<=[\n。！？：]) | (?<=[!?:\]])[ ] | (?<=[ ][|·•–—-])[ ]
          | (?<=\.) (?<!\b\w\.) (?<!\b[A-Z][a-z]\.) (?<!Mrs\.) [ ] )""",
    re.VERBOSE,
)
_OPENING_CLAUSE = re.compile(
    r"(?:[^\s,，!！?:]{1,25} ){0,5}[^\s,，!！?:]{1,25} ?(?:, [A-Z]\w+,\n|[,，!！]\s?|(?<!\.)\n)"
)
_OPENING_WORDS = re.compile(r"\w+ (?:[a-z]+ )?(?=[A-Z])")
_WORD = re.compile(r"\w+")
_NUMBER = re.compile(r"\d+")
_LONGEST_TAIL = 400  # Characters.
_LONGEST_PARTICLE = 3  # Letters, as in "van" or "of".
_LONGEST_NAME = 6  # Words.
SENTENCE_WORDS = 4  # With fewer, a passage may well be a name, a product or an error code.


def key_of(passage: str) -> str:
    """What a passage's occurrences share: its words. Numbers may vary in a whole sentence, and after a #."""
    words = _WORD.findall(passage.lower())
    key = " ".join(words)
    return _NUMBER.sub("0", key) if len(words) >= SENTENCE_WORDS or "#" in passage else key


def template_of(sentence: str) -> str:
    """What is left without the numbers, and without the names if it isn't all names."""
    words = [word for word in _WORD.findall(sentence) if word.isalpha() or not _NUMBER.search(word)]
    ordinary = words[:1] + [word for word in words[1:] if not word[0].isupper()]
    return " ".join(ordinary if len(ordinary) > len(words) / 2 else words).lower()


def cut(field: str, known: Container[str] = ()) -> list[str]:
    """The passages, which joined are the field. One that is known is found even if the line break before it is lost."""
    edges = [0, *(end.end() for end in _END.finditer(field)), len(field)]
    passages = [field[start:end] for start, end in pairwise(edges) if start < end]
    return [part for passage in passages for part in _parted(passage, known)] if known else passages


def _parted(passage: str, known: Container[str]) -> list[str]:
    if key_of(passage) not in known:
        for tail in tails(passage):
            if key_of(tail) in known:
                return [passage[: -len(tail)], tail]
    return [passage]


def tails(passage: str) -> Iterator[str]:
    """The endings that may have been a sentence or a label on a line of their own, the longest first."""
    words = passage[-_LONGEST_TAIL:].rstrip().split(" ")
    shortest, ending = 1 if is_label(passage) else 2, passage[len(passage.rstrip()) :]
    for start in range(1, len(words) - shortest + 1):
        if words[start].istitle():
            yield " ".join(words[start:]) + ending


def is_label(passage: str) -> bool:
    """Such as "Order number:", "METHODS:" or "### Steps to reproduce"."""
    return passage.rstrip().endswith((":", "：")) or passage.startswith("#")


def is_name(passage: str) -> bool:
    """Whether it could be a name, a job or an address: a few words, and hardly any in lower case."""
    words = passage.split()
    lower_case = [word for word in words if word.islower() and word.rstrip(".,!?").isalpha()]
    are_particles = 2 * len(lower_case) < len(words) and all(len(word) <= _LONGEST_PARTICLE for word in lower_case)
    return are_particles and _length(passage) <= _LONGEST_NAME


def is_short_name(passage: str) -> bool:
    """Whether it could be a person's name, rather than a heading With All Its Words Capitalised."""
    return is_name(passage) and _length(passage) < SENTENCE_WORDS


def _length(passage: str) -> int:
    """In words, also in a script that has no spaces, where a whole sentence would otherwise pass for a name."""
    return len(passage.split()) if passage.isascii() else max(len(passage.split()), count_words(passage))


def possible_greetings(field: str) -> list[str]:
    """The first few words up to a comma or the line's end; and up to the next capital, in case that end was lost."""
    openings = _OPENING_CLAUSE.match(field), _OPENING_WORDS.match(field)
    return [opening[0] for opening in openings if opening and opening.end() < len(field)]


def after_greeting(field: str) -> int:
    """Where the message starts at the latest."""
    return len(next(iter(possible_greetings(field)), ""))


def greeting_key(greeting: str) -> str:
    """The same for "Dear Ann," and "Dear Mr Smith,"."""
    words = _WORD.findall(greeting)
    for _ in range(SENTENCE_WORDS - 1):
        if len(words) > 1 and words[-1][0].isupper():
            words.pop()
    return " ".join(words).lower()
