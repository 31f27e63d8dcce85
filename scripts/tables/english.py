"""The English table: each word's own vector joined to that of its pieces, so that one row holds what both know."""

from itertools import count
from pathlib import Path

import numpy as np
import pieces
import wordfreq
from rows import principal_axes
from scipy.sparse.linalg import lsqr
from tokenizers import Tokenizer
from words import SYMBOLS

from subtopic.engine.maths.arrays import Floats, compressed, unit_rows
from subtopic.engine.meaning.built_in import UNLISTED, WORD_START, WordTable
from subtopic.engine.meaning.static import TokenisedTable, end_to_end

CODES = 112
_DIMENSIONS = 336  # With fewer, more unrelated texts are alike by chance. With more to a code, topics are less exact.
_WORDS, _CAPITALISED = 65_000, 15_000  # The commonest words also get a row for their spelling with a capital.
_DAMPING = 1  # Keeps a piece that stands in few words from taking on all their meaning.
_PIECE_LENGTH = 1.5  # Makes up for the table's dividing a sum of pieces by the root of their number.


def make(table: WordTable, folder: Path) -> tuple[dict[str, int], Floats]:
    """Writes the tokenizer into the folder. Gives each spelling's row, and the rows, of which the pieces' are first."""
    tokenizer, piece_rows = pieces.make(table, folder)
    frequency_of = wordfreq.get_frequency_dict("en")
    known = list(dict.fromkeys([*SYMBOLS, *frequency_of]))
    words = [word for word, row in zip(known, table.rows_of(known), strict=True) if row != UNLISTED]
    spellings = _in_both_cases(words[:_WORDS])[: _WORDS + _CAPITALISED]

    word_vectors = np.hstack([each.form_vectors(spellings) for each in (table, TokenisedTable(piece_rows, tokenizer))])
    piece_vectors = _PIECE_LENGTH * np.hstack([_shares_of_meaning(table, tokenizer, _in_both_cases(words)), piece_rows])
    piece_vectors[tokenizer.token_to_id(WORD_START)] = 0  # It is all that is left of a word in another script.
    weights = np.sqrt([frequency_of.get(spelling.lower(), 1e-8) for spelling in spellings])
    axes = principal_axes(word_vectors, weights, _DIMENSIONS, whitening=0.25)
    vectors = np.vstack([piece_vectors, word_vectors])
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return dict(zip(spellings, count(len(piece_rows)))), unit_rows(vectors @ axes) * lengths


def _in_both_cases(words: list[str]) -> list[str]:
    return list(dict.fromkeys([*words, *map(str.capitalize, words)]))


def _shares_of_meaning(table: WordTable, tokenizer: Tokenizer, spellings: list[str]) -> Floats:
    """pieces × dimensions: vectors whose sum over a word's pieces is as near as it can be to the word's own vector."""
    columns, edges = end_to_end([cut.ids for cut in tokenizer.encode_batch_fast(spellings)])
    holds = compressed(np.ones(len(columns)), columns, edges, (len(spellings), tokenizer.get_vocab_size()))
    shares = [lsqr(holds, wanted, _DAMPING, atol=1e-3)[0] for wanted in table.form_vectors(spellings).T]
    return np.array(shares, np.float32).T
