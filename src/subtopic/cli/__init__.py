"""The `subtopic` command. Commands import what is heavy when they run, so that help appears at once."""

import sys
from collections.abc import Sequence
from typing import Annotated, NoReturn

import typer

from subtopic.base.errors import SubtopicError
from subtopic.base.package import VERSION
from subtopic.cli import algorithms, assign, batch, cluster, evaluate, search, serve
from subtopic.cli.messages import tell
from subtopic.cli.options import with_option_groups

COMMANDS = (
    cluster.cluster,
    search.search,
    batch.batch,
    assign.assign,
    serve.serve,
    evaluate.evaluate,
    algorithms.algorithms,
)

# Help drawn by rich takes three times as long to appear.
app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
for command in COMMANDS:
    app.command()(with_option_groups(command))


@app.callback(invoke_without_command=True)
def _without_command(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False
) -> None:
    """Turn search results, or any short texts, into a handful of clearly labelled topics.

    To see it work: subtopic cluster --example
    """
    if version or context.invoked_subcommand is None:
        typer.echo(f"subtopic {VERSION}" if version else context.get_help())
        raise typer.Exit


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Exits with 0, with 2 for bad input, with 130 on Ctrl-C, or with 1 when the output's reader has gone."""
    try:
        # No argument is a list of files, and a * in an origin, a query or a pattern must stay one on Windows too.
        status = app(arguments, prog_name="subtopic", standalone_mode=False, windows_expand_args=False)
    except SubtopicError as error:
        tell(str(error))
        status = 2
    except typer.TyperException as error:
        message = error.format_message().replace("Value error, ", "")
        tell(f"{message[:1].lower()}{message[1:].rstrip('.')} (see --help)")
        status = 2
    sys.exit(status or 0)
