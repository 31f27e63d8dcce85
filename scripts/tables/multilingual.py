"""The multilingual table: each word's meaning, translated into the space of the English words.

The multilingual teacher knows which words of different languages mean the same. The English vectors know better which
words belong to one subject, and how much each says. They also have no directions that tell languages apart.
"""

from itertools import count
from pathlib import Path

import numpy as np
import wordfreq
from rows import principal_axes, rarity
from scipy.sparse import csr_array
from teacher import Teacher
from vocabulary import SHORTEST_STEM, stems, vocabulary

from subtopic.engine.maths.arrays import Floats, unit_rows
from subtopic.engine.meaning.built_in import UNLISTED, WordTable

TEACHER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
CODES = 32
_ENGLISH_WORDS = 40_000
_TEACHERS_DIMENSIONS = 300
_NEIGHBOURS = 32
_TEMPERATURE = 0.1  # A neighbour whose cosine is lower by this much counts e times less.
_BLOCK = 2000  # Words compared with all the English ones at a time.


def make(teacher: Teacher, table: WordTable, tessdata: Path) -> tuple[dict[str, int], Floats]:
    """Each word's row, and the rows."""
    common = wordfreq.top_n_list("en", _ENGLISH_WORDS)
    english = [word for word, row in zip(common, table.rows_of(common), strict=True) if row != UNLISTED]
    entries = vocabulary(teacher, english, tessdata)
    row_of = dict(zip(entries, count()))
    frequencies = np.array([entry.frequency for entry in entries.values()], np.float32)
    alone = teacher.vectors([entry.spelling for entry in entries.values()])

    weights = np.sqrt(frequencies)
    centred = alone - np.average(unit_rows(alone), axis=0, weights=weights) * np.linalg.norm(alone, axis=1)[:, None]
    whitened = centred @ principal_axes(unit_rows(centred), weights, _TEACHERS_DIMENSIONS, whitening=0.25)
    directions = unit_rows(whitened)

    known = [row_of[word] for word in english]
    sources, targets = directions[known], table.form_vectors(english)
    english_weights = np.array([wordfreq.word_frequency(word, "en") for word in english], np.float32) ** 0.25
    translated = directions @ _linear_map(sources, targets, english_weights)
    for start in range(0, len(directions), _BLOCK):
        translated[start : start + _BLOCK] += _from_neighbours(directions[start : start + _BLOCK], sources, targets)
    # The teacher gives a short vector, near the mean, to a word that it doesn't know.
    lengths = np.linalg.norm(whitened, axis=1) * rarity(frequencies, least=1e-5)
    return _with_stems(row_of), _with_relatives(list(entries), translated * lengths[:, None])


def _linear_map(sources: Floats, targets: Floats, weights: Floats) -> Floats:
    weighted = (sources * weights[:, None]).T
    return np.linalg.solve(weighted @ sources, weighted @ targets)


def _from_neighbours(directions: Floats, sources: Floats, targets: Floats) -> Floats:
    """A mean of the targets of each direction's nearest sources, which is short where even the nearest is far."""
    cosines = directions @ sources.T
    nearest = np.argpartition(cosines, -_NEIGHBOURS, axis=1)[:, -_NEIGHBOURS:]
    cosines = np.take_along_axis(cosines, nearest, axis=1)
    shares = np.exp(cosines / _TEMPERATURE)
    shares *= (cosines.max(axis=1) / shares.sum(axis=1))[:, None]
    return np.einsum("wn,wnd->wd", shares, targets[nearest])


def _with_relatives(words: list[str], vectors: Floats) -> Floats:
    """Each vector, halfway to the mean of the words that share its stem. The teacher misreads some inflections."""
    columns: dict[str, int] = {}
    pairs = [(row, columns.setdefault(stem, len(columns))) for row, word in enumerate(words) for stem in stems(word)]
    has_stem = csr_array((np.ones(len(pairs), np.float32), np.transpose(pairs)), shape=(len(words), len(columns)))
    shared = has_stem @ has_stem.T
    shared.setdiag(0)
    totals = shared.sum(axis=1)[:, None]
    return np.where(totals > 0, (vectors + shared @ vectors / np.maximum(totals, 1)) / 2, vectors)


def _with_stems(row_of: dict[str, int]) -> dict[str, int]:
    """A word without its last letter finds the forms that change that letter, such as "команды" for "команда"."""
    extended = dict(row_of)
    for word, row in row_of.items():
        if len(word) > SHORTEST_STEM:
            extended.setdefault(word[:-1], row)
    return extended
