"""`subtopic serve`."""

from dataclasses import asdict, dataclass
from typing import Annotated, Any

import typer

from subtopic.cli.messages import tell
from subtopic.cli.models import Encoder, NamerModel, NamerUrl, encoder_setting


def _flag(name: str, value: str | None, meaning: str, **more: Any) -> Any:
    return typer.Option(name, metavar=value, help=meaning, **more)


@dataclass(frozen=True)
class Flags:
    """Each overrides the configuration file's key of the same name."""

    host: Annotated[str | None, _flag("--host", "ADDRESS", "Where to listen. Unset, 127.0.0.1.")] = None
    port: Annotated[int | None, _flag("--port", "N", "Unset, 8080. With 0, a free one is taken.")] = None
    token: Annotated[
        str | None, _flag("--token", "TEXT", "The bearer token that requests must send.", envvar="SUBTOPIC_TOKEN")
    ] = None
    no_auth: Annotated[bool | None, _flag("--no-auth", None, "Listen beyond loopback without a token.")] = None
    allow_hosts: Annotated[
        list[str] | None, _flag("--allow-host", "NAME", "A Host header to accept, such as a proxy's; repeatable.")
    ] = None
    allow_origins: Annotated[
        list[str] | None, _flag("--allow-origin", "URL", "An origin whose pages may call the server; repeatable.")
    ] = None
    show: Annotated[
        list[str] | None, _flag("--show", "FIELD", "A further field of hits that callers may see, or *; repeatable.")
    ] = None
    access_log: Annotated[bool | None, _flag("--access-log", None, "Log each request's route, status and time.")] = None
    workers: Annotated[int | None, _flag("--workers", "N", "Processes. Unset, one per core, and at least 2.")] = None
    queue: Annotated[int | None, _flag("--queue", "N", "Requests that may wait. Unset, 16 per worker.")] = None
    max_body_mb: Annotated[float | None, _flag("--max-body-mb", "MB", "Largest body. Unset, 32.")] = None
    max_documents: Annotated[int | None, _flag("--max-documents", "N", "Most in a request. Unset, 20,000.")] = None
    timeout: Annotated[float | None, _flag("--timeout", "SECONDS", "Longest time for a request. Unset, 60.")] = None
    allow_best: Annotated[
        bool | None, _flag("--allow-best", None, "Let requests, and a switch in the page, ask for the best encoder.")
    ] = None
    algorithm: Annotated[str | None, _flag("--algorithm", "NAME", "The default, for requests that name none.")] = None
    namer_url: NamerUrl = None
    namer_model: NamerModel = None


def serve(
    *,
    config: Annotated[str | None, _flag("--config", "FILE", "A TOML file of settings, sources and templates.")] = None,
    sources: Annotated[
        list[str] | None, _flag("--source", "[NAME=]SOURCE", "What requests may search, as for search; repeatable.")
    ] = None,
    templates: Annotated[
        list[str] | None,
        _flag("--template", "PATH", "A Carrot2 template's JSON file, or a folder of them; repeatable."),
    ] = None,
    flags: Flags,
    settings: Annotated[
        list[str] | None, _flag("--set", "NAME=VALUE", "An option of the default algorithm; repeatable.")
    ] = None,
    encoder: Encoder = None,
) -> None:
    """Serve clustering over HTTP: a web page, a JSON API and Carrot2's protocol."""
    from subtopic.server import run
    from subtopic.server.carrot2.templates import read_templates
    from subtopic.server.config import load_config, named_sources

    tables = {"sources": named_sources(sources or ()), "templates": read_templates(templates or (), tell)}
    run.serve(load_config(config, asdict(flags) | tables), [*(settings or ()), *encoder_setting(encoder)], tell)
