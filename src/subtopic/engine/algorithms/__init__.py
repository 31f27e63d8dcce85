"""One module for each algorithm, named as it is, with a function `cluster(job, options) -> list[Group]`."""

from importlib import import_module

from subtopic.engine.algorithms.groups import Group, Job


def run(job: Job) -> list[Group]:
    if not (job.corpus.term_kind[job.corpus.token_term] == 0).any():
        return []  # Without one informative word, nothing could be labelled.
    groups: list[Group] = import_module(f"{__name__}.{job.options.name}").cluster(job, job.options)
    return groups
