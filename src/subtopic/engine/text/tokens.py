"""Cutting cleaned texts into tokens.

Texts are first split at spaces, into *chunks*. Only each distinct chunk is then looked at closely.
A token's *form* is its spelling. A form that touches the next token (`open-source`, `l'eau`, Chinese) ends in GLUE,
so that a phrase can be spelled again exactly. Punctuation becomes BREAK, which no phrase crosses.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from string import ascii_uppercase

import numpy as np

from subtopic.engine.maths.arrays import Bools, Ints, gaps, new_numbers, ranges
from subtopic.engine.text.numbering import numbered, passing

BREAK = ""
GLUE = "\x01"
JOINER = "\x02"  # Marks a chunk that is to be one token, and stands for its spaces.
LONGEST_WORD = 60
_TITLES = ("St", "Dr", "Mt", "Ft", "Mr", "Mrs", "Ms", "Prof", "vs")
_BEFORE_FULL_STOP = frozenset([*_TITLES, *ascii_uppercase, "www"])  # After any other word, one is only punctuation.
_OPENING, _CLOSING = "([\"'", ".,:;!?)]\"'"
_FIELD_END = "\x00"  # A chunk that no cleaned text holds.
_BLOCK = 200  # Fields split at a time, to bound the memory that their chunks take.

_MARKS = "".join(chr(code) for code in range(0x300, 0x1E00) if unicodedata.category(chr(code))[0] == "M")
_LETTER = rf"[\w{_MARKS}\u200c\u200d]"
_UNSPACED = re.compile("([\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3041-\u30fa\u30fc-\u30ff"
                       "\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003134f]+)")  # fmt: skip
_TOKEN = re.compile(
    rf"""(?:https?://|ftp://|www\.|[\w.+-]{{1,64}}+@(?=\w))[!-~]++     # an address, which is no word
      | (  (?:[A-Za-z]\.){{2,}}+(?!\w)                                 # U.S.
         | (?:{"|".join(_TITLES)})\.(?!\S)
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
_COMPOUND = re.compile(r"(?P<first>\D[^-‐‑]{2,}+)(?:[-‐‑]\D[^-‐‑]{2,}+)+")
_HYPHEN = re.compile("(?<=[-‐‑])")
_BOUND_PREFIXES = frozenset("non anti pre post pro semi multi sub inter intra mid neo vice sci".split())
# Both parts of a name such as L'Oréal have capitals, and it stays whole.
_ELISION = re.compile(
    r"(?:[cdjlmnst]|[qQ]u|(?:jusq|lorsq|puisq)u|[uU]n|[aA]ll|[dDnNsS](?:[aeu]ll)|[CDJLMNST](?=.[^A-ZÀ-Ý]))['’]"
)


@dataclass(frozen=True)
class Tokens:
    forms: list[str]  # The distinct forms; the first is BREAK.
    form: Ints  # For each token, its place in `forms`. Every field ends in a BREAK.
    field_ends: Ints  # texts × fields: the place after each field's last token.

    @cached_property
    def text(self) -> Ints:
        """For each token, the text that it is in."""
        lengths = gaps(np.append(0, self.field_ends[:, -1]))
        return np.arange(len(lengths)).repeat(lengths)

    @cached_property
    def uses(self) -> Ints:
        """For each form, its number of tokens."""
        return np.bincount(self.form, minlength=len(self.forms))

    @cached_property
    def initials(self) -> tuple[list[str], Ints]:
        """The distinct first characters of the forms, and each form's place among them."""
        codes = np.array(self.forms, dtype="U1").view(np.int32)  # NumPy cuts each string to the character that fits.
        is_used = np.bincount(codes) > 0
        return list(map(chr, is_used.nonzero()[0].tolist())), new_numbers(is_used)[codes]

    @cached_property
    def capitalised(self) -> Bools:
        """The forms that begin with a capital."""
        initials, form_initial = self.initials
        return passing(str.isupper, initials)[form_initial]

    @cached_property
    def upper(self) -> Bools:
        """The forms that have only capitals."""
        return passing(str.isupper, self.forms)


def tokenise(fields: Sequence[str], fields_per_text: int) -> Tokens:
    """Cuts each cleaned field of each text in turn."""
    # Split the fields into chunks, and number the distinct ones.
    blocks = (f" {_FIELD_END} ".join([*fields[start : start + _BLOCK], ""]) for start in range(0, len(fields), _BLOCK))
    chunks, chunk_at = numbered(chain([_FIELD_END], chain.from_iterable(map(_chunks, blocks))))
    # Cut each distinct chunk into forms, once.
    pieces, chunk_edges = _forms_of(chunks)
    forms, piece_form = numbered(pieces)
    # Put its forms in the place of every chunk.
    chunk_at = chunk_at[1:]  # The first only served to make _FIELD_END chunk 0, and BREAK form 0.
    edges = np.fromiter(chunk_edges, np.intp)
    sizes = gaps(edges)[chunk_at]
    token_form = piece_form[ranges(edges[chunk_at], sizes)]
    field_ends = sizes.cumsum()[chunk_at == 0]
    return Tokens(forms, token_form, field_ends.reshape(-1, fields_per_text))


def forms_in(text: str) -> list[str]:
    """The forms of one short text, without its breaks."""
    return list(filter(None, _forms_of(_chunks(text))[0]))


def word_of(form: str) -> str:
    """The form as it stands alone."""
    return (form[:-1].rstrip("-‐‑'’") if form[-1:] == GLUE else form).replace(JOINER, " ").strip()


def spelled(forms: Sequence[str]) -> str:
    """Consecutive forms as the text has them."""
    if (plain := " ".join(forms)).isprintable():  # Nothing is glued or joined.
        return plain
    return "".join(form[:-1] if form[-1] == GLUE else word_of(form) + " " for form in forms[:-1]) + word_of(forms[-1])


def _chunks(text: str) -> list[str]:
    # A line break reads as a full stop. Before a word in lower case, as in "E. coli", any capital is an initial.
    return _INITIAL.sub(f".{JOINER} ", text.replace("\n", " . ")).split()


def _forms_of(chunks: list[str]) -> tuple[list[str], list[int]]:
    """The forms of the chunks end to end, and the edges of each chunk's."""
    forms: list[str] = []
    edges = [0]
    for chunk in chunks:
        if chunk.isalnum() and chunk.isascii() and len(chunk) <= LONGEST_WORD:  # As most are.
            forms.append(chunk)
        else:
            forms += _closer_look(chunk)
        edges.append(len(forms))
    return forms, edges


def _closer_look(chunk: str) -> Sequence[str]:
    if not chunk.isascii() and JOINER not in chunk and _UNSPACED.search(chunk):
        return _segmented(chunk)
    opened = chunk.lstrip(_OPENING)
    word = opened.rstrip(_CLOSING)
    if word.isalnum() and len(word) <= LONGEST_WORD and word not in _BEFORE_FULL_STOP:  # Common, and quickly settled.
        forms = (word,) if word == opened else (word, BREAK)
        return forms if opened == chunk else (BREAK, *forms)
    return (chunk,) if JOINER in chunk or chunk == "&" else _spaced_forms(chunk)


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
    # `open-source` must meet `open source`, but the halves of `X-ray`, `COVID-19` and `non-profit` mislead alone.
    if (compound := _COMPOUND.fullmatch(word)) and compound["first"].lower() not in _BOUND_PREFIXES:
        *parts, last = _HYPHEN.split(word)
        return [part + GLUE for part in parts] + [last]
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
