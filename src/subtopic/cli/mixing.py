"""The options of `subtopic evaluate` that draw new tasks."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

import typer

from subtopic.base.errors import SubtopicError

if TYPE_CHECKING:
    from subtopic.evaluation import Task

_RANGE = re.compile(r"\s*(\d{1,4})(?:-(\d{1,4}))?\s*")


@dataclass(frozen=True)
class Mixing:
    """How to draw merge-then-cluster sets."""

    mix: Annotated[
        str | None, typer.Option("--mix", metavar="2-8", help="Draw new tasks, with these numbers of topics.")
    ] = None
    per_topic: Annotated[
        int | None, typer.Option("--per-topic", metavar="N", help="With --mix: documents of each topic. Unset, 28.")
    ] = None
    outliers: Annotated[
        str | None, typer.Option("--outliers", metavar="1,2", help="With --mix: numbers of outlier topics to add.")
    ] = None
    outlier_sizes: Annotated[
        str | None,
        typer.Option(
            "--outlier-sizes", metavar="50,10", help="In per cent of --per-topic. Unset, 100,50,40,30,20,15,10."
        ),
    ] = None
    repeats: Annotated[
        int | None, typer.Option("--repeats", metavar="N", help="With --mix: draws for each combination. Unset, 3.")
    ] = None
    seed: Annotated[int | None, typer.Option("--seed", metavar="N", help="With --mix: which draws. Unset, 0.")] = None

    def applied(self, tasks: list["Task"]) -> list["Task"]:
        from subtopic.evaluation import merge_topics

        given = {name: value for name, value in vars(self).items() if value is not None}
        if self.mix is None:
            if given:
                raise SubtopicError(f"{_flag(next(iter(given)))} needs --mix")
            return tasks
        if self.outlier_sizes is not None and self.outliers is None:
            raise SubtopicError("--outlier-sizes needs --outliers")
        design = {name: _numbers(name, value) if isinstance(value, str) else value for name, value in given.items()}
        return merge_topics(tasks, design.pop("mix"), **design)  # type: ignore[arg-type]


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _numbers(name: str, text: str) -> list[int]:
    numbers: list[int] = []
    for part in text.split(","):
        found = _RANGE.fullmatch(part)
        if not found or not (span := range(int(found[1]), int(found[2] or found[1]) + 1)):
            raise SubtopicError(f"{_flag(name)} takes whole numbers, such as 4, 2,4 or 2-8, not {text!r:.60}")
        numbers += span
    return numbers
