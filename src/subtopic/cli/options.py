"""The options that commands share.

A command takes a whole group by annotating one parameter with its class, or a single option by its alias.
"""

import csv
import inspect
from collections.abc import Callable
from dataclasses import dataclass, is_dataclass
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from subtopic.base.documents import Documents
from subtopic.base.naming import Namer
from subtopic.base.options import ALGORITHMS, DEFAULT_ALGORITHM, Algorithm, find_algorithm
from subtopic.base.startup import defer_unused_numpy
from subtopic.cli.messages import tell, tell_input, tell_set_aside
from subtopic.cli.models import Encoder, NamerModel, NamerUrl, chat_namer, encoder_setting, suggest_best
from subtopic.cli.progress import progress_bar

if TYPE_CHECKING:
    from subtopic.api.result import Result

Query = Annotated[
    str | None,
    typer.Option("--query", "-q", metavar="TEXT", help="What was searched for. Its words alone never make a label."),
]
Fields = Annotated[
    str | None,
    typer.Option(
        "--fields", metavar="A,B", help="The columns or dotted paths that hold the text. Unset, they are found."
    ),
]
Vectors = Annotated[
    str | None,
    typer.Option("--vectors", metavar="FIELD", help="The column or dotted path that holds each document's embedding."),
]


def field_names(fields: str | None, documents: Documents | None = None) -> list[str] | None:
    """The names in --fields. One that holds a comma is given alone, or in double quotes."""
    if fields is None:
        return None
    if documents and fields in documents[0]:
        return [fields]
    return [name.strip() for row in csv.reader(fields.splitlines(), skipinitialspace=True) for name in row if name]


@dataclass(frozen=True)
class Clustering:
    """How to cluster."""

    algorithm: Annotated[
        str, typer.Option("--algorithm", "-a", metavar="NAME", help=f"One of {', '.join(ALGORITHMS)}.")
    ] = DEFAULT_ALGORITHM
    settings: Annotated[
        list[str] | None,
        typer.Option(
            "--set", metavar="NAME=VALUE", help="An option of the algorithm; repeatable. See: subtopic algorithms"
        ),
    ] = None
    encoder: Encoder = None
    n_clusters: Annotated[
        int | None, typer.Option("--n-clusters", "-n", metavar="N", help=Algorithm.declared("n_clusters").meaning)
    ] = None
    assign_all: Annotated[bool, typer.Option("--assign-all", help=Algorithm.declared("assign_all").meaning)] = False
    categories: Annotated[
        str | None,
        typer.Option("--categories", metavar="FILE", help="Your own top-level topics: a list, an outline or a table."),
    ] = None
    passages: Annotated[bool, typer.Option("--passages", help=Algorithm.declared("passages").meaning)] = False
    keep_wrapping: Annotated[
        bool, typer.Option("--keep-wrapping", help=Algorithm.declared("keep_wrapping").meaning)
    ] = False
    language: Annotated[
        str | None, typer.Option("--language", metavar="NAME", help="An ISO code or a name. Unset, it is detected.")
    ] = None
    fields: Fields = None
    vectors: Vectors = None
    order: Annotated[
        Literal["typical", "rank"],
        typer.Option("--order", help="List the best topics and most typical documents first, or keep the input order."),
    ] = "typical"
    namer_url: NamerUrl = None
    namer_model: NamerModel = None

    def __post_init__(self) -> None:
        self.namer()  # A slip in its flags should cost no wait,
        self.own_topics  # noqa: B018 (nor one in this file.)

    @cached_property
    def own_topics(self) -> dict[str, list[Any]] | None:
        if self.categories is None:
            return None
        from subtopic.readers.categories import read_categories

        return read_categories(self.categories)

    def files(self) -> list[str]:
        """Those that it reads, which no output may overwrite."""
        return [] if self.categories is None else [self.categories]

    def namer(self) -> Namer | None:
        return chat_namer(self.namer_url, self.namer_model)

    def options(self) -> Algorithm:
        """The algorithm with all its settings. Call it before slow work, so that a typing slip costs no wait."""
        shortcuts = [f"n_clusters={self.n_clusters}"] * (self.n_clusters is not None)
        shortcuts += [f"{name}=true" for name in ("assign_all", "passages", "keep_wrapping") if getattr(self, name)]
        shortcuts += encoder_setting(self.encoder)
        return find_algorithm(self.algorithm).with_settings([*(self.settings or ()), *shortcuts])

    def run(self, documents: Documents, query: str | None = None) -> "Result":
        """Says which fields are read, and clusters."""
        defer_unused_numpy()
        from subtopic.api.clustering import cluster
        from subtopic.api.naming import with_names

        with progress_bar("Reading texts"):
            result = cluster(
                documents,
                query=query,
                algorithm=self.options(),
                language=self.language,
                fields=field_names(self.fields, documents),
                vectors=self.vectors,
                order=self.order,
                categories=self.own_topics,
            )
            result = with_names(result, self.namer())
        tell_input(documents, result.layout)
        tell_set_aside(result.set_aside)
        for warning in result.warnings:
            tell(f"warning: {warning}")
        return result

    def advise(self, result: "Result") -> None:
        """Points to --encoder best where it helps most, unless the user has chosen where meaning comes from."""
        chosen = self.encoder or any(setting.startswith("encoder") for setting in self.settings or ())
        if not chosen and result.documents.vectors is None:
            suggest_best(result)


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """The command as typer needs it: each parameter that is a dataclass gives way to that class's fields."""
    parameters = inspect.signature(command, eval_str=True).parameters
    groups: dict[str, Any] = {
        name: each.annotation for name, each in parameters.items() if is_dataclass(each.annotation)
    }
    members = {name: inspect.signature(group, eval_str=True).parameters for name, group in groups.items()}

    @wraps(command)
    def flattened(**values: Any) -> None:
        built = {name: group(**{key: values.pop(key) for key in members[name]}) for name, group in groups.items()}
        command(**values, **built)

    flat = [
        parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY)
        for name, each in parameters.items()
        for parameter in (members[name].values() if name in groups else [each])
    ]
    flattened.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    flattened.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return flattened
