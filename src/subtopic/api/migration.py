"""Opening what earlier releases saved."""

from typing import Any

import numpy as np

from subtopic.engine.maths.arrays import Floats, unit_rows

_MOST_SEEDS = 200
_MOST_WORDS = 40


def from_format_1(header: dict[str, Any], arrays: dict[str, Any]) -> None:
    """Changes format 1 into format 2, in place.

    Format 1 kept each topic's centre as numbers, which mean nothing without that release's word table. The topic's
    most typical texts become its seeds. One more is made of its labels and its centre's strongest words, since a
    result of `assign` can have a topic that holds few texts, or none.
    """
    topics, texts = header["topics"], header["texts"]
    space = header.pop("space", {"encoder": header["options"].get("encoder", "static"), "mix": [1, 0, 0]})
    ends = np.cumsum([topic["size"] for topic in topics], dtype=int)
    seeds = []
    for row, (topic, end) in enumerate(zip(topics, ends, strict=True)):
        span = slice(end - topic["size"], end)
        typical = arrays["members"][span][np.argsort(-arrays["memberships"][span], kind="stable")[:_MOST_SEEDS]]
        seeds.append(np.append(typical, len(texts) + row))
        topic |= {"seeds": [len(seeds[-1])], "strays": [], "keywords": []}
    examples, places = np.unique(np.concatenate([np.zeros(0, int), *seeds]), return_inverse=True)
    summaries = [_summary(topic, row, space["features"], arrays) for row, topic in enumerate(topics)]
    header |= {"encoder": space["encoder"], "strays": [], "other_examples": summaries}
    header["options"]["keep_wrapping"] = True  # That release set nothing aside.
    header |= {"wrapping": None, "passages": None, "set_aside": {"wrapping": {}, "non_answers": []}}
    arrays |= {"examples": examples, "seeds": places}
    if space["mix"][2]:
        vectors = np.zeros((len(texts) + len(topics), len(_mean_vector(space, arrays))), np.float16)
        # Parents come before their children, so a text ends with its deepest topic's vector.
        for seed, vector in zip(seeds, _centre_vectors(space, arrays), strict=True):
            vectors[seed] = vector
        arrays["vectors"] = vectors[examples]


def _summary(topic: dict[str, Any], row: int, features: list[str], arrays: dict[str, Any]) -> str:
    span = slice(*arrays["indptr"][row : row + 2])
    strongest = (features[column] for column in arrays["indices"][span][np.argsort(-arrays["data"][span])])
    words = [word for word in strongest if not word.startswith("~")]  # That mark stood before a piece of a word.
    return "\n".join([*topic["labels"], *words[:_MOST_WORDS]])


def _mean_vector(space: dict[str, Any], arrays: dict[str, Any]) -> Floats:
    mean: Floats = arrays[f"mean_{np.count_nonzero(space['mix']) - 1}"]
    return mean


def _centre_vectors(space: dict[str, Any], arrays: dict[str, Any]) -> Floats:
    """topics × dimensions: a unit vector in the direction of each centre. The texts' own vectors weren't saved."""
    mean = _mean_vector(space, arrays)
    vectors: Floats = mean + unit_rows(arrays["dense"][:, -len(mean) :]) * np.sqrt(max(1 - float(mean @ mean), 0))
    return vectors
