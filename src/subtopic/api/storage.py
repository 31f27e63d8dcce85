"""The saved form of a result: a NumPy `.npz` archive with a JSON header as one array. Nothing is pickled."""

import json
import os
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from subtopic.base.errors import LimitError, SubtopicError
from subtopic.base.files import replacing
from subtopic.base.layout import Layout
from subtopic.base.limits import MAX_INPUT_BYTES
from subtopic.base.options import find_algorithm
from subtopic.base.options.semantic import STATIC, TextEncoder
from subtopic.base.topics import TOP
from subtopic.engine.algorithms.classifier import Classifier
from subtopic.engine.algorithms.groups import Group, flattened
from subtopic.engine.maths.points import Points
from subtopic.engine.meaning.space import Mix, Space
from subtopic.engine.model.model import Model
from subtopic.engine.model.positions import Order
from subtopic.engine.text.detection import Languages
from subtopic.engine.text.distinct import Distinct
from subtopic.engine.text.lexicon import Lexicon

VERSION = 1
_MOST_BYTES = 2 * MAX_INPUT_BYTES  # The texts, and as much again for everything else.
_GROUP_ARRAYS = ("members", "memberships", "core")


def save(model: Model, order: Order, path: str | os.PathLike[str]) -> None:
    groups, parents = flattened(model.groups)
    options = {name: getattr(model.options, name) for name in model.options.options()}
    if "encoder" in options:
        options["encoder"] = _encoder_name(options["encoder"]) or STATIC
    header: dict[str, Any] = {
        "subtopic": VERSION,
        "algorithm": model.options.name,
        "options": options,
        "order": order,
        "query": model.lexicon.query,
        "languages": asdict(model.lexicon.languages),
        "layout": asdict(model.layout),
        "texts": model.distinct.texts,
        "topics": [
            {"labels": group.labels, "score": float(group.score), "parent": parent, "size": len(group.members)}
            for group, parent in zip(groups, parents, strict=True)
        ],
    }
    arrays: dict[str, Any] = {"text_of": model.distinct.text_of}
    if groups:
        classifier = model.classifier
        space, centres = classifier.space, classifier.centres
        header["space"] = {"encoder": _encoder_name(space.encoder), "mix": space.mix, "features": space.features}
        arrays |= {name: np.concatenate([getattr(group, name) for group in groups]) for name in _GROUP_ARRAYS}
        arrays |= {f"mean_{number}": mean for number, mean in enumerate(space.means)}
        arrays |= {name: getattr(centres.sparse, name) for name in ("data", "indices", "indptr")}
        arrays |= {"dense": centres.dense, "excess": centres.excess, "typical": classifier.typical}
        arrays["feature_weights"] = space.feature_weights
    arrays["header"] = np.frombuffer(json.dumps(header, ensure_ascii=False).encode(errors="surrogatepass"), np.uint8)
    with replacing(path) as stream:
        np.savez_compressed(stream, **arrays)


def _encoder_name(encoder: Any) -> str | None:
    """A function has no name by which it could be found again."""
    if encoder is None or callable(encoder):
        return None
    return str(Path(encoder).resolve()) if encoder != STATIC and Path(encoder).is_dir() else os.fspath(encoder)


def load(path: str | os.PathLike[str], encoder: str | os.PathLike[str] | TextEncoder | None) -> tuple[Model, Order]:
    try:
        with Path(path).open("rb") as stream:
            if sum(entry.file_size for entry in zipfile.ZipFile(stream).infolist()) > _MOST_BYTES:
                raise LimitError(f"{path} unpacks to more than the limit of {_MOST_BYTES // 10**9} GB")
            stream.seek(0)
            arrays = dict(np.load(stream, allow_pickle=False))
        header = json.loads(arrays["header"].tobytes())
        if header["subtopic"] != VERSION:
            raise SubtopicError(
                f"{path} has format {header['subtopic']!r:.20}, and this subtopic reads {VERSION}: upgrade it"
            )
        return _model(header, arrays, encoder), "rank" if header["order"] == "rank" else "typical"
    except OSError as error:
        raise SubtopicError(f"cannot read {path}: {error.strerror or error}") from error
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        ValueError,
        LookupError,
        TypeError,
        RecursionError,
        MemoryError,
    ) as error:
        raise SubtopicError(
            f"{path} is not a saved result, or is damaged; make one with `--save` or Result.save"
        ) from error


def _model(header: dict[str, Any], arrays: Mapping[str, Any], encoder: Any) -> Model:
    options = find_algorithm(header["algorithm"]).with_options(header["options"])
    lexicon = Lexicon(Languages(**header["languages"]), header["query"], options.stop_words, options.synonyms)
    layout = Layout(**header["layout"] | {"fields": tuple(header["layout"]["fields"])})
    distinct = Distinct(list(map(tuple, header["texts"])), arrays["text_of"])
    if max(distinct.text_of.max(initial=-1), arrays.get("members", distinct.text_of).max(initial=-1)) >= len(
        distinct.texts
    ):
        raise ValueError("a text is missing")
    if not header["topics"]:
        return Model(options, lexicon, layout, distinct, [], None)
    saved = header["space"]
    mix = Mix(*saved["mix"])
    means = tuple(arrays[f"mean_{number}"] for number in range(np.count_nonzero(mix)))
    space = Space(encoder or saved["encoder"], mix, saved["features"], arrays["feature_weights"], means)
    shape = (len(header["topics"]), len(space.features))
    words = sparse.csr_array((arrays["data"], arrays["indices"], arrays["indptr"]), shape=shape)
    words.check_format(full_check=True)
    classifier = Classifier(space, Points(words, arrays["dense"], arrays["excess"]), arrays["typical"])
    return Model(options, lexicon, layout, distinct, _groups(header["topics"], arrays), classifier)


def _groups(topics: list[dict[str, Any]], arrays: Mapping[str, Any]) -> list[Group]:
    ends = np.cumsum([topic["size"] for topic in topics])
    members, memberships, core = (np.split(arrays[name], ends) for name in _GROUP_ARRAYS)
    children: dict[int, list[Group]] = {}
    for row, topic in reversed(list(enumerate(topics))):
        group = Group(tuple(topic["labels"]), members[row], memberships[row], core[row], topic["score"])
        children.setdefault(topic["parent"], []).insert(0, replace(group, children=tuple(children.get(row, ()))))
    return children[TOP]
