"""The shapes of our own API's answers. They describe it in OpenAPI; no answer is built or checked with them."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from subtopic.base.layout import Layout
from subtopic.base.topics import FORMAT, Topic
from subtopic.writers.summary.data import Summary


class SetAside(BaseModel):
    wrapping: dict[str, int] = Field(
        description="How many documents had each kind of wrapping, or each quoted passage."
    )
    non_answers: list[int] = Field(description='The positions of answers such as "n/a". They are also unclustered.')


class Result(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)  # Those of `Topic`.

    format: int = Field(description=f"The version of this shape, now {FORMAT}.")
    algorithm: str
    query: str
    language: str = Field(description="The code of the language given, or of the main one detected.")
    clusters: list[Topic] = Field(description="The top-level topics, best first.")
    unclustered: list[int] = Field(description="The positions that are in no topic.")
    set_aside: SetAside | None = Field(None, description="What wasn't clustered. Only if there is any.")
    summary: Summary | None = Field(None, description="Only if the request asks for one.")
    diversified: list[int] | None = Field(None, description="The top results' positions, if the request asks for them.")
    saved: str | None = Field(None, description="The saved topics in base64, if the request asks for them.")
    warnings: list[str] = Field([], description="Only if the server's namer failed to name some topics.")


class ResultWithDocuments(Result):
    documents: list[dict[str, Any]] = Field(description="The records that the positions refer to.")
    layout: Layout
    warnings: list[str] = Field(description="What the file's reader, the source or the namer warned of.")


class Algorithms(BaseModel):
    default: str = Field(description="The algorithm of a request that names none.")
    algorithms: list[dict[str, Any]] = Field(description="Each one's name, description and schema of options.")
    languages: list[dict[str, str]] = Field(description="Each one's code and name.")
    best: bool = Field(description="Whether a request may set the option encoder to best.")


class SourceNames(BaseModel):
    sources: list[dict[str, str]] = Field(description="Each one's name.")


class Health(BaseModel):
    workers: int = Field(description="Worker processes that are warm.")


class Error(BaseModel):
    error: str = Field(description="One line that names the cause.")
