"""What `--encoder best` costs, beside ONNX Runtime alone on exports of the same model."""

import time

import numpy as np
import onnxruntime
from harness import SUBTOPIC, Bench, cost, heading, output, row
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

EXPORTED = "Xenova/all-MiniLM-L6-v2"
EXPORTS = {"32-bit": "onnx/model.onnx", "8-bit": "onnx/model_quantized.onnx"}
BATCH = 32


def against_bare_runtime(bench: Bench) -> None:
    (task,) = bench.tasks("corpora/banking")
    output(*SUBTOPIC, "cluster", "--example", "--encoder", "best")  # The download isn't timed.
    whole = cost(*SUBTOPIC, "cluster", bench.written(task["documents"]), "--encoder", "best", "--format", "json")
    heading("Whole banking", "Seconds", "The command takes")
    row(f"The command with `best`, in {whole.megabytes:.0f} MB", f"{whole.seconds:.1f}", "")
    texts = [f"{document['title']} {document['snippet']}".strip() for document in task["documents"]]
    for name, file in EXPORTS.items():
        seconds = _encoding_seconds(texts, hf_hub_download(EXPORTED, file))
        row(f"Encoding alone, with the {name} export", f"{seconds:.1f}", f"{whole.seconds / seconds:.2f} times as long")


def _encoding_seconds(texts: list[str], model: str) -> float:
    """Batched by length, on every core."""
    tokenizer = Tokenizer.from_file(hf_hub_download(EXPORTED, "tokenizer.json"))
    tokenizer.no_padding()
    start = time.perf_counter()
    session = onnxruntime.InferenceSession(model)
    tokens = sorted((each.ids for each in tokenizer.encode_batch(texts)), key=len)
    for first in range(0, len(tokens), BATCH):
        batch = tokens[first : first + BATCH]
        ids = np.array([each + [0] * (len(batch[-1]) - len(each)) for each in batch])
        session.run(None, {"input_ids": ids, "attention_mask": np.sign(ids), "token_type_ids": np.zeros_like(ids)})
    return time.perf_counter() - start
