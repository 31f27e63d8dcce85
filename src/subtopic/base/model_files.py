"""A model's files, in a folder or on the Hugging Face Hub. Nothing else downloads a model."""

import io
import json
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from subtopic.base.errors import SubtopicError
from subtopic.base.files import replacing
from subtopic.base.progress import Listener, current_listener


@dataclass(frozen=True)
class ModelFiles:
    names: Collection[str]  # Paths within the model, with forward slashes.
    path: Callable[[str], Path]  # Downloads the file, if it isn't here yet.

    def settings(self, name: str) -> Any:
        """A JSON file's content, which is empty if the model has no such file."""
        return json.loads(self.path(name).read_bytes()) if name in self.names else {}


def model_files(model: str) -> ModelFiles:
    if Path(model).is_dir():
        return _in_folder(Path(model))
    if model.startswith((".", "/", "~")) or model.count("/") != 1:
        raise SubtopicError(f"the encoder {model!r} is not `static`, `best`, a folder, or a hub name like owner/model")
    return _on_hub(model)


def _in_folder(folder: Path) -> ModelFiles:
    files = [*folder.glob("*"), *folder.glob("*/*")]
    return ModelFiles({file.relative_to(folder).as_posix() for file in files}, folder.joinpath)


def _on_hub(model: str) -> ModelFiles:
    """The hub's cache can't tell a file that a model lacks from one not fetched yet, so the list of files is kept."""
    import huggingface_hub as hub
    from huggingface_hub.constants import HF_ASSETS_CACHE

    listing = Path(HF_ASSETS_CACHE, "subtopic", model.replace("/", "--") + ".json")
    if listing.is_file():
        return ModelFiles(json.loads(listing.read_bytes()), partial(_fetched, model))
    try:
        names = hub.list_repo_files(model)
    except Exception:  # Whatever keeps the hub away, a copy that another program fetched will do.
        if isinstance(tokenizer := hub.try_to_load_from_cache(model, "tokenizer.json"), str):
            return _in_folder(Path(tokenizer).parent)
        raise
    with suppress(OSError, SubtopicError):  # The cache may be read-only.
        listing.parent.mkdir(parents=True, exist_ok=True)
        with replacing(listing) as file:
            file.write(json.dumps(names).encode())
    return ModelFiles(names, partial(_fetched, model))


def _fetched(model: str, name: str) -> Path:
    import huggingface_hub as hub

    if isinstance(cached := hub.try_to_load_from_cache(model, name), str):
        return Path(cached)
    listener = current_listener()
    bar = listener and _bar_for(listener, f"Downloading {model.partition('/')[2]}")
    return Path(hub.hf_hub_download(model, name, tqdm_class=bar))


def _bar_for(listener: Listener, stage: str) -> Any:
    """A stand-in for the hub's own progress bar, which would draw over the listener's."""
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, **settings: Any) -> None:
            super().__init__(total=settings.get("total"), initial=settings.get("initial", 0), file=io.StringIO())

        def display(self, *_: Any, **__: Any) -> None:
            listener(stage, int(self.n), int(self.total or 1))

    return Bar
