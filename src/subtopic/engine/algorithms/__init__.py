"""One module for each algorithm, named as it is, with a function `cluster(job, options) -> list[Group]`."""

from importlib import import_module

from subtopic.engine.algorithms.groups import Group, Job


def run(job: Job) -> list[Group]:
    is_informative = job.corpus.term_kind[job.corpus.token_term] == 0  # A word of no special kind.
    if not is_informative.any():
        return []  # Nothing could be labelled.
    groups: list[Group] = import_module(f"{__name__}.{job.options.name}").cluster(job, job.options)
    return groups
