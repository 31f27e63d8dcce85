"""The pieces of English words: WordLlama's, without other scripts, and scaled to go with the English words."""

import gzip
import json
import re
from collections.abc import Iterable
from importlib.metadata import distribution
from itertools import pairwise
from pathlib import Path

import numpy as np
import wordfreq
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from subtopic.engine.maths.arrays import Floats
from subtopic.engine.meaning.built_in import TOKENIZER, WordTable
from subtopic.engine.meaning.static import STRESS, TokenisedTable

_LATIN = re.compile("▁?[!-~À-ž’]*")
_COMMON_WORDS = 20_000
_WEIGHT = 0.85  # The length of a common word's vector, beside its length in the table of words.


def make(table: WordTable, folder: Path) -> tuple[Tokenizer, Floats]:
    """Writes the tokenizer into the folder, and gives it with the row of each of its pieces."""
    files = Path(distribution("wordllama").locate_file("wordllama"))
    vectors = load_file(files / "weights/l2_supercat_256.safetensors")["embedding.weight"].astype(np.float32)
    settings = json.loads((files / "tokenizers/l2_supercat_tokenizer_config.json").read_bytes())
    model = settings["model"]

    kept = {piece: row for piece, row in model["vocab"].items() if _LATIN.fullmatch(piece) and piece[0] != "<"}
    merges = [merge for merge in model["merges"] if {*merge.split(" "), merge.replace(" ", "")} <= kept.keys()]
    model |= {"vocab": {piece: row for row, piece in enumerate(kept)}, "merges": _needed(merges, kept)}
    model |= {"unk_token": None, "byte_fallback": False}  # Any other character is passed over.
    text = json.dumps(settings | {"added_tokens": [], "post_processor": None, "decoder": None}, separators=",:")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / TOKENIZER).write_bytes(gzip.compress(text.encode(), mtime=0))

    tokenizer, rows = Tokenizer.from_str(text), vectors[list(kept.values())]
    words = wordfreq.top_n_list("en", _COMMON_WORDS)
    tables = table, TokenisedTable(rows, tokenizer)
    wanted, given = (np.median(np.linalg.norm(each.form_vectors(words), axis=1)) for each in tables)
    return tokenizer, rows * (_WEIGHT * wanted / given) ** (1 / STRESS)


def _needed(merges: list[str], pieces: Iterable[str]) -> list[str]:
    """A piece forms in any word as it does alone, so of the merges that give it only one is used. Fewer load sooner."""
    rank, used = {merge: place for place, merge in enumerate(merges)}, set()
    for piece in pieces:
        parts = list(piece)
        while possible := [(rank[pair], at) for at, pair in enumerate(map(" ".join, pairwise(parts))) if pair in rank]:
            place, at = min(possible)
            parts[at : at + 2] = [parts[at] + parts[at + 1]]
            used.add(place)
    return [merges[place] for place in sorted(used)]
