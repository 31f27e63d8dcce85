"""What a model's own settings say to do before and after its network, as sentence-transformers reads them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from safetensors.numpy import load_file

from subtopic.base.model_files import ModelFiles
from subtopic.engine.maths.arrays import Floats, unit_rows

Step: TypeAlias = Callable[[Floats], Floats]  # Of one text's vector.

# Each takes one text's states (tokens × dimensions) and the tokens' places, counted from 1.
_POOLINGS: dict[str, Callable[[Floats, Floats], Floats]] = {
    "cls": lambda states, _: states[0],
    "max": lambda states, _: states.max(axis=0),
    "mean": lambda states, _: states.mean(axis=0),
    "mean_sqrt_len_tokens": lambda states, _: states.sum(axis=0) / len(states) ** 0.5,
    "weightedmean": lambda states, places: np.average(states, axis=0, weights=places),
    "lasttoken": lambda states, _: states[-1],
}
# Older files have a flag for each pooling, in the same order.
_POOLING_FLAGS = "cls_token max_tokens mean_tokens mean_sqrt_len_tokens weightedmean_tokens lasttoken".split()
_ACTIVATIONS: dict[str, Step] = {"Tanh": np.tanh, "Identity": np.asarray, "ReLU": partial(np.maximum, 0)}

# Settings that must have these values, if they are given at all.
_USUAL = {
    "transformer_task": "feature-extraction",
    "modality_config": {"text": {"method": "forward", "method_output_name": "last_hidden_state"}},
    "module_input_name": "sentence_embedding",
    "use_residual": False,
}
_PLAIN_LENGTH = 512


class UnsupportedError(Exception):
    """The model has something that only sentence-transformers can run. The message names it."""


class Module(NamedTuple):
    """One entry of modules.json."""

    kind: str
    folder: str

    def file(self, name: str) -> str:
        return str(PurePosixPath(self.folder, name))


@dataclass(frozen=True)
class Recipe:
    prompt: str
    lower_case: bool
    most_tokens: int
    poolings: tuple[str, ...]
    pools_prompt: bool
    steps: tuple[Step, ...]
    dimensions: int | None  # Those that are kept.

    def vector(self, states: Floats, prompt_tokens: int) -> Floats:
        """One text's vector, from its tokens' states."""
        first = 0 if self.pools_prompt else min(prompt_tokens, len(states) - 1)
        places = np.arange(first + 1, len(states) + 1, dtype=np.float32)
        vector = np.concatenate([_POOLINGS[pooling](states[first:], places) for pooling in self.poolings])
        for step in self.steps:
            vector = step(vector)
        return vector[: self.dimensions]


def modules_of(files: ModelFiles) -> list[Module]:
    if listed := files.settings("modules.json"):
        return [Module(_kind(entry["type"]), entry["path"]) for entry in listed]
    # Some model2vec folders name no type; a transformer's always names its own.
    if "model.safetensors" in files.names and files.settings("config.json").get("model_type") in (None, "model2vec"):
        return [Module("StaticEmbedding", "")]
    return [Module("Transformer", ""), Module("Pooling", "1_Pooling")]


def prompt_and_dimensions(files: ModelFiles) -> tuple[str, int | None]:
    settings = files.settings("config_sentence_transformers.json")
    if (kind := settings.get("model_type", "SentenceTransformer")) != "SentenceTransformer":
        raise UnsupportedError(f"the type {kind}")
    return (settings.get("prompts") or {}).get(settings.get("default_prompt_name")) or "", settings.get("truncate_dim")


def read_recipe(files: ModelFiles, modules: list[Module]) -> Recipe:
    if [module.kind for module in modules[:2]] != ["Transformer", "Pooling"]:
        raise UnsupportedError(f"the modules {', '.join(module.kind for module in modules)}")
    network, pooler, *rest = modules
    reading = _understood(
        files.settings(network.file("sentence_bert_config.json")),
        "max_seq_length do_lower_case module_output_name unpad_inputs",
    )
    pooling = files.settings(pooler.file("config.json"))
    prompt, dimensions = prompt_and_dimensions(files)
    return Recipe(
        prompt=prompt,
        lower_case=bool(reading.get("do_lower_case")),
        most_tokens=reading.get("max_seq_length") or _network_length(files, network),
        poolings=_poolings(pooling),
        pools_prompt=pooling.get("include_prompt", True),
        steps=tuple(_step(files, module) for module in rest),
        dimensions=dimensions,
    )


def _kind(class_name: str) -> str:
    """A class from another package keeps its whole name, so it never passes for one that is known here."""
    return class_name.rpartition(".")[2] if class_name.startswith("sentence_transformers.") else class_name


def _understood(settings: dict[str, Any], known: str) -> dict[str, Any]:
    for name, value in settings.items():
        if value and name not in known.split() and value != _USUAL.get(name):
            raise UnsupportedError(f"the setting {name}")
    return settings


def _network_length(files: ModelFiles, network: Module) -> int:
    positions = files.settings(network.file("config.json")).get("max_position_embeddings", _PLAIN_LENGTH)
    return int(min(files.settings(network.file("tokenizer_config.json")).get("model_max_length", positions), positions))


def _poolings(settings: dict[str, Any]) -> tuple[str, ...]:
    flags = zip(_POOLINGS, _POOLING_FLAGS, strict=True)
    named = settings.get("pooling_mode") or [name for name, flag in flags if settings.get(f"pooling_mode_{flag}")]
    poolings = (named,) if isinstance(named, str) else tuple(named or ["mean"])
    if unknown := set(poolings) - set(_POOLINGS):
        raise UnsupportedError(f"the pooling {min(unknown)}")
    return poolings


def _step(files: ModelFiles, module: Module) -> Step:
    if module.kind == "Normalize":
        return lambda vector: unit_rows(vector[None])[0]
    if module.kind != "Dense" or module.file("model.safetensors") not in files.names:
        raise UnsupportedError(f"the module {module.kind}" + " without safetensors" * (module.kind == "Dense"))
    settings = _understood(
        files.settings(module.file("config.json")),
        "in_features out_features bias activation_function module_output_name",
    )
    activation = settings.get("activation_function", "Tanh").rpartition(".")[2]
    if activation not in _ACTIVATIONS:
        raise UnsupportedError(f"the activation {activation}")
    layer = load_file(files.path(module.file("model.safetensors")))
    return lambda vector: _ACTIVATIONS[activation](layer["linear.weight"] @ vector + layer.get("linear.bias", 0))
