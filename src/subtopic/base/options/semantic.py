from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from typing import Any, TypeAlias

from subtopic.base.options.base import Algorithm, option

STATIC = "static"
TextEncoder: TypeAlias = Callable[[list[str]], Any]


@dataclass(frozen=True, kw_only=True)
class Semantic(Algorithm):
    """Groups documents by their words and their meaning, and labels each group with a phrase."""

    name = "semantic"
    sample_texts = 30_000
    sample_characters = 12_000_000

    encoder: str | PathLike[str] | TextEncoder = option(
        STATIC,
        "Where meaning comes from: static (built in), or a model2vec or ONNX model's hub name or folder.",
        operator_only=True,
    )
