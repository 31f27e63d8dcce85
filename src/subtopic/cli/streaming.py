"""Running a job over a file's lines: to standard output as they come, or to a file by way of a journal."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from subtopic.base.errors import SubtopicError
from subtopic.base.files import replacing
from subtopic.base.progress import report
from subtopic.batch.journal import Journal, journal_for
from subtopic.batch.lines import Answers, LineJob, answered
from subtopic.batch.parts import Part, size_of
from subtopic.cli.input import STANDARD_STREAM
from subtopic.cli.messages import tell
from subtopic.cli.output import destination, packed_as_named
from subtopic.cli.progress import progress_bar
from subtopic.cli.workers import Machines
from subtopic.writers.terminal import counted


@dataclass
class _Tally:
    input_size: int  # 0 where it isn't known beforehand.
    size: int = 0
    lines: int = 0
    failures: int = 0
    first_failure: str = ""

    def add(self, part: Part, answers: Answers) -> None:
        self.size += size_of(part) + len(part)
        self.lines += len(part)
        self.failures += answers.failures
        self.first_failure = self.first_failure or answers.first_failure
        report(f"{self} done", self.size, self.input_size)

    def __str__(self) -> str:
        return counted(self.lines, "line")


def answer_lines(job: LineJob, parts: Iterator[Part], source: str, output: str | None, machines: Machines) -> None:
    """Writes one line for each line of `source`, and then raises if any of them is an error record."""
    tally = _Tally(0 if source.endswith(".gz") or not os.path.isfile(source) else Path(source).stat().st_size)  # noqa: PTH113
    outcome, empty = "", f"{'standard input' if source == STANDARD_STREAM else source} is empty"
    if output is None or output == STANDARD_STREAM or (os.path.exists(output) and not os.path.isfile(output)):  # noqa: PTH110, PTH113
        _to_stream(job, parts, output, machines, tally)
    else:
        with journal_for(output, job) as journal:
            _to_journal(job, parts, journal, machines, tally)
            # A failed command earlier in a pipeline gives empty input.
            if not tally.lines and (journal.has_unused_work or (Path(output).exists() and Path(output).stat().st_size)):
                raise SubtopicError(f"{empty}, so {output} is left as it was")
            if tally.lines and tally.failures == tally.lines and Path(output).exists():
                outcome = f", so {output} is left as it was"
            else:
                _publish(journal.outputs(), output)
    if not tally.lines:
        tell(f"warning: {empty}")
    if tally.failures:
        first = "first, " * (tally.failures > 1)
        raise SubtopicError(f"{tally.failures:,} of {tally} failed{outcome}; {first}{tally.first_failure}")


def _to_stream(job: LineJob, parts: Iterator[Part], output: str | None, machines: Machines, tally: _Tally) -> None:
    bar = nullcontext() if sys.stdout.isatty() else progress_bar("Starting")
    with destination(output) as stream, bar, machines.working_on(job) as workers:
        for part, answers in answered(workers, parts):
            stream.write(answers.output)
            stream.flush()
            tally.add(part, answers)


def _to_journal(job: LineJob, parts: Iterator[Part], journal: Journal, machines: Machines, tally: _Tally) -> None:
    is_new = False  # Whether there is a part that the journal lacks.
    with progress_bar("Starting"):
        for part in parts:
            if (answers := journal.recall(part)) is None:
                parts, is_new = chain([part], parts), True
                break
            tally.add(part, answers)
    if tally.lines:
        tell(f"resuming after {tally}")
    elif is_new and journal.has_unused_work:
        tell("starting over: the unfinished run had other input, other settings or another version")
    try:
        with progress_bar("Starting"), machines.working_on(job) as workers:
            for part, answers in answered(workers, parts):
                journal.add(part, answers)
                tally.add(part, answers)
    except KeyboardInterrupt:
        tell(f"stopped after {tally}; the same command resumes")
        raise


def _publish(outputs: Iterable[bytes], path: str) -> None:
    with replacing(path) as file:
        with packed_as_named(file, path) as stream:
            stream.writelines(outputs)
        file.flush()
        os.fsync(file.fileno())  # The journal is about to go.
