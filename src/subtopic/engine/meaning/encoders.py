"""Where meaning comes from: a static table of word vectors, or something that turns whole texts into vectors."""

import os
from functools import lru_cache
from typing import Any

import numpy as np

from subtopic.base.errors import SubtopicError
from subtopic.base.options.semantic import STATIC, TextEncoder
from subtopic.engine.maths.arrays import Floats
from subtopic.engine.meaning.static import StaticTable, built_in


def load_encoder(encoder: str | os.PathLike[str] | TextEncoder) -> StaticTable | TextEncoder:
    if callable(encoder):
        return encoder
    return built_in() if encoder == STATIC else _named(os.fspath(encoder))


@lru_cache(maxsize=4)
def _named(name: str) -> StaticTable | TextEncoder:
    from subtopic.engine.meaning.models import load_model

    return load_model(name)


def checked_vectors(vectors: Any, count: int, source: str) -> Floats:
    """One finite row for each of `count` documents."""
    try:
        rows = np.asarray(vectors, dtype=np.float32)
    except (TypeError, ValueError) as error:
        raise SubtopicError(f"{source} must be rows of numbers, all of one length") from error
    if not count and not rows.size:
        return np.zeros((0, rows.shape[-1] or 1), np.float32)
    if rows.ndim != 2 or len(rows) != count or not rows.shape[1]:
        raise SubtopicError(
            f"{source} must have one row for each of the {count:,} documents, not the shape {rows.shape}"
        )
    if not (finite := np.isfinite(rows).all(axis=1)).all():
        raise SubtopicError(f"row {finite.argmin()} of {source} holds NaN or infinity")
    return rows
