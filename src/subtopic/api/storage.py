"""The saved form of a result: a NumPy `.npz` archive with a JSON header as one array. Nothing is pickled."""

import json
import os
import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from subtopic.api.migration import from_format_1
from subtopic.base.errors import LimitError, SubtopicError
from subtopic.base.files import replacing
from subtopic.base.layout import Layout
from subtopic.base.limits import MAX_INPUT_BYTES
from subtopic.base.options import find_algorithm
from subtopic.base.options.semantic import STATIC
from subtopic.base.set_aside import SetAside
from subtopic.base.topics import TOP
from subtopic.engine.algorithms.groups import Group, Seeds, flattened
from subtopic.engine.maths.arrays import Floats, Ints
from subtopic.engine.meaning.space import Encoder
from subtopic.engine.model.classifier import Classifier
from subtopic.engine.model.model import Model
from subtopic.engine.model.positions import Order
from subtopic.engine.text.detection import Languages
from subtopic.engine.text.distinct import BLANK, Distinct, Passages, joined_text
from subtopic.engine.text.lexicon import Lexicon
from subtopic.engine.text.wrapping.unwrapping import Wrapping

VERSION = 2
_MOST_BYTES = 2 * MAX_INPUT_BYTES  # The texts, and as much again for everything else.
_MEMBER_ARRAYS = ("members", "memberships", "core")
_MARKS = ("is_category", "new", "previous", "change")  # A group's, saved only where they are set.


def save(model: Model, order: Order, path: str | os.PathLike[str]) -> None:
    with replacing(path) as stream:
        write(model, order, stream)


def write(model: Model, order: Order, stream: BinaryIO) -> None:
    groups, parents = flattened(model.groups)
    classifier, passages = model.classifier, model.distinct.passages
    options = {name: getattr(model.options, name) for name in model.options.options()}
    if "encoder" in options:
        options["encoder"] = encoder_name(options["encoder"]) or STATIC
    # Most examples are among the texts, and are saved as their places there. The others are numbered after those.
    others = [example for example in classifier.examples if example not in model.numbers]
    places = model.numbers | {example: len(model.distinct.texts) + at for at, example in enumerate(others)}
    header: dict[str, Any] = {
        "subtopic": VERSION,
        "algorithm": model.options.name,
        "options": options,
        "encoder": encoder_name(classifier.encoder),
        **({"literal": True} if classifier.literal else {}),
        "order": order,
        "query": model.lexicon.query,
        "languages": asdict(model.lexicon.languages),
        "layout": asdict(model.layout),
        "texts": model.distinct.texts,
        "wrapping": model.distinct.wrapping and asdict(model.distinct.wrapping),
        "set_aside": model.distinct.set_aside.to_dict(),
        "passages": passages and {"languages": passages.languages, "wholes": passages.wholes.texts},
        "other_examples": others,
        "topics": [_entry(group, parent) for group, parent in zip(groups, parents, strict=True)],
        "strays": list(map(len, model.strays)),
    }
    seeds = chain(*(group.centres + group.strays for group in groups), model.strays)
    arrays: dict[str, Any] = {
        "header": np.frombuffer(json.dumps(header, ensure_ascii=False).encode(errors="surrogatepass"), np.uint8),
        "text_of": model.distinct.text_of,
        "examples": np.array([places[example] for example in classifier.examples], np.intp),
        "seeds": np.concatenate([np.zeros(0, np.intp), *seeds]),
    }
    if passages:
        arrays |= {"holders": passages.documents, "passages": passages.texts, "whole_of": passages.wholes.text_of}
    if groups:
        arrays |= {name: np.concatenate([getattr(group, name) for group in groups]) for name in _MEMBER_ARRAYS}
    if classifier.vectors is not None:
        arrays["vectors"] = classifier.vectors
    np.savez_compressed(stream, **arrays)


def _entry(group: Group, parent: int) -> dict[str, Any]:
    """A topic in the header. Its members and its centres' seeds are runs of the arrays, given here by length."""
    return {
        "labels": group.labels,
        "keywords": group.keywords,
        "score": float(group.score),
        **({"summary": group.summary} if group.summary else {}),
        **{name: value for name in _MARKS if (value := getattr(group, name)) != getattr(Group, name)},
        "parent": parent,
        "size": len(group.members),
        "seeds": list(map(len, group.seeds)),
        **({"claims": list(map(len, group.claims))} if group.claims else {}),
        "strays": list(map(len, group.strays)),
    }


def encoder_name(encoder: Encoder | None) -> str | None:
    """A function has no name by which it could be found again."""
    if encoder is None or callable(encoder):
        return None
    return str(Path(encoder).resolve()) if encoder != STATIC and Path(encoder).is_dir() else os.fspath(encoder)


def load(path: str | os.PathLike[str], encoder: Encoder | None) -> tuple[Model, Order]:
    try:
        stream = Path(path).open("rb")  # noqa: SIM115
    except OSError as error:
        raise SubtopicError(f"cannot read {path}: {error.strerror or error}") from error
    with stream:
        return read(stream, os.fspath(path), encoder, _MOST_BYTES)


