"""What the operator lets a request do. Each worker holds a copy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from subtopic.base.errors import LimitError, SubtopicError
from subtopic.base.options import ALGORITHMS, Algorithm, Semantic, find_algorithm
from subtopic.base.options.semantic import BEST, STATIC
from subtopic.engine.meaning.encoders import BEST_FOR_ENGLISH, BEST_FOR_OTHERS
from subtopic.namers.chat import ChatNamer
from subtopic.server.config import Config


@dataclass(frozen=True)
class Policy:
    default: str
    algorithms: Mapping[str, Algorithm]  # With the operator's options.
    templates: Mapping[str, Mapping[str, Any]]
    max_documents: int
    max_body: int
    namer: ChatNamer | None = None
    allow_best: bool = False

    @classmethod
    def of(cls, config: Config, settings: Sequence[str]) -> Self:
        """`settings` are NAME=VALUE texts for the default algorithm."""
        algorithms = {name: algorithm() for name, algorithm in ALGORITHMS.items()}
        for name, options in config.options.items():
            algorithm = find_algorithm(name)
            algorithms[algorithm.name] = algorithm.with_options(options)
        default = find_algorithm(config.algorithm).name
        algorithms[default] = algorithms[default].with_settings(settings)
        limits = config.max_documents, config.max_body
        return cls(default, algorithms, config.templates, *limits, _namer(config), config.allow_best)

    @property
    def encoders(self) -> list[Any]:
        """All that a request may end up using."""
        own = getattr(self.algorithms[Semantic.name], "encoder", STATIC)
        return [STATIC, own, *([BEST_FOR_ENGLISH, BEST_FOR_OTHERS] if self.allow_best or own == BEST else [])]

    def algorithm(self, name: str | None, options: Mapping[str, Any]) -> Algorithm:
        """The algorithm with a request's options over the operator's. Every request's options pass through here."""
        algorithm = self.algorithms[find_algorithm(name or self.default).name]
        for option, value in options.items():
            is_allowed = self.allow_best and (option, value) == ("encoder", BEST)
            if algorithm.declared(option).operator_only and not is_allowed:
                raise SubtopicError(f"only the server's operator can set {option}")
        return algorithm.with_options(options)

    def check_count(self, count: int) -> None:
        if count > self.max_documents:
            raise LimitError(f"{count:,} documents are past this server's limit of {self.max_documents:,}")


def _namer(config: Config) -> ChatNamer | None:
    if config.namer_url is None and config.namer_model is None:
        return None
    if config.namer_url is None or config.namer_model is None:
        raise SubtopicError("the namer needs both its URL and its model")
    # A slow model must leave a request the time to be answered with the labels that it has.
    return ChatNamer(config.namer_url, config.namer_model, timeout=config.timeout / 2)
