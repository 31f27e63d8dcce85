"""`subtopic algorithms`."""

import shutil
import textwrap
from collections.abc import Iterator
from typing import Annotated

import typer

from subtopic.base.options import ALGORITHMS, DEFAULT_ALGORITHM, Algorithm, Option, find_algorithm


def algorithms(name: Annotated[str | None, typer.Argument(metavar="NAME", help="Show only this one.")] = None) -> None:
    """List the algorithms and the options that --set takes."""
    shared = Algorithm.options()
    for algorithm in ALGORITHMS.values() if name is None else [type(find_algorithm(name))]:
        heading = algorithm.name + " (the default)" * (algorithm.name == DEFAULT_ALGORITHM)
        own = {key: option for key, option in algorithm.options().items() if option != shared.get(key)}
        typer.echo("\n".join([typer.style(heading, bold=True), _wrapped(algorithm.summary(), 2), *_described(own), ""]))
    typer.echo("\n".join([typer.style("Every algorithm", bold=True), *_described(shared)]))


def _described(options: dict[str, Option]) -> Iterator[str]:
    for name, option in options.items():
        default = ",".join(option.default) if option.kind == "array" else option.default
        shown = "auto" if default is None else str(default).lower() if option.kind == "boolean" else default
        yield f"  {typer.style(name, fg='cyan')}={shown}  ({option.range})"
        yield _wrapped(option.meaning, 6)


def _wrapped(text: str, indent: int) -> str:
    width = min(max(shutil.get_terminal_size().columns, 40), 110)
    return textwrap.indent(textwrap.fill(text, width - indent), " " * indent)
