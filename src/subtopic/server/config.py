"""What the operator sets, by flags or in a TOML file."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from subtopic.base.cores import usable_cores
from subtopic.base.errors import SubtopicError
from subtopic.base.limits import MAX_DOCUMENTS, MAX_INPUT_BYTES
from subtopic.base.options import DEFAULT_ALGORITHM
from subtopic.readers.streams import reading
from subtopic.server.shapes import Shape
from subtopic.sources.kinds import SERVICES

QUEUE_PER_WORKER = 16
_ORIGIN = re.compile(r"\*|[a-z][a-z0-9+.-]*://[^/\s*]+")


class Config(Shape):
    host: Annotated[str, Field(min_length=1)] = "127.0.0.1"
    port: Annotated[int, Field(ge=0, le=65535)] = 8080
    token: str | None = Field(None, repr=False)
    no_auth: bool = False
    allow_hosts: list[str] = Field([])
    allow_origins: list[str] = Field([])
    access_log: bool = False

    # With a single worker, one heavy request would hold up all the others.
    workers: Annotated[int, Field(ge=1, le=1024)] = max(2, usable_cores())
    queue: Annotated[int, Field(ge=0)] | None = None
    max_body_mb: Annotated[float, Field(gt=0, le=MAX_INPUT_BYTES // 10**6)] = 32
    max_documents: Annotated[int, Field(ge=1, le=MAX_DOCUMENTS)] = 20_000
    timeout: Annotated[float, Field(gt=0, le=86_400)] = 60

    algorithm: str = DEFAULT_ALGORITHM
    options: dict[str, dict[str, Any]] = Field({})  # By algorithm.
    allow_best: bool = False
    namer_url: str | None = Field(None, repr=False)
    namer_model: str | None = None
    sources: dict[str, str | dict[str, Any]] = Field({})
    show: list[str] = Field([])  # For the sources that have no such setting of their own.
    templates: dict[str, dict[str, Any]] = Field({})

    @property
    def max_body(self) -> int:
        return round(self.max_body_mb * 10**6)

    @property
    def places(self) -> int:
        """How many requests may be running or waiting."""
        return self.workers + (QUEUE_PER_WORKER * self.workers if self.queue is None else self.queue)


def load_config(path: str | None, flags: Mapping[str, Any]) -> Config:
    """The file's settings, and over them the flags that were given. Named tables are merged."""
    saved = {} if path is None else _read_toml(path)
    Config.of(saved, str(path))
    merged = saved | {
        key: saved.get(key, {}) | value if isinstance(value, dict) else value
        for key, value in flags.items()
        if value is not None
    }
    config = Config.of(merged, "the command line")
    if config.token is not None and not re.fullmatch(r"[!-~]+", config.token):
        raise SubtopicError("the token must be printable ASCII, without spaces, and not empty")
    for origin in config.allow_origins:
        if not _ORIGIN.fullmatch(origin) or origin != origin.lower():
            raise SubtopicError(f"an origin is written like https://example.org, with no path, not {origin!r}")
    return config


def named_sources(flags: Iterable[str]) -> dict[str, str]:
    """Each [NAME=]SOURCE by its name. Clients see the names, so one that is left out is never the URL or the path."""
    named: dict[str, str] = {}
    for flag in flags:
        if given := re.fullmatch(r"([\w. -]+)=(.+)", flag):
            name, source = given.groups()
        else:
            kind = flag.partition(":")[0]
            name, source = kind if kind.lower() in SERVICES else Path(flag).resolve().name.partition(".")[0], flag
        if name in named:
            raise SubtopicError(f"two sources are called {name!r}; name them, as in --source NAME=SOURCE")
        named[name] = source
    return named


def _read_toml(path: str) -> dict[str, Any]:
    with reading(path):
        try:
            return tomllib.loads(Path(path).read_text("utf-8-sig"))
        except ValueError as error:
            raise SubtopicError(f"{path} is not valid TOML: {error}") from None
