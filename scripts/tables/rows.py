"""What the tables need: axes for their vectors, weights for their words, and their files."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.vq import kmeans2, vq
from scipy.stats import ortho_group

from subtopic.engine.maths.arrays import Floats, unit_rows
from subtopic.engine.meaning.built_in import keys_of

_SAMPLE = 40_000  # Rows from which the parts are learnt.


def principal_axes(vectors: Floats, weights: Floats, count: int, whitening: float) -> Floats:
    """dimensions × count: the main directions of these weighted rows, each divided by its variance ** `whitening`.

    Without whitening, a few directions that all common words share would drown the rest.
    """
    variances, axes = np.linalg.eigh((vectors * weights[:, None]).T @ vectors / weights.sum())
    return (axes[:, ::-1][:, :count] / variances[::-1][:count] ** whitening).astype(np.float32)


def rarity(frequencies: Floats, least: float) -> Floats:
    """Like an inverse document frequency, for texts of ten words. All words under `least` count as equally rare."""
    return -np.log(10 * np.clip(frequencies, least, 0.03))


def save_words(folder: Path, row_of: dict[str, int], vectors: Floats, codes: int) -> None:
    """Writes the files that `WordTable` reads. Of two words with the same key, the first keeps it."""
    _save_rows(folder, vectors / np.median(np.linalg.norm(vectors, axis=1)), codes)
    keys, firsts = np.unique(keys_of(list(row_of)), return_index=True)
    np.save(folder / "index.npy", np.array([keys, np.array(list(row_of.values()))[firsts]], "<u4"))


def _save_rows(folder: Path, vectors: Floats, codes: int) -> None:
    """Writes the files that `QuantisedRows` reads."""
    rows = np.empty(len(vectors), [("scale", "<f2"), ("codes", "u1", codes)])
    rows["codes"], parts = _quantised(unit_rows(vectors), codes)
    quantised_lengths = np.sqrt((parts**2).sum(axis=2)[np.arange(codes), rows["codes"]].sum(axis=1))
    rows["scale"] = np.linalg.norm(vectors, axis=1) / quantised_lengths
    folder.mkdir(parents=True, exist_ok=True)
    np.save(folder / "rows.npy", rows)
    np.save(folder / "parts.npy", parts)


def _quantised(units: Floats, codes: int) -> tuple[NDArray[np.uint8], Floats]:
    """Product quantisation: each part of a vector becomes the number of the nearest of 256 typical parts."""
    random = np.random.default_rng(0)
    # Turning the space changes no cosine, and gives every part an equal share of the variance.
    turned = units @ ortho_group.rvs(units.shape[1], random_state=random).astype(np.float32)
    sample = random.choice(len(units), min(len(units), _SAMPLE), replace=False)
    cut = np.split(turned, codes, axis=1)
    parts = [kmeans2(columns[sample], 256, minit="points", seed=random)[0] for columns in cut]
    nearest = [vq(columns, typical)[0].astype(np.uint8) for columns, typical in zip(cut, parts, strict=True)]
    return np.column_stack(nearest), np.array(parts, "<f4")
