"""What a result remembers, so that it can take new documents and explain itself."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from subtopic.base.layout import Layout
from subtopic.base.options import Algorithm
from subtopic.base.progress import tracked
from subtopic.engine.algorithms.groups import Group, Seeds, renumbered, restricted, root_of, united
from subtopic.engine.maths.arrays import Floats, Ints
from subtopic.engine.maths.points import Points
from subtopic.engine.maths.threads import one_thread
from subtopic.engine.model.classifier import Classifier
from subtopic.engine.text.distinct import Distinct, joined_text
from subtopic.engine.text.lexicon import Lexicon

BLOCK = 10_000  # Texts read at a time, once the topics are known.


@dataclass(frozen=True, eq=False)
class Model:
    options: Algorithm
    classifier: Classifier
    groups: Sequence[Group]  # Their members are places among the distinct texts.
    strays: Seeds  # The centres of no topic.

    # The documents that the groups hold.
    layout: Layout
    distinct: Distinct
    vectors: Floats | None  # The caller's, one for each distinct text.

    @property
    def lexicon(self) -> Lexicon:
        return self.classifier.lexicon

    def assign(self, distinct: Distinct, layout: Layout, vectors: Floats | None) -> "Model":
        """The same topics, holding other texts. A text that they hold already keeps its topics."""
        seen = np.array([self.numbers.get(joined_text(text), -1) for text in distinct.texts], dtype=np.intp)
        old, new = (seen >= 0).nonzero()[0], (seen < 0).nonzero()[0]
        groups = renumbered(restricted(_unmarked(self.groups), seen[old], len(self.distinct.texts)), old)
        return replace(self, groups=groups, layout=layout, distinct=distinct, vectors=vectors).extended(new)

    @one_thread()
    def extended(self, texts: Ints) -> "Model":
        """With some more of its distinct texts in the groups."""
        if not self.groups or not len(texts):
            return self
        blocks = [texts[start : start + BLOCK] for start in range(0, len(texts), BLOCK)]
        trees = [renumbered(groups, block) for groups, block in zip(self.classified(blocks), blocks, strict=True)]
        return replace(self, groups=united([self.groups, *trees]))

    def classified(self, blocks: Sequence[Ints]) -> Iterable[Sequence[Group]]:
        """The groups once for each block of its texts."""
        return (self.classify(self.points(block)) for block in tracked("Assigning documents", blocks))

    def classify(self, points: Points) -> Sequence[Group]:
        return self.classifier.classify(self.root, points, assign_all=self.options.assign_all)

    def points(self, texts: Ints) -> Points:
        """Some of its distinct texts, in the space of its topics."""
        return self.classifier.points(self.strings(texts), None if self.vectors is None else self.vectors[texts])

    def strings(self, texts: Ints) -> list[str]:
        return [joined_text(self.distinct.texts[text]) for text in texts.tolist()]

    def vectors_of(self, texts: Ints) -> Floats | None:
        """From the caller or a transformer, if either gives any."""
        return self.classifier.vectors_of(self.strings(texts)) if self.vectors is None else self.vectors[texts]

    def with_examples(self, texts: Ints) -> tuple["Model", Ints]:
        """With some of its distinct texts among the examples, so that they can be seeds, and their places there."""
        classifier, places = self.classifier.with_examples(self.strings(texts), self.vectors_of(texts))
        return replace(self, classifier=classifier), places

    def size_of(self, group: Group) -> int:
        """Its number of documents."""
        return len(np.unique(self.distinct.holders(group.members)))

    @cached_property
    def root(self) -> Group:
        return root_of(self.groups, self.strays)

    def with_root(self, root: Group) -> "Model":
        return replace(self, groups=root.children, strays=root.strays)

    @cached_property
    def numbers(self) -> dict[str, int]:
        """The place of each of its distinct texts."""
        return {joined_text(text): number for number, text in enumerate(self.distinct.texts)}


def _unmarked(groups: Sequence[Group]) -> list[Group]:
    """What was new, or had grown, was so among the earlier documents."""
    return [
        replace(group, new=False, previous=None, change="", children=tuple(_unmarked(group.children)))
        if group.new or group.previous is not None or group.children
        else group
        for group in groups
    ]
