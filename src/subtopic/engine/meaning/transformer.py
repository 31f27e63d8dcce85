"""A sentence transformer: texts to tokens, tokens through a network, and the network's states to one vector each."""

from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Protocol

import numpy as np
import onnxruntime
from tokenizers import Tokenizer, normalizers

from subtopic.base.cores import thread_count
from subtopic.base.progress import report
from subtopic.engine.maths.arrays import Floats, Ints
from subtopic.engine.meaning.recipe import Recipe, UnsupportedError

_CHARACTERS_PER_TOKEN = 20  # Generous: it only saves cutting up the rest of a very long text.
_TOKENISED_AT_ONCE = 1000


class Network(Protocol):
    batch_tokens: int

    def __call__(self, tokens: Ints) -> Floats:
        """texts × tokens, without padding -> texts × tokens × dimensions."""


class Transformer:
    def __init__(self, network: Network, tokenizer: Path, recipe: Recipe) -> None:
        self._network, self._recipe = network, recipe
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(recipe.most_tokens)
        if recipe.lower_case:
            steps = [normalizers.Lowercase(), self._tokenizer.normalizer]
            self._tokenizer.normalizer = normalizers.Sequence([step for step in steps if step is not None])
        prompt = self._tokenizer.encode(recipe.prompt)
        # The mark that opens a text counts as part of the prompt, but the one that closes it doesn't.
        self._prompt_tokens = len(prompt) - prompt.special_tokens_mask[-1] if recipe.prompt else 0

    def __call__(self, texts: list[str]) -> Floats:
        tokens = self._tokens(texts)
        batches = _batches(tokens, self._network.batch_tokens)
        vectors: dict[int, Floats] = {}
        # Each batch runs on one thread, which is quicker than sharing it out, and gives the same digits on any number.
        with ThreadPoolExecutor(thread_count()) as threads:
            encoded = threads.map(lambda batch: self._vectors(np.stack([tokens[text] for text in batch])), batches)
            try:
                for done, (batch, rows) in enumerate(zip(batches, encoded, strict=True)):
                    report("Encoding", done, len(batches))
                    vectors.update(zip(batch, rows, strict=True))
            finally:
                threads.shutdown(cancel_futures=True)  # After Ctrl-C, the other batches must not run.
        return np.array([vectors[text] for text in range(len(texts))], np.float32)

    def _tokens(self, texts: list[str]) -> list[Ints]:
        longest = _CHARACTERS_PER_TOKEN * self._recipe.most_tokens
        tokens: list[Ints] = []
        for start in range(0, len(texts), _TOKENISED_AT_ONCE):
            prompted = [self._recipe.prompt + text[:longest] for text in texts[start : start + _TOKENISED_AT_ONCE]]
            # A text that leaves no token still needs a vector.
            tokens += (np.array(each.ids or [0], np.int64) for each in self._tokenizer.encode_batch_fast(prompted))
        return tokens

    def _vectors(self, tokens: Ints) -> list[Floats]:
        return [self._recipe.vector(states, self._prompt_tokens) for states in self._network(tokens)]


class Exported:
    """A network that its makers exported to ONNX."""

    batch_tokens = 1  # One text at a time: an 8-bit export scales by the whole batch, which would change each vector.

    def __init__(self, file: Path) -> None:
        self._session = session_of(file, rewrite=True)
        self._inputs = [each.name for each in self._session.get_inputs()]
        if unknown := set(self._inputs) - set(_feed(np.zeros((1, 1), np.int64))):
            raise UnsupportedError(f"the input {min(unknown)}")

    def __call__(self, tokens: Ints) -> Floats:
        feed = _feed(tokens)
        states: Floats = self._session.run(None, {name: feed[name] for name in self._inputs})[0]
        return states[:, None] if states.ndim == 2 else states  # Some exports do their own pooling.


def session_of(model: Path | bytes, *, rewrite: bool) -> onnxruntime.InferenceSession:
    """`rewrite` lets the runtime fuse nodes. That speeds up exports, but slows down a graph written for speed."""
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    options.intra_op_num_threads = 1
    if not rewrite:
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def _batches(tokens: list[Ints], most_tokens: int) -> list[list[int]]:
    """The texts' numbers in batches of one length each, so that none needs padding."""
    by_length = defaultdict(list)
    for text, its_tokens in enumerate(tokens):
        by_length[len(its_tokens)].append(text)
    batches = []
    for length, texts in by_length.items():
        size = max(1, most_tokens // length)
        batches += [texts[start : start + size] for start in range(0, len(texts), size)]
    return batches


def _feed(tokens: Ints) -> dict[str, Ints]:
    return {
        "input_ids": tokens,
        "attention_mask": np.ones_like(tokens),
        "token_type_ids": np.zeros_like(tokens),
        "position_ids": np.arange(tokens.shape[1], dtype=np.int64)[None],
    }
