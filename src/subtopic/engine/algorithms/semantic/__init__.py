"""The default algorithm: topics by words and meaning, each with a core, a boundary, sub-topics and labels."""

from subtopic.base.options import Semantic
from subtopic.base.progress import report
from subtopic.engine.algorithms.groups import Group, Job
from subtopic.engine.algorithms.naming import labelled
from subtopic.engine.algorithms.semantic.hierarchy import find_topics


def cluster(job: Job, options: Semantic) -> list[Group]:
    report("Comparing texts")
    tree = find_topics(job.placed.points, job.corpus.copies, options.n_clusters)
    report("Choosing labels")
    return labelled(job, tree)
