"""Topics and their sub-topics, not yet labelled.

A list of results and a large collection are divided in different ways. Either only chooses each topic's seeds. The rule
for membership then fills the topics.
"""

import numpy as np

from subtopic.engine.algorithms.groups import Group, filled, root_of, scored, seeded
from subtopic.engine.algorithms.membership import Centres, centres_below, settled, strays_among
from subtopic.engine.algorithms.semantic.collection import collection_topics
from subtopic.engine.algorithms.semantic.partition import partition
from subtopic.engine.algorithms.semantic.sizes import BROAD_TEXTS, FEWEST_TEXTS, MOST_TOPICS
from subtopic.engine.maths.arrays import Floats, Ints
from subtopic.engine.maths.neighbourhoods import centroid_cosines
from subtopic.engine.maths.points import Points
from subtopic.engine.meaning.space import LONGEST_LIST


def find_topics(points: Points, copies: Ints, wanted: int | None) -> tuple[Group, ...]:
    texts = np.arange(len(points))
    if len(texts) > LONGEST_LIST:
        groups = settled(root_of(collection_topics(points, wanted)), texts, Centres(points).fits(points))
    else:
        cosines = points.cosines()
        found = _list_topics(cosines, copies, wanted) if len(texts) > 1 else []
        root = root_of(found, strays_among(texts, [group.members for group in found]))
        groups = settled(root, texts, lambda held, parent: centroid_cosines(cosines, centres_below(parent), held))
    return scored(filled(groups), copies)


def _list_topics(cosines: Floats, copies: Ints, wanted: int | None) -> list[Group]:
    topics, fine = partition(cosines, copies, wanted)
    return [_with_parts(texts, fine[texts]) for texts in topics]


def _with_parts(texts: Ints, part_of: Ints) -> Group:
    if len(texts) < BROAD_TEXTS:
        return seeded(texts)
    is_large = np.bincount(part_of) >= max(FEWEST_TEXTS, len(texts) / MOST_TOPICS)
    parts = [texts[part_of == part] for part in is_large.nonzero()[0]]
    if len(parts) < 2:
        return seeded(texts)
    return seeded(texts, tuple(map(seeded, parts)), strays_among(texts, parts))
