"""Finding further topics among some of a model's texts, and labelling them beside those that it has."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, count

import numpy as np

from subtopic.base.options import Algorithm, Semantic
from subtopic.base.options.semantic import STATIC
from subtopic.engine.algorithms.groups import Group, Job, flattened, renumbered, restricted
from subtopic.engine.algorithms.naming import labelled
from subtopic.engine.maths.arrays import Ints, spread
from subtopic.engine.model.fitting import fit
from subtopic.engine.model.model import Model
from subtopic.engine.model.tree import all_of, called, label_key
from subtopic.engine.text.corpus import read_corpus
from subtopic.engine.text.distinct import Distinct
from subtopic.engine.text.languages import LANGUAGES
from subtopic.engine.text.lexicon import Lexicon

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
    return replace(model, classifier=classifier), [_reseeded(each, places) for each in renumbered(found.groups, texts)]


def relabelled(model: Model, groups: Sequence[Group], taken: Sequence[str], above: Sequence[str] = ()) -> list[Group]:
    """With labels that set them apart from all the model's texts, and not only from each other."""
    if not groups:
        return []
    job, read = _job_for(model, groups)
    found = flattened(labelled(job, read, taken=taken, above=above))[0]
    preferred = model.options.preferred_labels
    names = (
        new if new.labels and old.labels[0] not in preferred else old
        for old, new in zip(flattened(groups)[0], found, strict=True)
    )
    return _named(groups, names, model.lexicon)


def named_apart(groups: Iterable[Group], taken: Iterable[str], lexicon: Lexicon, origin: str = "") -> list[Group]:
    """A group whose label is in use takes an alternative, or says where it comes from, or gets a number."""
    used, apart = {label_key(label, lexicon) for label in taken}, []
    for group in groups:
        label = group.labels[0]
        choices = chain(group.labels, [f"{origin}: {label}"] * bool(origin), (f"{label} {each}" for each in count(2)))
        label = next(choice for choice in choices if label_key(choice, lexicon) not in used)
        used.add(label_key(label, lexicon))
        apart.append(called(group, label, *group.labels))
    return apart


def filled(groups: Sequence[Group]) -> list[Group]:
    """Without those that hold no text, at any level."""
    return [replace(group, children=tuple(filled(group.children))) for group in groups if len(group.members)]


def _semantic(model: Model) -> Semantic:
    shared = {name: getattr(model.options, name) for name in Algorithm.options()}
    return Semantic(**shared, encoder=model.classifier.encoder or STATIC)


def _reseeded(group: Group, places: Ints) -> Group:
    return replace(
        group,
        seeds=tuple(places[centre] for centre in group.seeds),
        strays=tuple(places[centre] for centre in group.strays),
        children=tuple(_reseeded(child, places) for child in group.children),
    )


def _job_for(model: Model, groups: Sequence[Group]) -> tuple[Job, list[Group]]:
    """A job that reads enough of the texts to label these groups, and the groups over its corpus."""
    distinct = model.distinct
    members = (spread(group.members, _READ_MEMBERS) for group in flattened(groups)[0])
    texts = np.unique(all_of([spread(np.arange(len(distinct.texts)), _READ_OTHERS), *members]))
    chosen = [distinct.texts[text] for text in texts.tolist()]
    corpus = read_corpus(chosen, distinct.copies[texts], model.layout, model.lexicon)
    return Job(corpus, _semantic(model), model.vectors_of(texts)), restricted(groups, texts, len(distinct.texts))


def _named(groups: Sequence[Group], names: Iterator[Group], lexicon: Lexicon) -> list[Group]:
    """The names are in the order of `flattened`."""
    return [
        replace(
            group,
            labels=name.labels,
            keywords=name.keywords,
            children=tuple(named_apart(_named(group.children, names, lexicon), (), lexicon)),
        )
        for group, name in zip(groups, names, strict=False)
    ]
