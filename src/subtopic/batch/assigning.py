"""`Result.assign`, with its blocks of texts placed by workers. The blocks are the same, so the result is too."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace

from subtopic.api.result import Result
from subtopic.base.documents import Documents
from subtopic.base.progress import report
from subtopic.batch.parts import in_order
from subtopic.batch.saved import Saved
from subtopic.engine.algorithms.groups import Group
from subtopic.engine.maths.arrays import Ints
from subtopic.engine.model.model import Model
from subtopic.workers.jobs import Workers


@dataclass(frozen=True)
class AssignBlocks:
    saved: Saved

    def prepare(self) -> None:
        self.saved.prepare()

    def run(self, texts: list[str]) -> Sequence[Group]:
        model = self.saved.result._model
        return model.classify(model.classifier.points(texts, None))


@dataclass(frozen=True, eq=False)
class _SpreadModel(Model):
    workers: Workers

    def classified(self, blocks: Sequence[Ints]) -> Iterator[Sequence[Group]]:
        answers = in_order(self.workers, map(self.strings, blocks), lambda texts: sum(map(len, texts)))
        for done, (_, answer) in enumerate(answers):
            report("Assigning documents", done, len(blocks))
            yield answer()


def assign(saved: Result, documents: Documents, names: Sequence[str] | None, workers: Workers) -> Result:
    """`workers` run `AssignBlocks` for the same saved result."""
    model = _SpreadModel(**{each.name: getattr(saved._model, each.name) for each in fields(Model)}, workers=workers)
    return replace(saved, _model=model).assign(documents, fields=names)
