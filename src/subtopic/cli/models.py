"""The flags that bring in a model: an encoder, or a language model that names topics."""

from typing import TYPE_CHECKING, Annotated

import typer

from subtopic.base.errors import SubtopicError
from subtopic.base.options import Semantic
from subtopic.cli.messages import tell

if TYPE_CHECKING:
    from subtopic.base.clustering import Clustering
    from subtopic.namers.chat import ChatNamer

# From how many documents a transformer gains much: in English, and in other languages.
_LARGE_COLLECTION = 1000
_ENOUGH_FOR_TOPICS = 30

Encoder = Annotated[str | None, typer.Option("--encoder", metavar="NAME", help=Semantic.declared("encoder").meaning)]
NamerUrl = Annotated[
    str | None,
    typer.Option(
        "--namer-url",
        metavar="URL",
        help="Send some texts of each topic to this OpenAI-compatible API, for a name and a summary. "
        "Any key goes in SUBTOPIC_NAMER_API_KEY.",
    ),
]
NamerModel = Annotated[
    str | None, typer.Option("--namer-model", metavar="NAME", help="The language model to ask at --namer-url.")
]


def encoder_setting(encoder: str | None) -> list[str]:
    """--encoder, written as for --set."""
    return [] if encoder is None else [f"encoder={encoder}"]


def chat_namer(url: str | None, model: str | None) -> "ChatNamer | None":
    if url is None and model is None:
        return None
    if url is None or model is None:
        raise SubtopicError("--namer-url and --namer-model go together")
    from subtopic.namers.chat import ChatNamer

    return ChatNamer(url, model)


def suggest_best(result: "Clustering") -> None:
    least = _LARGE_COLLECTION if result.language == "en" else _ENOUGH_FOR_TOPICS
    if isinstance(result.algorithm, Semantic) and len(result.documents) >= least:
        tell("for texts like these, --encoder best finds much better topics; it downloads a model once")
