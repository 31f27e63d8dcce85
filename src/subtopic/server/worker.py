"""The job of the server's worker processes."""

import logging
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from subtopic.api import clustering
from subtopic.base.options.semantic import BEST, STATIC
from subtopic.engine.meaning.built_in import ENGLISH, built_in
from subtopic.engine.meaning.encoders import load_encoder
from subtopic.engine.text.dictionaries import patterns
from subtopic.server.policy import Policy
from subtopic.server.replies import Refusal, Reply, refusal_of

Handler = Callable[..., Reply]  # A module's function. It gets the policy, then the arguments.
_WARMING_TEXTS = [f"{kind} {use}" for kind in ("red wine", "solar panel") for use in ("prices", "makers", "history")]


@dataclass(frozen=True)
class AnswerRequests:
    policy: Policy

    def prepare(self) -> None:
        """Loads the code and models, so that no request waits for them, and finds faults in the operator's options."""
        logging.disable()  # Parsers quote the input that they warn of.
        warnings.simplefilter("ignore")
        for algorithm in self.policy.algorithms.values():
            patterns(algorithm.stop_words + algorithm.banned_labels)
            options = algorithm.options()
            models = {name: getattr(algorithm, name) for name in options if options[name].operator_only}
            clustering.cluster(_WARMING_TEXTS, algorithm=algorithm.name, options=models)
        for encoder in self.policy.encoders:
            if encoder == STATIC:
                built_in(ENGLISH)
            elif encoder != BEST:  # Its two models are listed beside it.
                load_encoder(encoder)

    def run(self, request: tuple[Handler, tuple[Any, ...]]) -> Reply | Refusal:
        handler, arguments = request
        try:
            return handler(self.policy, *arguments)
        except Exception as error:
            return refusal_of(error)
