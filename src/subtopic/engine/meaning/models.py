"""Finding a model's files, in a folder or on the Hugging Face Hub."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeAlias

from safetensors.numpy import load_file

from subtopic.base.errors import SubtopicError
from subtopic.base.options.semantic import TextEncoder
from subtopic.engine.meaning.static import StaticTable

Fetch: TypeAlias = Callable[[str], Path]

# Quantised files come first: they are several times quicker, and cluster as well.
_ONNX_FILES = (
    "onnx/model_quantized.onnx",
    "onnx/model_quint8_avx2.onnx",
    "model_quantized.onnx",
    "onnx/model.onnx",
    "model.onnx",
)
_TABLE_FILE = "model.safetensors"
_POOLING_FILE = "1_Pooling/config.json"


def load_model(name: str) -> StaticTable | TextEncoder:
    try:
        return _load(name, *(_in_folder(Path(name)) if Path(name).is_dir() else _on_hub(name)))
    except ImportError as error:
        raise SubtopicError(
            f"the encoder {name!r} needs {error.name}: install subtopic with its extra `models`"
        ) from error
    except SubtopicError:
        raise
    except Exception as error:  # The hub, the tokenizer and the runtime each have error types of their own.
        reason = " ".join(str(error).split())[:200]
        raise SubtopicError(f"cannot load the encoder {name!r} from a folder or the model hub: {reason}") from error


def _load(name: str, files: set[str], fetch: Fetch) -> StaticTable | TextEncoder:
    if "tokenizer.json" in files:
        if _TABLE_FILE in files and _is_table(files, fetch):
            tensors = load_file(fetch(_TABLE_FILE))
            table = tensors["embeddings"][tensors["mapping"]] if "mapping" in tensors else tensors["embeddings"]
            return StaticTable(
                table * tensors["weights"][:, None] if "weights" in tensors else table, fetch("tokenizer.json")
            )
        if model := next((file for file in _ONNX_FILES if file in files), None):
            from subtopic.engine.meaning.transformer import Transformer

            first_token = bool(_settings(_POOLING_FILE, files, fetch).get("pooling_mode_cls_token"))
            return Transformer(fetch(model), fetch("tokenizer.json"), first_token=first_token)
    raise SubtopicError(f"the encoder {name!r} needs tokenizer.json, and a model2vec table or an ONNX model")


def _in_folder(folder: Path) -> tuple[set[str], Fetch]:
    wanted = (*_ONNX_FILES, _TABLE_FILE, _POOLING_FILE, "config.json", "tokenizer.json")
    return {file for file in wanted if (folder / file).is_file()}, folder.joinpath


def _on_hub(name: str) -> tuple[set[str], Fetch]:
    import huggingface_hub

    if name.startswith((".", "/", "~")) or name.count("/") != 1:
        raise SubtopicError(f"the encoder {name!r} is not `static`, a folder, or a hub name like owner/model")
    # A model that is already here is used without asking the hub, so that it also works offline.
    tokenizer = huggingface_hub.try_to_load_from_cache(name, "tokenizer.json")
    if isinstance(tokenizer, str):
        files, fetch = _in_folder(Path(tokenizer).parent)
        if files.intersection(_ONNX_FILES) or (_TABLE_FILE in files and _is_table(files, fetch)):
            return files, fetch
    download = partial(huggingface_hub.hf_hub_download, name)
    return set(huggingface_hub.list_repo_files(name)), lambda file: Path(download(file))


def _is_table(files: set[str], fetch: Fetch) -> bool:
    # Some model2vec folders name no type; a transformer's always names its own.
    return _settings("config.json", files, fetch).get("model_type", "model2vec") == "model2vec"


def _settings(file: str, files: set[str], fetch: Fetch) -> dict[str, object]:
    return dict(json.loads(fetch(file).read_bytes())) if file in files else {}
