"""`subtopic mcp`."""

from importlib.util import find_spec
from typing import Annotated

import typer

from subtopic.base.errors import SubtopicError


def mcp(
    folders: Annotated[
        list[str] | None, typer.Argument(metavar="[FOLDER]...", help="The only folders that the agent may read.")
    ] = None,
    *,
    sources: Annotated[
        list[str] | None,
        typer.Option("--source", metavar="[NAME=]SOURCE", help="What the agent may search, as for search; repeatable."),
    ] = None,
) -> None:
    """Let an agent survey texts, over the Model Context Protocol.

    The agent's host starts this command, and talks to it on standard input and output. No file is changed or saved.
    """
    if find_spec("mcp") is None:
        raise SubtopicError('this needs the MCP SDK; in the project\'s folder, run: pip install ".[mcp]"')
    from subtopic.integrations.mcp.folders import Folders
    from subtopic.integrations.mcp.server import build_server
    from subtopic.integrations.mcp.tools import Tools
    from subtopic.server.config import named_sources
    from subtopic.sources import open_source

    allowed = Folders(folders or ())
    opened = {name: open_source(spec) for name, spec in named_sources(sources or ()).items()}
    build_server(Tools(allowed, opened)).run("stdio")
