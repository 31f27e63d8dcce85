"""Finding, among new texts, the subjects that some old texts lack.

How well a text fits the old topics says little, since a broad topic fits much. Its neighbours say more: on an old
subject, old texts are as common among them as anywhere. Texts that have too few are grouped into subjects. Old texts
are also rare on a subject that has merely grown, so a subject is new only if hardly any lies as deep within it as its
own texts do. A small subject can't show that beyond chance, and is new only if it is far from every old text.
"""

import numpy as np

from subtopic.engine.algorithms.semantic.hierarchy import find_topics
from subtopic.engine.maths.arrays import Bools, Floats, Ints, Sparse, entry_rows, row_shares, with_values
from subtopic.engine.maths.graph import neighbour_graph
from subtopic.engine.maths.points import Points

_NEIGHBOURS = 10
_MOST_OLD_AROUND = 0.65  # The share of old texts round a candidate, beside their share among all.
_MOST_OLD_WITHIN = 0.2  # For each text of a new subject.
_RISK = 2e-4  # That so few are old by chance. It is low because the subject was chosen for having few.
_RISK_NEAR_CENTRE = 0.1  # Related subjects come near to a centre too, so less is asked.
_LEAST_DEPTH = 0.3  # Beside a subject's typical text, for another to join it.
_FAR = 0.5  # A text's cosine with the nearest old text, beside that with the nearest new one.
_FEWEST_FAR, _LEAST_FAR_SHARE = 4, 0.01  # Of the new documents.


def new_subjects(points: Points, copies: Ints) -> list[Ints]:
    """The points of each, the largest first. `copies` counts each point's new documents, so an old point has none."""
    is_old, cosines = copies == 0, _to_others(neighbour_graph(points, _NEIGHBOURS + 1))
    weights = cosines * cosines
    links, is_far = row_shares(weights + weights.T), _are_far(cosines, copies)
    is_unusual = 1 - links @ (links @ ~is_old) < _MOST_OLD_AROUND * is_old.mean()
    candidates = (~is_old & (is_unusual | is_far)).nonzero()[0]
    topics = [candidates[topic.members] for topic in find_topics(points[candidates], copies[candidates], None)]
    subjects = []
    for texts in topics if len(candidates) > 1 else candidates[:, None]:
        depths = links @ np.isin(np.arange(len(points)), texts)  # The share of each text's links that lead into it.
        typical = np.median(depths[texts])
        within = int((depths[is_old] >= typical).sum())
        if (
            within <= _MOST_OLD_WITHIN * len(texts)
            and _chance_of(within, len(texts), is_old) < _RISK
            and _chance_of(_old_near_centre(points, texts, is_old), len(texts), is_old) < _RISK_NEAR_CENTRE
        ):
            subjects.append(np.union1d(texts, (~is_old & (depths > _LEAST_DEPTH * typical)).nonzero()[0]))
        elif copies[texts[is_far[texts]]].sum() >= max(
            _FEWEST_FAR, _LEAST_FAR_SHARE * copies.sum(), copies[texts].sum() / 2
        ):
            subjects.append(texts)
    return sorted(subjects, key=lambda texts: -copies[texts].sum())


def _to_others(graph: Sparse) -> Sparse:
    return with_values(graph, graph.data * (graph.indices != entry_rows(graph)))


def _are_far(cosines: Sparse, copies: Ints) -> Bools:
    """A text that has copies is its own nearest. Where no neighbour is old, the last one stands in for one."""
    rows: Floats = cosines.data.reshape(len(copies), -1)
    is_old = (copies == 0)[cosines.indices].reshape(rows.shape)
    last = np.sort(rows, axis=1)[:, -min(_NEIGHBOURS, rows.shape[1])] * (rows.shape[1] > _NEIGHBOURS)
    to_old, to_new = np.maximum((rows * is_old).max(axis=1), last), np.maximum((rows * ~is_old).max(axis=1), copies > 1)
    are_far: Bools = to_old < _FAR * to_new
    return are_far


def _old_near_centre(points: Points, texts: Ints, is_old: Bools) -> int:
    """Small knots of near copies link only to each other. So old texts may lie between them, and yet not within."""
    fits = points.products(points.centres([texts]))[:, 0]
    return int((fits[is_old] >= np.median(fits[texts])).sum())


def _chance_of(old: int, size: int, is_old: Bools) -> float:
    """That of so few old texts in the inner half of an old subject with `size` new ones."""
    from scipy.special import bdtr

    return float(bdtr(old, size + old, is_old.sum() / (is_old.sum() + 2 * (~is_old).sum())))
