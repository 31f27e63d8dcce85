"""The job of `subtopic batch`: each line is a list of documents to cluster."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from subtopic.api import clustering
from subtopic.api.naming import with_names
from subtopic.base.errors import SubtopicError
from subtopic.base.naming import Namer
from subtopic.base.options import Algorithm
from subtopic.base.options.semantic import STATIC
from subtopic.batch.lines import Answers, failure, id_of, joined
from subtopic.batch.parts import Line, Part
from subtopic.readers import parse_json
from subtopic.writers.json_file import json_line

# A part takes about a tenth of a second: long beside the cost of sending it, and little to lose in an interruption.
PART_LINES = 16
PART_BYTES = 128_000


@dataclass(frozen=True)
class ClusterLines:
    algorithm: Algorithm
    query: str | None = None  # Like the language, it overrides each line's own.
    language: str | None = None
    fields: list[str] | None = None
    order: Literal["typical", "rank"] = "typical"
    vectors: str | None = None
    diversify: int | None = None
    namer: Namer | None = None
    categories: dict[str, list[Any]] | None = None

    def identity(self) -> str:
        return repr((self, model_files(getattr(self.algorithm, "encoder", None))))

    def prepare(self) -> None:
        # What is wrong with the settings shows on any documents.
        clustering.cluster(["red apple", "red apples", "green pear"], algorithm=self.algorithm, language=self.language)

    def run(self, part: Part) -> Answers:
        return joined(map(self._answer, part))

    def _answer(self, line: Line) -> Answers:
        number, content = line
        task = None
        try:
            task = parse_json(content, f"line {number}")
            return Answers(json_line({"id": id_of(task, number), **self._topics(task)}))
        except Exception as error:  # Not even a fault of ours, or a lack of memory, may cost another line.
            return failure(line, error, task)

    def _topics(self, task: Any) -> dict[str, Any]:
        if not isinstance(task, dict) or not isinstance(task.get("documents"), list):
            raise SubtopicError('expected an object with a list of "documents"')
        result = clustering.cluster(
            task["documents"],
            query=task.get("query") if self.query is None else self.query,
            algorithm=self.algorithm,
            language=task.get("language") if self.language is None else self.language,
            fields=self.fields,
            vectors=self.vectors,
            order=self.order,
            categories=self.categories,
        )
        top = {"diversified": result.diversify(self.diversify)} if self.diversify else {}
        return with_names(result, self.namer).to_dict() | top


def model_files(encoder: Any) -> list[tuple[str, int, int]]:
    """The state of an encoder's folder, whose name may stay while the model in it changes."""
    files = sorted(Path(encoder).rglob("*")) if isinstance(encoder, str) and encoder != STATIC else []
    return [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files if file.is_file()]
