"""`Result.assign`, with its blocks of texts placed by workers. The blocks are the same, so the result is too."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

from subtopic.api.result import Result
from subtopic.base.documents import Documents
from subtopic.base.layout import Layout
from subtopic.base.progress import report
from subtopic.batch.parts import in_order
from subtopic.batch.saved import Saved
from subtopic.engine.algorithms.groups import Group
from subtopic.engine.maths.arrays import Floats, Ints
from subtopic.engine.model.model import Model
from subtopic.engine.text.corpus import Text
from subtopic.workers.jobs import Workers


@dataclass(frozen=True)
class Block:
    numbers: Ints
    texts: list[Text]
    layout: Layout

    def size(self) -> int:
        return sum(len(field) for text in self.texts for field in text)


@dataclass(frozen=True)
class AssignBlocks:
    saved: Saved

    def prepare(self) -> None:
        self.saved.prepare()

    def run(self, block: Block) -> list[Group]:
        return self.saved.result._model.classify_block(block.texts, block.numbers, block.layout, None)


@dataclass(frozen=True, eq=False)
class _SpreadModel(Model):
    workers: Workers

    def classify(
        self, texts: Sequence[Text], chosen: Ints, layout: Layout, vectors: Floats | None
    ) -> list[list[Group]]:
        cuts = self.blocks(chosen)
        blocks = (Block(numbers, [texts[text] for text in numbers.tolist()], layout) for numbers in cuts)
        placed: list[list[Group]] = []
        for _, result in in_order(self.workers, blocks, Block.size):
            report("Assigning documents", len(placed), len(cuts))
            placed.append(result())
        return placed


def assign(saved: Result, documents: Documents, names: Sequence[str] | None, workers: Workers) -> Result:
    """`workers` run `AssignBlocks` for the same saved result."""
    model = _SpreadModel(**{each.name: getattr(saved._model, each.name) for each in fields(Model)}, workers=workers)
    return replace(saved, _model=model).assign(documents, fields=names)
