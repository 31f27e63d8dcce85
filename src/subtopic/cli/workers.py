"""The options that say where work is done."""

from contextlib import AbstractContextManager, closing
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

import typer

from subtopic.base.cores import usable_cores
from subtopic.base.errors import SubtopicError

if TYPE_CHECKING:
    from subtopic.workers.jobs import Job, Workers


@dataclass(frozen=True)
class Machines:
    jobs: Annotated[
        int | None,
        typer.Option("--jobs", "-j", metavar="N", min=1, help="Worker processes. Unset, one for each core."),
    ] = None
    scheduler: Annotated[
        str | None,
        typer.Option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster, such as tcp://HOST:8786."),
    ] = None
    wait: Annotated[
        int,
        typer.Option("--wait", metavar="SECONDS", min=1, help="How long Dask may be silent, or have no workers."),
    ] = 15

    def __post_init__(self) -> None:
        if self.scheduler is not None and self.jobs is not None:
            raise SubtopicError("give --jobs or --scheduler, not both: a Dask cluster has its own workers")
        if self.scheduler is not None and not self.scheduler.strip():  # Dask would start a cluster of its own.
            raise SubtopicError("--scheduler needs an address, such as tcp://HOST:8786")

    def working_on(self, job: "Job") -> AbstractContextManager["Workers"]:
        if self.scheduler is not None:
            from subtopic.workers.dask_workers import dask_workers

            return dask_workers(job, self.scheduler, self.wait)
        from subtopic.workers.processes import Processes

        return closing(Processes(job, self.jobs or usable_cores()))
