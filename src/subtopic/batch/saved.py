"""A saved result that travels to workers."""

import hashlib
import tempfile
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from subtopic.api.clustering import load
from subtopic.base.errors import SubtopicError
from subtopic.batch.tasks import model_files

if TYPE_CHECKING:
    from subtopic.api.result import Result


@dataclass(frozen=True)
class Saved:
    """The file is read once, so that replacing it during a run changes nothing."""

    name: str
    content: bytes = field(repr=False)
    encoder: str | None

    @cached_property
    def result(self) -> "Result":
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "saved")
            file.write_bytes(self.content)
            try:
                return load(file, encoder=self.encoder)
            except SubtopicError as error:
                raise type(error)(str(error).replace(str(file), self.name)) from error

    def prepare(self) -> None:
        self.result.assign(["This loads the encoder."])

    def identity(self) -> str:
        encoder = self.encoder or getattr(self.result.algorithm, "encoder", None)
        return repr((hashlib.sha256(self.content).hexdigest(), encoder, model_files(encoder)))

    def __getstate__(self) -> dict[str, Any]:
        return {"name": self.name, "content": self.content, "encoder": self.encoder}