def read(stream: BinaryIO, name: str, encoder: Encoder | None, most_bytes: int) -> tuple[Model, Order]:
    try:
        if sum(entry.file_size for entry in zipfile.ZipFile(stream).infolist()) > most_bytes:
            raise LimitError(f"{name} unpacks to more than the limit of {most_bytes / 10**9:g} GB")
        stream.seek(0)
        arrays = dict(np.load(stream, allow_pickle=False))
        header = json.loads(arrays["header"].tobytes())
        if header["subtopic"] == 1:
            from_format_1(header, arrays)
        elif header["subtopic"] != VERSION:
            raise SubtopicError(
                f"{name} has format {header['subtopic']!r:.20}, and this subtopic reads up to {VERSION}: upgrade it"
            )
        return _model(header, arrays, encoder), "rank" if header["order"] == "rank" else "typical"
    except SubtopicError:
        raise
    except Exception as error:  # A damaged archive fails in zipfile, zlib, NumPy or json, each with errors of its own.
        raise SubtopicError(
            f"{name} is not a saved result, or is damaged; make one with `--save` or Result.save"
        ) from error


def _model(header: dict[str, Any], arrays: Mapping[str, Any], encoder: Encoder | None) -> Model:
    options = find_algorithm(header["algorithm"]).with_options(header["options"])
    lexicon = Lexicon(Languages(**header["languages"]), header["query"], options.stop_words, options.synonyms)
    layout = Layout(**header["layout"] | {"fields": tuple(header["layout"]["fields"])})
    distinct = _distinct(header, arrays)
    texts = distinct.texts
    strings = [*map(joined_text, texts), *header["other_examples"]]
    examples = _checked(arrays["examples"], len(strings))
    classifier = Classifier(
        [strings[place] for place in examples.tolist()],
        arrays.get("vectors"),
        encoder or header["encoder"],
        lexicon,
        "literal" in header,
    )
    seeds = iter(_checked(arrays["seeds"], len(examples)))
    groups = _groups(header["topics"], arrays, seeds, len(texts))
    vectors = _held_vectors(arrays["vectors"], examples, len(strings)) if classifier.encoder is None else None
    return Model(options, classifier, groups, _runs(seeds, header["strays"]), layout, distinct, vectors)


def _distinct(header: dict[str, Any], arrays: Mapping[str, Any]) -> Distinct:
    texts = list(map(tuple, header["texts"]))
    text_of = _checked(arrays["text_of"], len(texts), least=BLANK)
    non_answers = _checked(np.array(header["set_aside"]["non_answers"], np.intp), len(text_of))
    set_aside = SetAside(header["set_aside"]["wrapping"], tuple(non_answers.tolist()))
    passages = header["passages"] and _passages(header["passages"], arrays, len(text_of), len(texts))
    return Distinct(texts, text_of, header["wrapping"] and Wrapping(**header["wrapping"]), set_aside, passages)


def _passages(entry: dict[str, Any], arrays: Mapping[str, Any], documents: int, texts: int) -> Passages:
    wholes = list(map(tuple, entry["wholes"]))
    whole_of = _checked(arrays["whole_of"], len(wholes), least=BLANK)
    holdings = _checked(arrays["holders"], documents), _checked(arrays["passages"], texts)
    return Passages(*holdings, entry["languages"], Distinct(wholes, whole_of))


def _groups(topics: list[dict[str, Any]], arrays: Mapping[str, Any], seeds: Iterator[int], texts: int) -> list[Group]:
    if not topics:
        return []
    ends = np.cumsum([topic["size"] for topic in topics])
    members, memberships, core = (np.split(arrays[name], ends) for name in _MEMBER_ARRAYS)
    centres = [{kind: _runs(seeds, topic.get(kind, [])) for kind in ("seeds", "claims", "strays")} for topic in topics]
    children: dict[int, list[Group]] = {}
    for row, topic in reversed(list(enumerate(topics))):
        group = Group(
            tuple(topic["labels"]),
            _checked(members[row], texts),
            memberships[row],
            core[row],
            topic["score"],
            tuple(children.get(row, ())),
            summary=str(topic.get("summary", "")),
            keywords=tuple(topic["keywords"]),
            **{name: topic[name] for name in _MARKS if name in topic} | centres[row],
        )
        if not (group.centres and group.labels and all(isinstance(label, str) for label in group.labels)):
            raise ValueError("a topic lacks its centre or its label")
        children.setdefault(topic["parent"], []).insert(0, group)
    return children[TOP]


def _runs(numbers: Iterator[int], lengths: list[int]) -> Seeds:
    return tuple(np.fromiter(islice(numbers, length), np.intp, length) for length in lengths)


def _held_vectors(of_examples: Floats, examples: Ints, texts: int) -> Floats:
    """Only the examples' vectors are saved. Any other text gets zeros, and is then placed by its words."""
    vectors = np.zeros((texts, of_examples.shape[1]), of_examples.dtype)
    vectors[examples] = of_examples
    return vectors


def _checked(places: Ints, count: int, least: int = 0) -> Ints:
    if places.dtype.kind != "i" or not ((least <= places) & (places < count)).all():
        raise ValueError("a place is out of range")
    return places
