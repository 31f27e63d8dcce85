"""A sentence transformer that gives the vectors which a table learns from."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from tokenizers import Tokenizer

_BATCH_TOKENS = 768
_KEPT_AT_ONCE = 10_000  # Texts. An interrupted run loses no more than these.
_LONGEST_TEXT = 48  # In tokens.


class Teacher:
    """It runs in 8 bits, which is twice as quick, and keeps every vector that it has worked out in `folder`."""

    def __init__(self, name: str, folder: Path) -> None:
        self._name = name
        self._folder = folder / name.rpartition("/")[2]
        self._folder.mkdir(parents=True, exist_ok=True)
        self.tokenizer = Tokenizer.from_file(hf_hub_download(name, "tokenizer.json"))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(_LONGEST_TEXT)

    def vectors(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """texts × dimensions: the mean of each text's tokens, not normalised."""
        known = self._kept()
        new = [text for text in dict.fromkeys(texts) if text not in known]
        for start in range(0, len(new), _KEPT_AT_ONCE):
            some = new[start : start + _KEPT_AT_ONCE]
            rows = _in_bytes(self._encode(some))
            unfinished = self._folder / f"{uuid4()}.part"
            with unfinished.open("wb") as file:
                np.savez_compressed(file, texts=some, rows=rows)
            unfinished.rename(unfinished.with_suffix(".npz"))
            known.update(zip(some, rows, strict=True))
        return np.array([known[text]["vector"] * known[text]["scale"] for text in texts], np.float32)

    def _kept(self) -> dict[str, np.void]:
        known: dict[str, np.void] = {}
        for file in self._folder.glob("*.npz"):
            with np.load(file) as kept:
                known.update(zip(kept["texts"].tolist(), kept["rows"], strict=True))
        return known

    def _encode(self, texts: list[str]) -> NDArray[np.float32]:
        tokens = [encoding.ids for encoding in self.tokenizer.encode_batch_fast(texts)]
        order = sorted(range(len(texts)), key=lambda text: len(tokens[text]))
        means = []
        for length, group in groupby((tokens[text] for text in order), len):  # Equal lengths need no padding.
            alike = np.array(list(group))
            for batch in np.array_split(alike, 1 + len(alike) * length // _BATCH_TOKENS):
                means.append(self._session.run(None, {"tokens": batch})[0])
        return np.vstack(means)[np.argsort(order)]

    @cached_property
    def _session(self) -> onnxruntime.InferenceSession:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        with TemporaryDirectory() as folder:
            return onnxruntime.InferenceSession(_exported(self._name, Path(folder)), options)


def _in_bytes(vectors: NDArray[np.float32]) -> NDArray[np.void]:
    """For each row, a `vector` of bytes and the `scale` by which to multiply it."""
    rows = np.empty(len(vectors), [("scale", "<f4"), ("vector", "i1", vectors.shape[1])])
    rows["scale"] = np.abs(vectors).max(axis=1) / 127
    rows["vector"] = np.round(vectors / rows["scale"][:, None])
    return rows


def _exported(name: str, folder: Path) -> Path:
    import torch
    from onnxruntime.quantization import quantize_dynamic
    from transformers import AutoModel

    class MeanOfTokens(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.model = AutoModel.from_pretrained(name, attn_implementation="eager")

        def forward(self, tokens: torch.Tensor) -> torch.Tensor:
            return self.model.encoder(self.model.embeddings(tokens))[0].mean(dim=1)

    exact, quantised = folder / "float32.onnx", folder / "int8.onnx"
    example = (torch.ones((2, 4), dtype=torch.long),)
    axes = {"tokens": {0: "texts", 1: "tokens"}}
    torch.onnx.export(MeanOfTokens().eval(), example, exact, input_names=["tokens"], dynamic_axes=axes, dynamo=False)
    quantize_dynamic(exact, quantised, op_types_to_quantize=["MatMul"], per_channel=True, reduce_range=True)
    return quantised
