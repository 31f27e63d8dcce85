"""A query as text: words, and phrases in double quotes. Nothing else in it has a meaning."""

import re

from subtopic.base.errors import SubtopicError
from subtopic.writers.terminal import one_line

_PART = re.compile(r'["“”„]([^"“”„]*)["“”]|([^\s"“”„]+)')
# Signs that are operators to some public service. Those within `C++`, `AT&T` and `1,000` are part of the word.
_SIGNS = re.compile(r"[()\[\]{}<>:^~*?!|\\=;$]|(?<!\w)[&/,]|[&/,](?!\w)|(?<!\d),")
_OPERATORS = frozenset({"AND", "OR", "NOT", "ANDNOT"})
_SYNTAX = re.compile(r"(?<!\S)(?:AND|OR|NOT|ANDNOT)(?!\S)|(?<=[\w\"])\[[A-Za-z /]+\]|(?<=\w)\*")


def parts(query: str) -> list[str]:
    """The words and phrases. A phrase is a part with a space in it."""
    found = [(phrase or word).strip() for phrase, word in _PART.findall(one_line(query))]
    if worded := [part for part in found if any(map(str.isalnum, part))]:
        return worded
    raise SubtopicError("the query has no words")


def plain_parts(query: str) -> list[str]:
    """The parts for a service that has no way to escape its operators, and ignores punctuation anyway."""
    plain: list[str] = []
    for part in parts(query):
        words = [word.lstrip("-+#") for word in _SIGNS.sub(" ", part).split() if any(map(str.isalnum, word))]
        plain += [" ".join(words)] if " " in part else words
    return list(map(no_operator, plain))


def no_operator(part: str) -> str:
    """Only in capitals are these words operators."""
    return part.lower() if part in _OPERATORS else part


def joined(parts: list[str]) -> str:
    return " ".join(f'"{part}"' if " " in part else part for part in parts)


def operator_warnings(query: str, advice: str) -> tuple[str, ...]:
    """A warning, if the query's writer probably meant something in it as an operator."""
    found = _SYNTAX.search(query)
    return (f"{found[0]} is no operator here; {advice}",) if found else ()
