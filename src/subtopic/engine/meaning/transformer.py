"""Sentence transformers in ONNX form."""

from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from subtopic.base.progress import tracked
from subtopic.engine.maths.arrays import Floats

_MOST_TOKENS = 256
_MOST_CHARACTERS = 20 * _MOST_TOKENS


class Transformer:
    def __init__(self, model: Path, tokenizer: Path, *, first_token: bool) -> None:
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        options.intra_op_num_threads = 1  # Texts are short: more threads only contend with other workers.
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)
        self._first_token = first_token

    def __call__(self, texts: list[str]) -> Floats:
        # One text at a time: a quantised model scales by the whole batch, so a vector would depend on its neighbours.
        return np.array([self._vector(text) for text in tracked("Encoding", texts)])

    def _vector(self, text: str) -> Floats:
        encoded = self._tokenizer.encode(text[:_MOST_CHARACTERS])
        ids = np.array([encoded.ids], dtype=np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states = self._session.run(None, {name: feed[name] for name in self._inputs})[0][0]
        vector: Floats = states if states.ndim == 1 else states[0] if self._first_token else states.mean(axis=0)
        return vector
