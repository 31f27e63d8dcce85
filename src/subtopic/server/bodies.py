"""The requests of our own API."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from subtopic.base.errors import SubtopicError
from subtopic.base.options import ALGORITHMS, Algorithm
from subtopic.server.edits import Edit
from subtopic.server.policy import Policy
from subtopic.server.shapes import Shape
from subtopic.sources import DEFAULT_LIMIT, MAX_LIMIT
from subtopic.writers.summary.data import Asked, Count, DateOrder, Every

Format = Literal["json", "csv", "html", "xlsx"]
BODY = "the request"

EXAMPLE_TITLES = ["Jaguar sports cars", "Used sports cars", "The jaguar, a big cat", "Big cat rescue"]
_DOCUMENT = {"type": ["string", "object", "null"]}
Records = Annotated[
    list[Any],
    Field(
        description="Strings, or objects such as search hits.",
        json_schema_extra={"items": _DOCUMENT},
    ),
]
Vectors = Annotated[
    str | list[Any] | None,
    Field(
        description="The field that holds each document's embedding, or a list with an embedding for each.",
        json_schema_extra={"items": {"type": ["array", "null"], "items": {"type": "number"}}},
    ),
]
Saved = Annotated[str, Field(description="Saved topics from an earlier answer, or a saved file in base64.")]


class SummaryColumns(Shape):
    """What a summary covers besides each topic's count, share, keywords and quotes."""

    by: list[str] = Field([], description="Fields to break each topic down by.")
    date: str | None = Field(None, description="The field that dates each document.")
    every: Every | None = Field(None, description="The length of a period. Unset, it is chosen from the dates.")
    mean: list[str] = Field([], description="Numeric fields to average.")
    count: Count = Field("each", description="Whether a document counts in each of its topics, or only in its first.")
    date_order: DateOrder | None = Field(None, description="How to read 03/04/2024. Unset, other dates settle it.")


class Extras(Shape):
    """What an answer holds besides the topics."""

    summary: SummaryColumns | None = Field(None, description="Asks for a summary. An empty object is enough.")
    diversify: int | None = Field(None, ge=1, description="Asks for this many top results that show different topics.")
    save: bool = Field(False, description="Asks for the saved topics, which /v1/edit and /v1/assign take.")

    def asked(self) -> Asked | None:
        return None if self.summary is None else Asked(**self.summary.model_dump())

    def check(self, format: Format) -> None:
        """Refuses, before any slow work, what the answer can't hold."""
        self.asked()
        if self.diversify and not (format == "json" or (format == "csv" and self.summary is None)):
            raise SubtopicError("diversify needs the format json, or csv without a summary")
        if self.save and format != "json" and "save" in self.model_fields_set:
            raise SubtopicError("save needs the format json")


class Settings(Extras):
    """How to cluster."""

    query: str | None = Field(None, description="What was searched for. Its words alone never make a label.")
    algorithm: str | None = Field(
        None, description="Unset, it is the server's default.", json_schema_extra={"enum": [*ALGORITHMS, None]}
    )
    language: str | None = Field(None, description="An ISO 639-1 code or an English name. Unset, it is detected.")
    fields: list[str] | None = Field(
        None, description="The keys or dotted paths that hold the text. Unset, a title and a text are found."
    )
    options: dict[str, Any] | None = Field(None, description="The algorithm's options.")
    categories: list[Any] | dict[str, Any] | None = Field(
        None, description="Your own top-level topics: a list of names, or an object that gives each its examples."
    )
    vectors: Vectors = None

    def chosen(self, policy: Policy) -> Algorithm:
        return policy.algorithm(self.algorithm, self.options or {})


class ClusterRequest(Settings):
    example: ClassVar = {"query": "jaguar", "documents": EXAMPLE_TITLES}
    documents: Records


class SearchRequest(Settings):
    example: ClassVar = {"source": "wikipedia", "query": "jaguar", "limit": 100}
    source: str = Field(description="One of the names that /v1/sources lists.")
    query: str = Field(description="What to search for.")
    limit: Annotated[
        int, Field(description="Most results to fetch.", json_schema_extra={"minimum": 1, "maximum": MAX_LIMIT})
    ] = DEFAULT_LIMIT


class EditRequest(Extras):
    example: ClassVar = {"saved": "UEsD…", "edits": [{"action": "rename", "topic": "Big cat", "label": "Animals"}]}
    saved: Saved
    edits: list[Edit] = Field(description="They are made in turn.", max_length=1000)
    documents: list[Any] | None = Field(
        None,
        description="The documents that the topics hold, if a summary or a file needs their other fields.",
        json_schema_extra={"items": _DOCUMENT},  # type: ignore[dict-item]
    )
    save: bool = Field(True, description="Whether a JSON answer has the saved topics, with the edits.")


class AssignRequest(Extras):
    example: ClassVar = {"saved": "UEsD…", "documents": ["Vintage sports cars"]}
    saved: Saved
    documents: Records
    fields: list[str] | None = Field(None, description="Unset, they are those that were clustered.")
    discover: bool = Field(False, description="Adds topics for new subjects, and says which old ones grew or shrank.")
    vectors: Vectors = None
