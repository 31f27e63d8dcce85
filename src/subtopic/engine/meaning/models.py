"""Loading a model by its name or folder: without torch where its settings allow, or else by sentence-transformers."""

from importlib.util import find_spec
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from subtopic.base.errors import SubtopicError
from subtopic.base.model_files import ModelFiles, model_files
from subtopic.base.options.semantic import TextEncoder
from subtopic.base.progress import tracked
from subtopic.engine.maths.arrays import Floats
from subtopic.engine.meaning.recipe import Module, UnsupportedError, modules_of, prompt_and_dimensions, read_recipe
from subtopic.engine.meaning.static import StaticTable, TokenisedTable

# Quantised files come first: they are several times quicker, and cluster as well.
_EXPORTS = (
    "onnx/model_quantized.onnx",
    "onnx/model_quint8_avx2.onnx",
    "model_quantized.onnx",
    "onnx/model.onnx",
    "model.onnx",
)
_WEIGHTS = "model.safetensors"
_TOKENIZER = "tokenizer.json"
_TEXTS_PER_REPORT = 512


def load_model(name: str) -> StaticTable | TextEncoder:
    try:
        return _load(name)
    except ModuleNotFoundError as error:
        raise SubtopicError(
            f"the encoder {name!r} needs {error.name}: install subtopic with its extra `models`"
        ) from error
    except SubtopicError:
        raise
    except Exception as error:  # The hub, the tokenizer and the runtime each have error types of their own.
        reason = " ".join(str(error).split())[:200]
        raise SubtopicError(f"cannot load the encoder {name!r} from a folder or the model hub: {reason}") from error


def _load(name: str) -> StaticTable | TextEncoder:
    if "/" not in name and not Path(name).is_dir() and find_spec("sentence_transformers"):
        return _by_sentence_transformers(name)  # It knows whose model a short name such as all-mpnet-base-v2 means.
    files = model_files(name)
    if not {_TOKENIZER, "modules.json", "config.json"}.intersection(files.names):
        raise SubtopicError(f"the encoder {name!r} needs tokenizer.json, and a static table or a transformer")
    try:
        modules = modules_of(files)
        if modules[0].file(_TOKENIZER) not in files.names:
            raise UnsupportedError(f"no {_TOKENIZER}")
        return _table(files, modules) if modules[0].kind == "StaticEmbedding" else _transformer(files, modules)
    except (UnsupportedError, ModuleNotFoundError) as error:
        if find_spec("sentence_transformers"):
            return _by_sentence_transformers(name)
        if isinstance(error, ModuleNotFoundError):
            raise
        raise SubtopicError(f"the encoder {name!r} has {error}; install sentence-transformers to use it") from None


def _table(files: ModelFiles, modules: list[Module]) -> StaticTable:
    first, *rest = modules
    prompt, dimensions = prompt_and_dimensions(files)
    if prompt or first.file(_WEIGHTS) not in files.names or any(module.kind != "Normalize" for module in rest):
        raise UnsupportedError("more than a plain table in safetensors")
    tensors = load_file(files.path(first.file(_WEIGHTS)))
    table = tensors["embeddings" if "embeddings" in tensors else "embedding.weight"][:, :dimensions]
    if "mapping" in tensors:
        table = table[tensors["mapping"]]
    if "weights" in tensors:
        table = table * tensors["weights"][:, None]
    return TokenisedTable(table.astype(np.float32), Tokenizer.from_file(str(files.path(first.file(_TOKENIZER)))))


def _transformer(files: ModelFiles, modules: list[Module]) -> TextEncoder:
    from subtopic.engine.meaning.bert import Bert, is_bert
    from subtopic.engine.meaning.transformer import Exported, Network, Transformer

    recipe, first = read_recipe(files, modules), modules[0]
    config = files.settings(first.file("config.json"))
    network: Network
    if is_bert(config) and first.file(_WEIGHTS) in files.names:
        network = Bert(config, files.path(first.file(_WEIGHTS)))
    elif export := next((file for file in map(first.file, _EXPORTS) if file in files.names), None):
        network = Exported(files.path(export))
    else:
        raise UnsupportedError("neither a BERT network in safetensors nor an ONNX export")
    return Transformer(network, files.path(first.file(_TOKENIZER)), recipe)


def _by_sentence_transformers(name: str) -> TextEncoder:
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(name)

    def encode(texts: list[str]) -> Floats:
        parts = [texts[start : start + _TEXTS_PER_REPORT] for start in range(0, len(texts), _TEXTS_PER_REPORT)]
        return np.vstack([model.encode(part, show_progress_bar=False) for part in tracked("Encoding", parts)])

    return encode
