"""The tables that come with the package. `scripts/tables` makes them, as docs/tables.md describes."""

import gzip
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from subtopic.engine.maths.arrays import Floats, Ints, gaps
from subtopic.engine.meaning.quantised import QuantisedRows
from subtopic.engine.meaning.static import StaticTable, end_to_end, weighted_sums
from subtopic.engine.text.memo import Memo
from subtopic.engine.text.tokens import word_of

FOLDER = Path(__file__).with_name("tables")
ENGLISH, MULTILINGUAL = "english", "multilingual"
TOKENIZER = "tokenizer.json.gz"
UNLISTED = -1
WORD_START = "▁"

_SIEVE_HOLES = 8  # For each word.
_SHORTEST_STEM, _SHORTEST_PIECE, _LONGEST_PIECE = 4, 5, 20  # Shorter words mostly stand in longer ones by chance.
_FIRST_WIDE_CHARACTER = "\u2e80"  # From here on, as in Chinese, one character can mean something.
# Writers leave out the vowel marks of Hebrew and Arabic, and Turkish I and İ must meet their small letters.
_OPTIONAL_MARKS = [*range(0x5B0, 0x5BE), 0x640, *range(0x64B, 0x653), 0x307]
_SAME_LETTERS = str.maketrans("’ı", "'i", "".join(map(chr, _OPTIONAL_MARKS)))


class WordTable(StaticTable):
    """Rows, and an `index` of 2 × words: the words' keys in order, and each one's row."""

    def __init__(self, folder: Path) -> None:
        self._rows = QuantisedRows(folder)
        self._keys, self._key_rows = np.asarray(np.load(folder / "index.npy", mmap_mode="r"))
        self._key_list = memoryview(self._keys)  # For one word at a time, `bisect` is quicker than numpy.
        is_used = np.zeros(_SIEVE_HOLES * len(self._keys), bool)
        is_used[self._keys % len(is_used)] = True
        self._sieve = is_used.tobytes()  # Most pieces that are tried are no words, and this spares their search.
        self._pieces = Memo(self._cut)
        self.dimensions = self._rows.shape[1]

    def form_vectors(self, forms: Sequence[str]) -> Floats:
        rows = self._form_rows(forms)
        vectors, unlisted = self._rows[rows], (rows == UNLISTED).nonzero()[0]
        if len(unlisted):
            places, edges = end_to_end(self._pieces.each(_at(forms, unlisted)))
            counts = gaps(edges)
            shares = 1 / np.sqrt(counts.repeat(counts), dtype=np.float32)  # A word says no more for having many pieces.
            vectors[unlisted] = weighted_sums(self._rows[places], np.arange(len(places)), shares, edges)
        return vectors

    def rows_of(self, words: Sequence[str]) -> Ints:
        """The row of each word as it is spelled, or UNLISTED."""
        keys = keys_of(words)
        places = self._keys.searchsorted(keys) % len(self._keys)
        return np.where(self._keys[places] == keys, self._key_rows[places].astype(np.intp), UNLISTED)

    def _form_rows(self, forms: Sequence[str]) -> Ints:
        return self.rows_of(_FOLDED.each(forms))

    def _cut(self, form: str) -> tuple[int, ...]:
        return tuple(pieces(folded(form), self._row_of))

    def _row_of(self, word: str) -> int | None:
        key = crc32(word.encode())
        if not self._sieve[key % len(self._sieve)]:
            return None
        place = bisect_left(self._key_list, key) % len(self._key_list)
        return int(self._key_rows[place]) if self._key_list[place] == key else None


class EnglishTable(WordTable):
    """Its first rows are a tokenizer's pieces, which know jargon and misspellings: "NSTableView", "trasfer".

    Common words are also listed with a capital, since "Apple" isn't "apple".
    """

    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        super().__init__(folder)
        self._tokenize = Tokenizer.from_buffer(gzip.decompress((folder / TOKENIZER).read_bytes())).model.tokenize

    def _form_rows(self, forms: Sequence[str]) -> Ints:
        rows = self.rows_of(forms)
        unlisted = (rows == UNLISTED).nonzero()[0]
        rows[unlisted] = self.rows_of(list(map(folded, _at(forms, unlisted))))
        return rows

    def _cut(self, form: str) -> tuple[int, ...]:
        """All that this tokenizer does before its model is to mark where words start. Doing so here halves the time."""
        word = word_of(form)
        return tuple([piece.id for piece in self._tokenize(word and f" {word}".replace(" ", WORD_START))])


@cache
def built_in(name: str) -> WordTable:
    return (EnglishTable if name == ENGLISH else WordTable)(FOLDER / name)


def folded(form: str) -> str:
    """The spelling under which a table lists this form."""
    if form.isascii() and form.isalnum():
        return form.lower()
    return unicodedata.normalize("NFKC", word_of(form)).casefold().translate(_SAME_LETTERS)


_FOLDED = Memo(folded)


def _at(forms: Sequence[str], places: Ints) -> list[str]:
    return [forms[place] for place in places.tolist()]


def keys_of(words: Sequence[str]) -> NDArray[np.uint32]:
    return np.fromiter(map(crc32, map(str.encode, words)), np.uint32, len(words))


def pieces(word: str, row_of: Callable[[str], int | None]) -> list[int]:
    """The rows of the longest listed words in this one, from left to right: its stem, or a compound's parts."""
    rows, start = [], 0
    while start < len(word):
        shortest = 1 if is_wide(word[start]) else _SHORTEST_PIECE if start else _SHORTEST_STEM
        for end in range(min(len(word), start + _LONGEST_PIECE), start + shortest - 1, -1):
            if (row := row_of(word[start:end])) is not None:
                rows.append(row)
                start = end
                break
        else:
            start += 1
    return rows


def is_wide(word: str) -> bool:
    return word >= _FIRST_WIDE_CHARACTER
