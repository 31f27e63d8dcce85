"""Markdown, wiki markup and @handles. Each pattern is narrow enough to leave a question about code alone."""

import re
from collections.abc import Sequence

# Each is replaced by its group, the part that a reader sees, if it has one.
_MARKUP = re.compile(
    r"""  !\[ [^\[\]\n]* \] \( [^()\n]* \)                                # ![a picture](address)
        | \[ ([^\[\]\n]+) \] \( (?:\w+://|[/\#]) [^()\n]* \)              # [a link](address)
        | \[ ([^\[\]\n|]+) \| \w+:// [^\[\]\n]* \]                        # [a link|address]
        | \[ (?:cid|image): [^\[\]\n]* \] | ![\w-]+\.(?:png|jpe?g|gif) (?:\|[^!\n]{0,60})? !   # a picture in a mail
        | \[~ [\w.:@-]+ \]                                                  # [~a.user]
        | \[\[ \w+ : [^\[\]\n]* \]\]                                      # [[File:a.png|thumb]], [[Category:Cats]]
        | \[\[ (?=\w) (?:[^\[\]\n|]*\|)? ([^\[\]\n|]+) \]\]               # [[a page|a link]]
        | \{\{ [^\W\d][\w -]* (?: \|[^{}]* | (?<=needed) | (?<=stub) ) \}\}  # {{cite web|...}}
        | \{ (?:code|noformat|quote|color|panel) (?::[^{}\n]*)? \} | ^h[1-6]\.[ ] | ```\w*
        | (?<!\S) \*\* ([^*\n]+) \*\* | '{2,5} (\w[^'\n]*) '{2,5} | (?<!\S) _ ([^\W_][^_\n]*) _ (?!\w)   # emphasis
    """,
    re.VERBOSE | re.MULTILINE,
)
_MARKUP_SIGNS = ("[", "{", "**", "''", "_", "```", "!", "h1.", "h2.", "h3.")
_HANDLE = re.compile(r"(?:\bRT )?(?<![\w.])@\w+(?:[.@-]\w+)*:? ?")
# Unlike an annotation in a question about code, a handle opens or closes a text, or has a digit or an underscore.
_CLEAR_HANDLE = re.compile(r"^(?:RT |\.)?@\w|(?<![\w.])@(?:\w+$|[^\W\d_]*[\d_])")
_LEAST_SHARE_WITH_HANDLES = 0.1


def without_markup(field: str) -> str:
    return _MARKUP.sub(_visible, field) if any(map(field.__contains__, _MARKUP_SIGNS)) else field


def _visible(markup: re.Match[str]) -> str:
    return markup[markup.lastindex] if markup.lastindex else "\n"


def have_handles(texts: Sequence[Sequence[str]]) -> bool:
    """Whether, in these texts, a word after an @ is somebody's name."""
    holders = [field for text in texts for field in text if "@" in field and _HANDLE.search(field)]
    clear = sum(map(bool, map(_CLEAR_HANDLE.search, holders)))
    return clear > _LEAST_SHARE_WITH_HANDLES * len(texts) or len(holders) > len(texts) / 2


def without_handles(field: str) -> str:
    return _HANDLE.sub("", field)
