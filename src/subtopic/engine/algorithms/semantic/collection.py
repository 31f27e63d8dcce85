"""Topics and sub-topics in a collection that is too large to compare every text with every other.

Texts are linked with their nearest neighbours, and closely linked ones form *patches* of a dozen or so. Patches are
joined into topics, round which all texts then gather. Every text takes part, so a rare subject is found too.
"""

from collections.abc import Sequence

import numpy as np

from subtopic.base.progress import tracked
from subtopic.engine.algorithms.groups import Group, seeded
from subtopic.engine.algorithms.semantic.sizes import BROAD_TEXTS, FEWEST_TEXTS, LEVELS, MOST_TOPICS
from subtopic.engine.maths.arrays import Floats, Ints, Sparse, members_of, membership_matrix, row_products, unit_rows
from subtopic.engine.maths.graph import communities, neighbour_graph
from subtopic.engine.maths.linkage import average_link, ward_link
from subtopic.engine.maths.points import Points

_NEIGHBOURS = 16
_RESOLUTION = 20  # Gives patches of about as many texts as are neighbours.
_GATHERING_PASSES = 4
_CHANCE_SHRINKING = 0.35  # The power of the number of groups that makes up for their shrinking margins.
_UNLIKE = 0.4  # The cosine with the rest of its topic under which a patch is about something else.
_INNER_LINKS = 0.7  # The share of a rare subject's links that stay within it.
_MOST_RARE_TOPICS = 10


def collection_topics(points: Points, wanted: int | None) -> list[Group]:
    graph = neighbour_graph(points, _NEIGHBOURS)
    smooth = unit_rows(graph @ (graph @ points.dense))  # Each text joined with its neighbours, twice over.
    patch_of = communities(graph + graph.T, _RESOLUTION)
    patches = [patch for patch in members_of(patch_of) if len(patch) >= FEWEST_TEXTS]
    if not patches:
        return []
    if wanted:
        topics = _joined(smooth, _at_least(patches, wanted), wanted)
    else:
        topics = _with_rare_topics(graph, smooth, patches, _joined(smooth, patches, None))
    topics = _gathered(smooth, topics)
    return [_topic(smooth, texts, patch_of, level=1) for texts in tracked("Finding sub-topics", topics)]


def _at_least(patches: list[Ints], count: int) -> list[Ints]:
    """The largest patches are halved until there are so many, or none can be."""
    patches = sorted(patches, key=len)
    while len(patches) < count and len(patches[-1]) >= 4:
        patches = sorted([*patches[:-1], *np.array_split(patches[-1], 2)], key=len)
    return patches


def _joined(smooth: Floats, patches: list[Ints], count: int | None) -> list[Ints]:
    """So many unions of patches, or as many as stand out best.

    Ward's method makes them about equally broad, where average link would let one of them grow.
    """
    if len(patches) <= (count or 2):
        return patches
    centres = _centres(smooth, patches)
    tree = ward_link(centres @ centres.T)
    counts = [count] if count else range(2, min(MOST_TOPICS, len(patches)) + 1)
    cuts = [members_of(tree.cut(len(patches) - each)) for each in counts]
    sizes = np.array(list(map(len, patches)), np.float32)
    return _unions(patches, cuts[0] if count else max(cuts, key=lambda cut: _clarity(centres, sizes, cut)))


def _clarity(centres: Floats, sizes: Floats, groups: list[Ints]) -> float:
    """How much nearer a patch is to its nearest group than to the next. That shrinks as groups multiply, by chance."""
    fits = np.sort(centres @ _centres(centres * sizes[:, None], groups).T, axis=1)  # patches × groups
    return float(np.average(fits[:, -1] - fits[:, -2].clip(0), weights=sizes) * len(groups) ** _CHANCE_SHRINKING)


def _with_rare_topics(graph: Sparse, smooth: Floats, patches: list[Ints], topics: list[Ints]) -> list[Ints]:
    """Ward's method absorbs even the most distinct small subject. Those that keep to themselves are freed."""
    topic_of = np.zeros(len(smooth), np.intp)
    for number, texts in enumerate(topics):
        topic_of[texts] = number
    own = _sums(smooth, patches)
    rest = _sums(smooth, topics)[topic_of[[patch[0] for patch in patches]]] - own
    centres = unit_rows(own)
    fits = row_products(centres, unit_rows(rest))  # Of each patch with the rest of its topic.
    unlike = np.argsort(fits)[: (fits < _UNLIKE).sum()]
    if not len(unlike):
        return topics
    subjects = sorted(members_of(average_link(centres[unlike] @ centres[unlike].T).cut_at(_UNLIKE)), key=min)
    rare = [
        texts
        for texts in _unions(patches, [unlike[subject] for subject in subjects])
        if graph[texts][:, texts].sum() >= _INNER_LINKS * graph[texts].sum()
    ]
    for number, texts in enumerate(rare[:_MOST_RARE_TOPICS], len(topics)):
        topic_of[texts] = number
    in_patches = np.concatenate(patches)
    return [in_patches[texts] for texts in members_of(topic_of[in_patches])]


def _gathered(smooth: Floats, topics: list[Ints]) -> list[Ints]:
    """All texts round the topics' centres, which follow them as in k-means, unless that would do away with a topic."""
    for _ in range(_GATHERING_PASSES):
        nearest = (smooth @ _centres(smooth, topics).T).argmax(axis=1)
        if np.bincount(nearest, minlength=len(topics)).min() < FEWEST_TEXTS:
            break
        topics = members_of(nearest)
    return topics


def _topic(smooth: Floats, texts: Ints, patch_of: Ints, level: int) -> Group:
    """A group of these texts, divided in turn down to the last level."""
    if level == LEVELS or len(texts) < BROAD_TEXTS:
        return seeded(texts)
    patches = [patch for patch in members_of(patch_of[texts]) if len(patch) >= FEWEST_TEXTS]
    if len(patches) < 2:
        return seeded(texts)
    own = smooth[texts]
    # About 4 sub-topics for 150 texts, and 8 for 1,300: few enough to scan, and each worth opening.
    parts = _gathered(own, _joined(own, patches, 2 + round(len(texts) ** 0.5 / 6)))
    return seeded(texts, tuple(_topic(smooth, texts[part], patch_of, level + 1) for part in parts))


def _sums(rows: Floats, groups: Sequence[Ints]) -> Floats:
    sums: Floats = membership_matrix(groups, len(rows)) @ rows
    return sums


def _centres(rows: Floats, groups: Sequence[Ints]) -> Floats:
    return unit_rows(_sums(rows, groups))


def _unions(patches: list[Ints], groups: list[Ints]) -> list[Ints]:
    return [np.concatenate([patches[patch] for patch in group]) for group in groups]
