"""Agglomerative clustering that compares upper approximations (Nguyen and Ho, section 4.2), by average link."""

from bisect import bisect_left

import numpy as np
from scipy.cluster.hierarchy import linkage

from subtopic.base.options import Ahc
from subtopic.base.topics import TOP
from subtopic.engine.algorithms.groups import Group, Job
from subtopic.engine.algorithms.naming import Members, graded, is_topic, named
from subtopic.engine.algorithms.term_vectors import blocks, tolerance_vectors
from subtopic.engine.maths.arrays import Floats, Ints, Sparse, dense, entry_rows, inverse, membership_matrix

_LEVELS = 3
_FEWEST_TO_DIVIDE = 10  # A shorter list is quicker to read than its sub-topics are.


def cluster(job: Job, options: Ahc) -> list[Group]:
    _, vectors = tolerance_vectors(job.phrases(), options)
    if not vectors.data.any():
        return []
    similarity = _cosines(vectors)
    tree = _Dendrogram(similarity)

    def topics(node: int, formed: int) -> list[int]:
        return [part for part in tree.parts(node, formed) if is_topic(job, tree.texts(part))]

    formed = tree.cut(tree.root, options.similarity_threshold)
    if options.n_clusters:
        formed = _cut_for_count(job, tree, options.n_clusters, latest=formed)
    found = [(node, TOP, 1) for node in topics(tree.root, formed)]
    for number, (node, _, level) in enumerate(found):  # Sub-topics join the list, and get their turn.
        if level < _LEVELS and tree.sizes[node] >= _FEWEST_TO_DIVIDE:
            children = topics(node, tree.cut(node, options.similarity_threshold))
            found += [(child, number, level + 1) for child in children if len(children) > 1]
    members = _members(similarity, [tree.texts(node) for node, _, _ in found])
    return named(job, members, label_count=1, parents=[parent for _, parent, _ in found])


class _Dendrogram:
    """Nodes are numbered as SciPy does: the texts, then each merge, from the most similar to the least."""

    def __init__(self, similarity: Floats) -> None:
        count = len(similarity)
        merges = linkage(np.maximum(1 - similarity[np.triu_indices(count, 1)], 0), "average")
        self.children: list[list[int]] = [[]] * count + merges[:, :2].astype(np.intp).tolist()
        self.root, self.sizes = 2 * count - 2, [1] * count
        self._distances = [-np.inf] * count + merges[:, 2].tolist()
        self._cosine_sums = [0.0] * count  # Over the pairs of texts in a node.
        for (left, right), distance in zip(self.children[count:], self._distances[count:], strict=True):
            across = (1 - distance) * self.sizes[left] * self.sizes[right]
            self._cosine_sums.append(self._cosine_sums[left] + self._cosine_sums[right] + across)
            self.sizes.append(self.sizes[left] + self.sizes[right])
        # Put the texts in an order that keeps each node's together, and note where each node's start.
        self._starts = [0] * len(self.sizes)
        for node in range(self.root, count - 1, -1):
            left, right = self.children[node]
            self._starts[left], self._starts[right] = self._starts[node], self._starts[node] + self.sizes[left]
        self._order = np.argsort(self._starts[:count])

    def texts(self, node: int) -> Ints:
        return self._order[self._starts[node] : self._starts[node] + self.sizes[node]]

    def cut(self, node: int, margin: float) -> int:
        """How many nodes exist once the merges above a node's mean cosine, plus a margin, are made."""
        pairs = self.sizes[node] * (self.sizes[node] - 1) / 2
        cosine = max(self._cosine_sums[node] / pairs + margin, 1e-9)  # Groups that share nothing never merge.
        return bisect_left(self._distances, 1 - cosine)

    def parts(self, node: int, formed: int) -> list[int]:
        """What a node's texts are divided into while only so many nodes exist."""
        parts, waiting = [], [node]
        while waiting:
            if (node := waiting.pop()) < formed:
                parts.append(node)
            else:
                waiting += self.children[node]
        return parts


def _cosines(vectors: Sparse) -> Floats:
    """texts × texts."""
    count = vectors.shape[0]
    similarity = np.empty((count, count), np.float32)
    for start, block in blocks(vectors, max(vectors.shape)):
        similarity[:, start : start + block.shape[0]] = vectors @ dense(block).T
    return similarity


def _cut_for_count(job: Job, tree: _Dendrogram, wanted: int, latest: int) -> int:
    """The latest cut that gives at least the wanted number of topics, or comes closest.

    Where there are too many, `finishing` keeps the largest: further merges would only heap unrelated topics together.
    """
    counted = [is_topic(job, tree.texts(node)) for node in range(latest)]
    # Forming a node adds it to the topics, if it is large enough, and takes its children away.
    changes = [counted[node] - sum(counted[child] for child in tree.children[node]) for node in range(latest)]
    counts = np.cumsum(changes)
    return max(range(len(job.corpus), latest + 1), key=lambda cut: (min(counts[cut - 1], wanted), cut))


def _members(similarity: Floats, groups: list[Ints]) -> list[Members]:
    """A text's membership is its cosine with the centroid."""
    held = membership_matrix(groups, len(similarity))
    group = entry_rows(held)
    products = (held @ similarity)[group, held.indices]  # Of each member with the sum of its group.
    lengths = np.sqrt(np.bincount(group, products))  # Of those sums.
    return graded(held.indices, products * inverse(lengths)[group], held.indptr)
