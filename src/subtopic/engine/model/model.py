"""What a result remembers, so that it can take new documents and explain itself."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from subtopic.base.layout import Layout
from subtopic.base.options import Algorithm
from subtopic.base.progress import report, tracked
from subtopic.engine.algorithms import run
from subtopic.engine.algorithms.classifier import Classifier, fit_classifier
from subtopic.engine.algorithms.finishing import finish
from subtopic.engine.algorithms.groups import Group, Job, united
from subtopic.engine.maths.arrays import Floats, Ints
from subtopic.engine.meaning.space import Placed
from subtopic.engine.text.corpus import Corpus, Text, build_corpus, read_corpus
from subtopic.engine.text.distinct import Distinct, joined_text
from subtopic.engine.text.languages import Language
from subtopic.engine.text.lexicon import Lexicon
from subtopic.engine.text.serial import without_serial_copies

BLOCK = 10_000  # Texts read at a time, once the topics are known.


@dataclass(frozen=True, eq=False)
class Model:
    options: Algorithm
    lexicon: Lexicon
    layout: Layout
    distinct: Distinct
    groups: Sequence[Group]  # Of the distinct texts.
    # Most results never need a classifier, so it is made from this on demand.
    source: Classifier | Placed | Corpus | None

    @cached_property
    def classifier(self) -> Classifier:
        source = self.source
        assert source is not None, "only a model without topics has no source"
        if isinstance(source, Corpus):
            source = Job(source.detached(), self.options).placed
        return fit_classifier(source, self.groups) if isinstance(source, Placed) else source

    def assign(self, distinct: Distinct, layout: Layout, vectors: Floats | None) -> list[Group]:
        """The groups, holding other texts. A text that the model has seen keeps the topics it had."""
        seen = np.array([self._seen.get(joined_text(text), -1) for text in distinct.texts], dtype=np.intp)
        old = (seen >= 0).nonzero()[0]
        new = self.classify(distinct.texts, (seen < 0).nonzero()[0], layout, vectors)
        return united([_restricted(self.groups, old, seen[old], len(self.distinct.texts)), *new])

    def classify(
        self, texts: Sequence[Text], chosen: Ints, layout: Layout, vectors: Floats | None
    ) -> list[list[Group]]:
        """The groups once for each block of the chosen texts."""
        return [
            self.classify_block(
                [texts[text] for text in block.tolist()], block, layout, None if vectors is None else vectors[block]
            )
            for block in tracked("Assigning documents", self.blocks(chosen))
        ]

    def blocks(self, chosen: Ints) -> list[Ints]:
        return [chosen[start : start + BLOCK] for start in range(0, len(chosen) if self.groups else 0, BLOCK)]

    def classify_block(self, texts: list[Text], numbers: Ints, layout: Layout, vectors: Floats | None) -> list[Group]:
        """The groups, holding these texts under these numbers."""
        corpus = read_corpus(texts, np.ones(len(texts), np.intp), layout, self.lexicon)
        points = self.classifier.space.place(corpus, vectors).points
        return self.classifier.classify(self.groups, points, numbers, assign_all=self.options.assign_all)

    @cached_property
    def _seen(self) -> dict[str, int]:
        return {joined_text(text): number for number, text in enumerate(self.distinct.texts)}


def fit(
    distinct: Distinct,
    layout: Layout,
    options: Algorithm,
    *,
    query: str,
    language: Language | None,
    vectors: Floats | None,
) -> Model:
    """Finds the topics among all texts or, if the algorithm takes fewer at once, among a sample."""
    sample = distinct.sample(options.sample_texts, options.sample_characters)
    texts = distinct.texts if sample is None else [distinct.texts[text] for text in sample.tolist()]
    chosen = slice(None) if sample is None else sample
    report("Reading texts")
    corpus = build_corpus(
        texts,
        distinct.copies[chosen],
        layout,
        language=language,
        query=query,
        stop_words=options.stop_words,
        synonyms=options.synonyms,
    )
    given, stand_in = None if vectors is None else vectors[chosen], None
    # The caller's vectors may tell apart what the words don't.
    if vectors is None and (merged := without_serial_copies(corpus)):
        corpus, stand_in = merged
    job = Job(corpus, options, given)
    groups = finish(job, run(job))
    # What was computed anyway is kept; an encoder's work and the caller's vectors couldn't be had again.
    placed = "placed" in vars(job) or (vectors is not None and groups)
    model = Model(options, corpus.lexicon, layout, distinct, groups, job.placed if placed else corpus.detached())
    if not groups or (sample is None and stand_in is None):
        return model
    if stand_in is not None:
        groups = _restricted(groups, np.arange(len(texts)), stand_in, len(corpus))
    model = replace(model, source=model.classifier, groups=groups)
    if sample is None:
        return model
    del job, corpus
    rest = model.classify(distinct.texts, np.setdiff1d(np.arange(len(distinct.texts)), sample), layout, vectors)
    return replace(model, groups=united([_renumbered(groups, sample), *rest]))


def _renumbered(groups: Sequence[Group], texts: Ints) -> list[Group]:
    return [
        replace(group, members=texts[group.members], children=tuple(_renumbered(group.children, texts)))
        for group in groups
    ]


def _restricted(groups: Sequence[Group], texts: Ints, originals: Ints, count: int) -> list[Group]:
    """The groups holding those `texts` whose `originals` they held."""
    place = np.empty(count, np.intp)

    def restricted(group: Group) -> Group:
        place.fill(-1)
        place[group.members] = np.arange(len(group.members))
        places = place[originals]
        held, places = texts[places >= 0], places[places >= 0]
        children = tuple(map(restricted, group.children))
        return replace(
            group, members=held, memberships=group.memberships[places], core=group.core[places], children=children
        )

    return list(map(restricted, groups))
