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
from subtopic.engine.meaning.static import JoinedTables, StaticTable, TokenisedTable, end_to_end, weighted_sums
from subtopic.engine.text.tokens import word_of

FOLDER = Path(__file__).with_name("tables")
ENGLISH, PIECES, MULTILINGUAL = "english", "english-pieces", "multilingual"
TOKENIZER = "tokenizer.json.gz"
UNLISTED = -1

_WORD_START = "▁"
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
        super().__init__(self._rows.shape[1])

    def form_vectors(self, forms: Sequence[str]) -> Floats:
        words = list(map(folded, forms))
        wholes = zip(words, self.rows_of(words).tolist(), strict=True)
        places, edges = end_to_end([pieces(word, self._row_of) if row == UNLISTED else [row] for word, row in wholes])
        counts = gaps(edges)
        weights = 1 / np.sqrt(counts.repeat(counts), dtype=np.float32)  # A word says no more for being in many pieces.
        return weighted_sums(self._rows[places], np.arange(len(places)), weights, edges)

    def rows_of(self, words: Sequence[str]) -> Ints:
        """Each folded word's row, or UNLISTED."""
        keys = keys_of(words)
        places = self._keys.searchsorted(keys) % len(self._keys)
        return np.where(self._keys[places] == keys, self._key_rows[places].astype(np.intp), UNLISTED)

    def _row_of(self, word: str) -> int | None:
        key = crc32(word.encode())
        if not self._sieve[key % len(self._sieve)]:
            return None
        place = bisect_left(self._key_list, key) % len(self._key_list)
        return int(self._key_rows[place]) if self._key_list[place] == key else None


class PieceTable(TokenisedTable):
    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_buffer(gzip.decompress((folder / TOKENIZER).read_bytes()))
        super().__init__(QuantisedRows(folder), tokenizer)

    def _cut(self, words: list[str]) -> tuple[Ints, Ints]:
        """All that this tokenizer does before its model is to mark where words start. Doing so here halves the time."""
        cut = self._tokenizer.model.tokenize
        marked = [word and f" {word}".replace(" ", _WORD_START) for word in words]
        return end_to_end([[piece.id for piece in cut(word)] for word in marked])


@cache
def built_in(name: str) -> StaticTable:
    """English words are also read in pieces, which know jargon and misspellings: "NSTableView", "trasfer"."""
    return JoinedTables(word_table(name), PieceTable(FOLDER / PIECES)) if name == ENGLISH else word_table(name)


def word_table(name: str) -> WordTable:
    return WordTable(FOLDER / name)


def folded(form: str) -> str:
    """The spelling under which a table lists this form."""
    if form.isascii() and form.isalnum():
        return form.lower()
    return unicodedata.normalize("NFKC", word_of(form)).casefold().translate(_SAME_LETTERS)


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
