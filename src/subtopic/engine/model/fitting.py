"""From distinct texts to a model: prepare a corpus, find its topics, and extend them to all the texts."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from subtopic.base.categories import Category
from subtopic.base.layout import Layout
from subtopic.base.options import Algorithm, Semantic
from subtopic.base.progress import report
from subtopic.engine.algorithms import run
from subtopic.engine.algorithms.finishing import finish
from subtopic.engine.algorithms.groups import Group, Job, renumbered, restricted
from subtopic.engine.algorithms.membership import strays_among
from subtopic.engine.maths.arrays import Floats, Ints, all_of
from subtopic.engine.maths.threads import one_thread
from subtopic.engine.meaning.encoders import with_chosen_model
from subtopic.engine.model.categories import categorised
from subtopic.engine.model.classifier import Classifier
from subtopic.engine.model.model import Model
from subtopic.engine.model.tree import seeded_by_members
from subtopic.engine.text.corpus import build_corpus
from subtopic.engine.text.distinct import Distinct, joined_text
from subtopic.engine.text.languages import Language
from subtopic.engine.text.serial import without_serial_copies


class _Prepared(NamedTuple):
    job: Job
    sample: Ints  # The distinct texts that were read: all, unless the algorithm takes fewer at once.
    stand_in: Ints  # For each of those, the text of the job's corpus that stands for it.


@one_thread()
def fit(
    distinct: Distinct,
    layout: Layout,
    options: Algorithm,
    *,
    query: str,
    language: Language | None,
    vectors: Floats | None,
    categories: Sequence[Category] = (),
) -> Model:
    bounds = Semantic if categories else options  # Categories adapt as the default algorithm works, on a sample.
    sample = distinct.sample(bounds.sample_texts, bounds.sample_characters)
    job, sample, stand_in = _prepare(distinct, sample, layout, options, query, language, vectors)
    classifier = Classifier(list(map(joined_text, job.corpus.texts)), job.vectors, job.encoder, job.corpus.lexicon)
    if categories:
        classifier, found, strays = categorised(job, classifier, categories)
    else:
        found = seeded_by_members(finish(job, run(job)))
        # A seed that its group doesn't hold is kept out already. As a centre it would draw members out after it.
        held = [texts for group in found for texts in (group.members, *group.seeds)]
        strays = strays_among(np.arange(len(job.corpus)), held)
    if len(job.corpus) < len(distinct.texts):
        found = renumbered(restricted(found, stand_in, len(job.corpus)), sample)
    placed = sample
    if distinct.passages:
        found = _with_enough_documents(found, distinct, options.min_cluster_size)
        placed = all_of(group.members for group in found) if options.assign_all else sample
    model = Model(job.options, classifier, found, strays, layout, distinct, vectors)
    return model.extended(np.delete(np.arange(len(distinct.texts)), placed))


def _prepare(
    distinct: Distinct,
    sample: Ints | None,
    layout: Layout,
    options: Algorithm,
    query: str,
    language: Language | None,
    vectors: Floats | None,
) -> _Prepared:
    report("Reading texts")
    sample = np.arange(len(distinct.texts)) if sample is None else sample
    corpus = build_corpus(
        [distinct.texts[text] for text in sample.tolist()],
        distinct.copies[sample],
        layout,
        language=language,
        query=query,
        stop_words=options.stop_words,
        synonyms=options.synonyms,
    )
    options = with_chosen_model(options, corpus)
    stand_in: Ints = np.arange(len(sample))
    if vectors is not None:  # They may tell apart what the words don't, so no text stands in for another.
        return _Prepared(Job(corpus, options, vectors[sample]), sample, stand_in)
    corpus, stand_in = without_serial_copies(corpus) or (corpus, stand_in)
    return _Prepared(Job(corpus, options), sample, stand_in)


def _with_enough_documents(groups: Sequence[Group], distinct: Distinct, least: int) -> list[Group]:
    """An algorithm counts passages, which may all be one document's."""
    return [
        replace(group, children=tuple(_with_enough_documents(group.children, distinct, least)))
        for group in groups
        if group.is_category or len(np.unique(distinct.holders(group.members))) >= least
    ]
