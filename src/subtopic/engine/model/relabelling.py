"""Labelling groups that come to stand beside others."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, count

from subtopic.engine.algorithms.groups import Group, Job, filled, flattened
from subtopic.engine.algorithms.naming import labelled
from subtopic.engine.model.tree import called, label_key
from subtopic.engine.text.lexicon import Lexicon


def relabelled(
    job: Job, groups: Sequence[Group], read: Sequence[Group], *, taken: Sequence[str] = (), above: Sequence[str] = ()
) -> list[Group]:
    """The groups with new labels and keywords. `read` are the same groups, holding their texts in the job's corpus.

    A category and a preferred label stay, as does any label for which no other is found.
    """
    found = flattened(labelled(job, filled(read), taken=taken, above=above))[0]
    return _named(job, groups, iter(found))


def _named(job: Job, groups: Sequence[Group], found: Iterator[Group]) -> list[Group]:
    """What was found is in the order of `flattened`, without the empty groups."""
    named = []
    for group in groups:
        new = next(found) if len(group.members) else group
        stays = group.is_category or not new.labels or set(group.labels[:1]) & set(job.options.preferred_labels)
        children = named_apart(_named(job, group.children, found), (), job.corpus.lexicon)
        labels = group.labels if stays else new.labels
        named.append(replace(group, labels=labels, keywords=new.keywords, children=tuple(children)))
    return [group for group in named if group.labels]


def named_apart(groups: Iterable[Group], taken: Iterable[str], lexicon: Lexicon, origin: str = "") -> list[Group]:
    """A group whose label is in use takes an alternative, or says where it comes from, or gets a number."""
    used, apart = {label_key(label, lexicon) for label in taken}, []
    for group in groups:
        label = group.labels[0]
        choices = chain(group.labels, [f"{origin}: {label}"] * bool(origin), (f"{label} {each}" for each in count(2)))
        if not group.is_category:
            label = next(choice for choice in choices if label_key(choice, lexicon) not in used)
        used.add(label_key(label, lexicon))
        apart.append(called(group, label, *group.labels))
    return apart
