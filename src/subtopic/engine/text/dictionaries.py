"""The caller's lists of stop words and banned labels: exact entries, globs and regular expressions."""

import unicodedata
from functools import lru_cache
from typing import Any

from subtopic.base.errors import SubtopicError
from subtopic.engine.text.languages import lower


class Patterns:
    """Exact entries and globs match the whole text in any case. A regular expression is searched for, as written."""

    def __init__(self, entries: tuple[str, ...]) -> None:
        entries = tuple(unicodedata.normalize("NFC", entry) for entry in entries)
        self.exact = {lower(" ".join(entry.split())) for entry in entries if not entry.startswith(("re:", "glob:"))}
        expressions = [entry[3:] for entry in entries if entry.startswith("re:")]
        expressions += [_glob_expression(entry[5:]) for entry in entries if entry.startswith("glob:")]
        self._expressions = [_compiled(expression) for expression in expressions]

    def __bool__(self) -> bool:
        return bool(self.exact or self._expressions)

    def match(self, text: str) -> bool:
        return lower(text) in self.exact or any(expression.search(text) for expression in self._expressions)


@lru_cache(maxsize=16)
def patterns(entries: tuple[str, ...]) -> Patterns:
    return Patterns(entries)


def _glob_expression(glob: str) -> str:
    wildcards = {"*": ".*", "?": "."}
    return "(?i)^" + "".join(wildcards.get(c) or f"\\x{{{ord(c):x}}}" for c in glob.strip()) + "$"


def _compiled(expression: str) -> Any:
    # RE2 takes time in proportion to the text, whatever the caller's expression.
    import re2

    options = re2.Options()
    options.log_errors = False
    options.max_mem = 1 << 20
    try:
        return re2.compile(expression, options)
    except re2.error as error:
        reason = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else error.args[0]
        raise SubtopicError(f"the regular expression {expression!r:.80} is not valid RE2: {reason!r:.80}") from None
