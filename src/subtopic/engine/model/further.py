"""Finding further topics among some of a model's texts, and labelling them beside those that it has."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from subtopic.base.options import Algorithm, Semantic
from subtopic.base.options.semantic import STATIC
from subtopic.engine.algorithms.groups import Group, Job, flattened, renumbered, restricted
from subtopic.engine.maths.arrays import Ints, all_of, spread
from subtopic.engine.model.fitting import fit
from subtopic.engine.model.model import Model
from subtopic.engine.model.relabelling import relabelled
from subtopic.engine.model.tree import reseeded
from subtopic.engine.text.corpus import read_corpus
from subtopic.engine.text.distinct import Distinct
from subtopic.engine.text.languages import LANGUAGES

_READ_MEMBERS = 100  # Of each group, to label it,
_READ_OTHERS = 1000  # and of all texts, to know what is common.


def topics_among(model: Model, texts: Ints, wanted: int | None, *, assign_all: bool) -> tuple[Model, list[Group]]:
    """The topics of these texts, by the default algorithm, and the model with their seeds among its examples."""
    texts, distinct, lexicon = np.sort(texts), model.distinct, model.lexicon
    found = fit(
        Distinct(
            [distinct.texts[text] for text in texts.tolist()], np.arange(len(texts)).repeat(distinct.copies[texts])
        ),
        model.layout,
        replace(_semantic(model), n_clusters=wanted, assign_all=assign_all),
        query=lexicon.query,
        language=LANGUAGES.get(lexicon.languages.main),
        vectors=model.vectors_of(texts),
    )
    classifier, places = model.classifier.with_examples(found.classifier.examples, found.classifier.vectors)
    return replace(model, classifier=classifier), reseeded(renumbered(found.groups, texts), places)


def labelled_among_all(
    model: Model, groups: Sequence[Group], taken: Sequence[str], above: Sequence[str] = ()
) -> list[Group]:
    """With labels that set them apart from all the model's texts, and not only from each other."""
    job, read = _job_for(model, groups)
    return relabelled(job, groups, read, taken=taken, above=above)


def _semantic(model: Model) -> Semantic:
    shared = {name: getattr(model.options, name) for name in Algorithm.options()}
    return Semantic(**shared, encoder=model.classifier.encoder or STATIC)


def _job_for(model: Model, groups: Sequence[Group]) -> tuple[Job, list[Group]]:
    """A job that reads enough of the texts to label these groups, and the groups over its corpus."""
    distinct = model.distinct
    members = (spread(group.members, _READ_MEMBERS) for group in flattened(groups)[0])
    texts = np.unique(all_of([spread(np.arange(len(distinct.texts)), _READ_OTHERS), *members]))
    chosen = [distinct.texts[text] for text in texts.tolist()]
    corpus = read_corpus(chosen, distinct.copies[texts], model.layout, model.lexicon)
    return Job(corpus, _semantic(model), model.vectors_of(texts)), restricted(groups, texts, len(distinct.texts))
