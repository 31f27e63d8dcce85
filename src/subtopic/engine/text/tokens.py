"""Cutting cleaned texts into tokens.

Texts are split at spaces first, which is quick; only each distinct chunk is then looked at closely.
A token's *form* is its spelling. A form that touches the next token (`open-source`, `l'eau`, Chinese) ends in GLUE,
so that a phrase can be spelled again exactly. Punctuation becomes BREAK, which no phrase crosses.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence

BREAK = ""
GLUE = "\x01"
JOINER = "\x02"  # Marks a chunk that is to be one token, and stands for its spaces.
LONGEST_WORD = 60
_ADDRESS_STARTS = ("http://", "https://", "www.")
_OPENING, _CLOSING = '("[', ',:;)!?"]'

_MARKS = "".join(chr(code) for code in range(0x300, 0x1E00) if unicodedata.category(chr(code))[0] == "M")
_LETTER = rf"[\w{_MARKS}\u200c\u200d]"
_UNSPACED = re.compile("([\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3041-\u30fa\u30fc-\u30ff"
                       "\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003134f]+)")  # fmt: skip
_TOKEN = re.compile(
    rf"""(?:https?://|ftp://|www\.|[\w.+-]{{1,64}}+@(?=\w))[!-~]++     # an address, which is no word
      | (  (?:[A-Za-z]\.){{2,}}+(?!\w)                                 # U.S.
         | (?:St|Dr|Mt|Ft|Mr|Mrs|Ms|Prof|vs)\.(?!\S)
         | ^[FGHJL-QS-WYZ]\.$                                          # an initial, unlike "vitamin D." or "C."
         | \w{{1,40}}+<\w{{1,40}}+>                                    # List<string>
         | (?:(?<![\w.])\.(?=NET|Net|[a-z]))?                          # .NET
           {_LETTER}++
           (?: (?: [-‐‑'’] | :: | \.(?=Net\b|(?![A-Z][a-z])[A-Za-z0-9])  # COVID-19, std::map, Node.js
                 | (?<=\d)[,:/](?=\d) | (?<=[A-Z])[&/](?=[A-Z](?![a-z]))  # 1,000, R&D, TCP/IP
               ) {_LETTER}++ )*+
           (?: \+\+\d*+ | (?<=\b[A-Za-z])\#(?![a-z]) | (?<=[A-Z\d])\+(?!\w) )?  # C++, C#, CD4+
        )
      | .""",
    re.VERBOSE,
)
_INITIAL = re.compile(r"\. (?<=(?<!\S)[A-Z]\. )(?=[a-z])")
_HYPHEN = re.compile("(?<=[-‐‑])")
_BOUND_PREFIXES = frozenset("non anti pre post pro semi multi sub inter intra mid neo vice sci".split())
# Both parts of a name such as L'Oréal have capitals, and it stays whole.
_ELISION = re.compile(
    r"(?:[cdjlmnst]|[qQ]u|(?:jusq|lorsq|puisq)u|[uU]n|[aA]ll|[dDnNsS](?:[aeu]ll)|[CDJLMNST](?=.[^A-ZÀ-Ý]))['’]"
)


def with_marked_initials(text: str) -> str:
    """Before a word in lower case, as in "E. coli", any capital with a full stop is an initial."""
    return _INITIAL.sub(f".{JOINER} ", text)


def chunk_forms(chunks: Iterable[str]) -> list[Sequence[str]]:
    """The forms of each chunk. Most chunks are one plain word, and need no closer look."""
    return [
        (chunk,) if chunk.isascii() and chunk.isalnum() and len(chunk) <= LONGEST_WORD else _closer_look(chunk)
        for chunk in chunks
    ]


def forms_in(text: str) -> list[str]:
    """The forms of one short text, without its breaks."""
    return [form for forms in chunk_forms(with_marked_initials(text).split()) for form in forms if form]


def word_of(form: str) -> str:
    """The form as it stands alone."""
    return (form[:-1].rstrip("-‐‑'’") if form[-1:] == GLUE else form).replace(JOINER, " ").strip()


def spelled(forms: Sequence[str]) -> str:
    """Consecutive forms as the text has them."""
    if (plain := " ".join(forms)).isprintable():  # Nothing is glued or joined.
        return plain
    return "".join(form[:-1] if form[-1] == GLUE else word_of(form) + " " for form in forms[:-1]) + word_of(forms[-1])


def _closer_look(chunk: str) -> Sequence[str]:
    if chunk.isascii():
        # A word in punctuation. A full stop after a short word may be an abbreviation's.
        opened = chunk.lstrip(_OPENING)
        word = opened.rstrip(_CLOSING)
        if len(word) > 5 or (len(word) > 3 and word.islower()):
            word = word.rstrip(".")
        if word.isalnum() and len(word) <= LONGEST_WORD:
            return (word, BREAK) if opened == chunk else (BREAK, word) if word == opened else (BREAK, word, BREAK)
        if chunk.startswith(_ADDRESS_STARTS):
            return (BREAK,)
    if JOINER in chunk or chunk == "&":
        return (chunk,)
    if not chunk.isascii() and _UNSPACED.search(chunk):
        return _segmented(chunk)
    return (chunk,) if chunk.isalnum() and len(chunk) <= LONGEST_WORD else _spaced_forms(chunk)


def _spaced_forms(chunk: str) -> list[str]:
    forms: list[str] = []
    for word in _TOKEN.findall(chunk):
        if forms and forms[-1] and word:  # Such as `C++x`: two words that a space doesn't part.
            forms[-1] += GLUE
        if word.isalnum() and len(word) <= LONGEST_WORD:
            forms.append(word)
        elif any(map(str.isalnum, word)) and len(word) <= LONGEST_WORD:
            forms += _parts(word)
        elif not forms or forms[-1]:
            forms.append(BREAK)
    return forms


def _parts(word: str) -> list[str]:
    if ("'" in word or "’" in word) and (elision := _ELISION.match(word)):
        return [elision[0] + GLUE, *_parts(word[elision.end() :])]
    if word.isascii() and "-" not in word:
        return [word]
    parts = _HYPHEN.split(word)
    # `open-source` must meet `open source`, but the halves of `X-ray`, `COVID-19` and `non-profit` mislead alone.
    letters = [part.rstrip("-‐‑") for part in parts]
    if all(len(part) > 2 and not part[0].isdigit() for part in letters) and letters[0].lower() not in _BOUND_PREFIXES:
        return [part + GLUE for part in parts[:-1]] + parts[-1:]
    return [word]


def _segmented(chunk: str) -> tuple[str, ...]:
    """Scripts written without spaces. Only they go to ICU, which would cut `C++` apart."""
    from icu4py.breakers import WordBreaker

    forms: list[str] = []
    for index, run in enumerate(_UNSPACED.split(chunk)):
        forms += WordBreaker(run, "und") if index % 2 else _spaced_forms(run)
    for index, form in enumerate(forms[:-1]):
        if form and forms[index + 1] and form[-1] != GLUE:
            forms[index] += GLUE
    # In these scripts a space parts clauses, not words.
    return (BREAK, *forms, BREAK)
