"""BERT (Devlin et al., 2019), run by ONNX Runtime from a model's safetensors file.

Its matrix products are in 8-bit integers, which is about twice as quick. Exported 8-bit models scale a whole
batch by one factor. Here each token has its own, so a text's vector doesn't depend on the texts beside it.
"""

import json
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from subtopic.engine.maths.arrays import Floats, Ints
from subtopic.engine.meaning.onnx_graph import Graph, Value
from subtopic.engine.meaning.recipe import UnsupportedError
from subtopic.engine.meaning.transformer import session_of

_PLAIN = {"hidden_act": "gelu", "position_embedding_type": "absolute", "is_decoder": False, "auto_map": None}
_FLOAT_TYPES = {"F32": np.float32, "F16": np.float16}

_LARGEST_WEIGHT = 63  # With an eighth bit, sums overflow on x86 processors that lack VNNI.
_STEP, _ZERO = np.array([1 / 127], np.float32), np.array([128], np.uint8)  # Bytes stand for -1 to 1.


def is_bert(config: dict[str, Any]) -> bool:
    return config.get("model_type") == "bert" and all(config.get(key, usual) == usual for key, usual in _PLAIN.items())


class Bert:
    batch_tokens = 256  # Larger batches are no quicker.

    def __init__(self, config: dict[str, Any], file: Path) -> None:
        weights = _mapped(file)
        self._words, self._positions, self._segments = (
            weights[f"embeddings.{kind}_embeddings.weight"] for kind in ("word", "position", "token_type")
        )
        self._session = session_of(_Layers(config, weights).model(), rewrite=False)

    def __call__(self, tokens: Ints) -> Floats:
        """texts × tokens -> texts × tokens × dimensions."""
        embedded = self._words[tokens].astype(np.float32) + self._positions[: tokens.shape[1]] + self._segments[0]
        states: Floats = self._session.run(None, {Graph.INPUT: embedded})[0]
        return states


class _Rounded(NamedTuple):
    """States as bytes, each token's as shares of its largest value."""

    whole: Value
    largest: Value


class _Layers:
    """Builds the graph from the summed embeddings to the last layer's states."""

    def __init__(self, config: dict[str, Any], weights: dict[str, Floats]) -> None:
        self._config, self._weights, self._graph = config, weights, Graph()
        self._apply = self._graph.apply

    def model(self) -> bytes:
        states = self._normalised(Graph.INPUT, "embeddings")
        for number in range(self._config["num_hidden_layers"]):
            layer = f"encoder.layer.{number}"
            states = self._added(states, self._attention(states, layer), f"{layer}.attention.output")
            widened = self._linear(self._rounded(states), f"{layer}.intermediate.dense", "com.microsoft.BiasGelu")
            states = self._added(states, widened, f"{layer}.output")
        return self._graph.model(states)

    def _attention(self, states: Value, layer: str) -> Value:
        rounded = self._rounded(states)
        roles = (self._linear(rounded, f"{layer}.attention.self.{role}") for role in ("query", "key", "value"))
        return self._apply("com.microsoft.MultiHeadAttention", *roles, num_heads=self._config["num_attention_heads"])

    def _added(self, states: Value, update: Value, part: str) -> Value:
        return self._normalised(self._apply("Add", states, self._linear(self._rounded(update), f"{part}.dense")), part)

    def _normalised(self, states: Value, part: str) -> Value:
        epsilon = float(self._config.get("layer_norm_eps", 1e-12))
        return self._apply("LayerNormalization", states, *self._parameters(f"{part}.LayerNorm"), epsilon=epsilon)

    def _rounded(self, states: Value) -> _Rounded:
        largest = self._apply("ReduceMax", self._apply("Abs", states), axes=[2])
        return _Rounded(self._apply("QuantizeLinear", self._apply("Div", states, largest), _STEP, _ZERO), largest)

    def _linear(self, states: _Rounded, part: str, adding_bias: str = "Add") -> Value:
        """states @ weight.T + bias. Each row of the weights is scaled to fill the integers, as each token is."""
        weight, bias = self._parameters(part)
        step = np.maximum(np.abs(weight).max(axis=1) / _LARGEST_WEIGHT, np.finfo(np.float32).tiny)
        whole = np.rint(weight / step[:, None]).astype(np.int8).T
        product = self._apply("com.microsoft.MatMulIntegerToFloat", states.whole, whole, _STEP, step, _ZERO)
        return self._apply(adding_bias, self._apply("Mul", product, states.largest), bias)

    def _parameters(self, part: str) -> list[Floats]:
        try:
            return [np.asarray(self._weights[f"{part}.{kind}"], np.float32) for kind in ("weight", "bias")]
        except KeyError as error:
            raise UnsupportedError(f"weights that lack {error}") from None


def _mapped(file: Path) -> dict[str, Floats]:
    """The weights, left on disk: few rows of a multilingual vocabulary's 384 MB are ever read."""
    content = np.asarray(np.memmap(file, mode="r"))
    start = 8 + int.from_bytes(content[:8].tobytes(), "little")
    weights = {
        name.removeprefix("bert."): content[start:][slice(*entry["data_offsets"])].view(kind).reshape(entry["shape"])
        for name, entry in json.loads(content[8:start].tobytes()).items()
        if (kind := _FLOAT_TYPES.get(entry.get("dtype")))
    }
    if "embeddings.word_embeddings.weight" not in weights:
        raise UnsupportedError("weights that are not 16-bit or 32-bit floats under BERT's names")
    return weights
