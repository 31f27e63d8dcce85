"""The embeddings that callers already have: in an array, a Series, or a field of the documents."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from subtopic.base.documents import Documents
from subtopic.base.errors import LimitError, SubtopicError
from subtopic.base.records import column_at, is_missing
from subtopic.engine.maths.arrays import Floats
from subtopic.engine.meaning.encoders import checked_vectors
from subtopic.engine.meaning.space import compact
from subtopic.engine.text.distinct import BLANK, Distinct

# In a cell of CSV: [0.1, 0.2] as JSON and pgvector write it, {0.1,0.2} as PostgreSQL does, or [0.1 0.2] as NumPy does.
_NUMBER = re.compile(r"[^\s,;\[\]{}()]+")
_WIDEST = 16_384  # The first row sets the width of all, so a small request could otherwise ask for gigabytes.


def text_vectors(vectors: Any, documents: Documents, distinct: Distinct) -> Floats | None:
    """One for each distinct text, from one for each document or from the name of the field that holds them."""
    if vectors is None:
        return None
    name = "vectors"
    if isinstance(vectors, str):
        name, vectors = f"the field {vectors!r:.100}", column_at(documents, vectors)
    if _is_list_of_rows(vectors):
        vectors = _stacked(vectors.to_pylist() if hasattr(vectors, "to_pylist") else list(vectors), distinct, name)
    return compact(distinct.means(checked_vectors(vectors, len(documents), name)))


def _is_list_of_rows(vectors: Any) -> bool:
    """As against a matrix or a frame, which NumPy converts whole."""
    return isinstance(vectors, Iterable) and not isinstance(vectors, Mapping) and len(getattr(vectors, "shape", ())) < 2


def _stacked(values: list[Any], distinct: Distinct, name: str) -> Floats:
    """A blank document is in no topic, so it needs no vector."""
    if len(values) != len(distinct.text_of):
        raise SubtopicError(
            f"{name} must have one row for each of the {len(distinct.text_of):,} documents, not {len(values):,}"
        )
    needed = (distinct.text_of != BLANK).nonzero()[0].tolist()
    rows = np.zeros((len(values), len(_row(values[needed[0]], needed[0], name)) if needed else 1), np.float32)
    for position in needed:
        row = _row(values[position], position, name)
        if len(row) != rows.shape[1]:
            raise SubtopicError(
                f"row {position} of {name} has {len(row):,} numbers, but row {needed[0]} has {rows.shape[1]:,}"
            )
        rows[position] = row
    return rows


def _row(value: Any, position: int, name: str) -> Floats:
    numbers = [] if is_missing(value) else _NUMBER.findall(value) if isinstance(value, str) else value
    try:
        with np.errstate(over="ignore"):  # What overflows is refused later, as infinity.
            row = np.asarray(numbers, np.float32)
        if row.ndim != 1 or (isinstance(value, str) and len(row) == 1):
            raise ValueError
    except (TypeError, ValueError, OverflowError):
        raise SubtopicError(f"row {position} of {name} is not a list of numbers: {value!r:.60}") from None
    if not len(row):
        raise SubtopicError(f"row {position} of {name} is empty; each document with a text needs a vector")
    if len(row) > _WIDEST:
        raise LimitError(f"row {position} of {name} is past the limit of {_WIDEST:,} numbers")
    return row
