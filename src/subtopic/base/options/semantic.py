from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from typing import Any, TypeAlias

from subtopic.base.options.base import Algorithm, option

STATIC = "static"
BEST = "best"
TextEncoder: TypeAlias = Callable[[list[str]], Any]

# How LangChain's and LlamaIndex's embedding objects, and a SentenceTransformer, encode a list of texts.
_ENCODING_METHODS = ("embed_documents", "get_text_embedding_batch", "encode")


def plain_encoder(encoder: Any) -> Any:
    """Another library's embedding object as a function of texts. Anything else stays as it is."""
    methods = () if isinstance(encoder, str) else _ENCODING_METHODS
    return next((getattr(encoder, method) for method in methods if hasattr(encoder, method)), encoder)


@dataclass(frozen=True, kw_only=True)
class Semantic(Algorithm):
    """Groups documents by their words and their meaning, and labels each group with a phrase."""

    name = "semantic"
    sample_texts = 30_000
    sample_characters = 12_000_000

    encoder: str | PathLike[str] | TextEncoder = option(
        STATIC,
        "Where meaning comes from: static (built in), best (a transformer, downloaded once), a hub name or a folder.",
        operator_only=True,
    )

    def __post_init__(self) -> None:
        object.__setattr__(self, "encoder", plain_encoder(self.encoder))
        super().__post_init__()
