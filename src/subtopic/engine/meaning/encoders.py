"""Where meaning comes from: a static table of word vectors, or something that turns whole texts into vectors."""

import hashlib
import os
import threading
from collections import OrderedDict
from functools import lru_cache
from typing import Any

import numpy as np

from subtopic.base.errors import SubtopicError
from subtopic.base.options import Algorithm, Semantic
from subtopic.base.options.semantic import BEST, TextEncoder
from subtopic.engine.maths.arrays import Floats
from subtopic.engine.meaning.static import StaticTable
from subtopic.engine.text.corpus import Corpus

BEST_FOR_ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
BEST_FOR_OTHERS = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_MOST_FOREIGN_SHARE = 0.05  # Of the words. English texts hold some foreign names and symbols.
_REMEMBERED_BYTES = 100_000_000  # For each model: 65,000 vectors of the two above.


def with_chosen_model(options: Algorithm, corpus: Corpus) -> Algorithm:
    """The options with a model's name in place of `best`, so that later texts go through the same model."""
    if not isinstance(options, Semantic) or options.encoder != BEST:
        return options
    return options.with_options({"encoder": BEST_FOR_ENGLISH if is_english(corpus) else BEST_FOR_OTHERS})


def is_english(corpus: Corpus) -> bool:
    languages = corpus.lexicon.languages
    if languages.main != "en" or len(languages.present) == 1:
        return languages.main == "en"
    foreign = [form for form in languages.maybe_foreign(corpus.forms) if languages.of(corpus.forms[form]) != "en"]
    uses = np.bincount(corpus.token_form, minlength=len(corpus.forms))
    return bool(uses[foreign].sum() <= _MOST_FOREIGN_SHARE * uses[1:].sum())


def load_encoder(encoder: str | os.PathLike[str] | TextEncoder) -> StaticTable | TextEncoder:
    """The caller's function, or the model with this name or folder."""
    return encoder if callable(encoder) else _named(os.fspath(encoder))


@lru_cache(maxsize=4)
def _named(name: str) -> StaticTable | TextEncoder:
    from subtopic.engine.meaning.models import load_model

    model = load_model(name)
    return model if isinstance(model, StaticTable) else Remembering(model, _REMEMBERED_BYTES)


class Remembering:
    """An encoder that keeps its latest vectors. It keeps them by digest, so an idle server holds nobody's texts."""

    def __init__(self, encoder: TextEncoder, most_bytes: int) -> None:
        self._encoder, self._most_bytes = encoder, most_bytes
        self._vectors: OrderedDict[bytes, Floats] = OrderedDict()
        self._lock = threading.Lock()

    def __call__(self, texts: list[str]) -> Floats:
        digests = [hashlib.sha256(text.encode()).digest() for text in texts]
        with self._lock:
            found = {digest: self._vectors[digest] for digest in digests if digest in self._vectors}
        if new := {digest: text for digest, text in zip(digests, texts, strict=True) if digest not in found}:
            # A row that wasn't copied would keep its whole array alive.
            found.update(zip(new, map(np.array, self._encoder(list(new.values()))), strict=True))
        with self._lock:
            for digest, vector in found.items():
                self._vectors[digest] = vector
                self._vectors.move_to_end(digest)
                if len(self._vectors) * vector.nbytes > self._most_bytes:
                    self._vectors.popitem(last=False)
        return np.array([found[digest] for digest in digests], np.float32)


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
