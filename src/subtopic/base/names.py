"""The names that people give to topics."""

import unicodedata

from subtopic.base.errors import SubtopicError

LONGEST_NAME = 200
PATH_MARK = " > "  # Between a topic's label and its sub-topic's.


def checked_name(name: object, kind: str = "label") -> str:
    """The name without the blanks at its ends."""
    if not isinstance(name, str):
        raise SubtopicError(f"a {kind} must be text, not {name!r:.60}")
    name = name.strip()
    kinds = set(map(unicodedata.category, name[: LONGEST_NAME + 1]))
    if kinds <= {"Cf", "Zs"}:
        raise SubtopicError(f"a {kind} can't be blank")
    if len(name) > LONGEST_NAME or kinds & {"Cc", "Cs", "Zl", "Zp"}:
        raise SubtopicError(f"a {kind} must be one line of up to {LONGEST_NAME} characters, not {name!r:.60}")
    return name


def name_key(name: str) -> str:
    """Two names with the same key differ only in case or spacing, and would be taken for each other."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
