"""The `subtopic` command. Commands import what is heavy when they run, so that help appears at once."""

import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, NoReturn

import typer

from subtopic.base.errors import SubtopicError
from subtopic.base.package import VERSION
from subtopic.cli.messages import tell
from subtopic.cli.options import with_option_groups

# Each is the function of that name in the module of that name.
COMMANDS = ("cluster", "search", "batch", "assign", "edit", "serve", "mcp", "evaluate", "algorithms")


def _app(arguments: Sequence[str]) -> typer.Typer:
    """With only the command that is asked for, if one is: setting up all of them takes longer than clustering."""
    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,  # Help drawn by rich takes three times as long to appear.
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    app.callback(invoke_without_command=True)(_without_command)
    for name in [name for name in arguments[:1] if name in COMMANDS] or COMMANDS:
        app.command()(with_option_groups(getattr(import_module(f"{__name__}.{name}"), name)))
    return app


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
    # Left to read them itself, typer would expand a * into file names on Windows, even in a query or an origin.
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        status = _app(arguments)(arguments, prog_name="subtopic", standalone_mode=False)
    except SubtopicError as error:
        tell(str(error))
        status = 2
    except typer.TyperException as error:
        message = error.format_message().replace("Value error, ", "")
        tell(f"{message[:1].lower()}{message[1:].rstrip('.')} (see --help)")
        status = 2
    sys.exit(status or 0)
