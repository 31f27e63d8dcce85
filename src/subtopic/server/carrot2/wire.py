"""How Carrot2's answers are written."""

import json
from typing import Any

from pydantic import BaseModel, Field

from subtopic.server.replies import Refusal

PREFIX = "/service"
MEDIA_TYPE = "application/json; charset=UTF-8"
IGNORED_HEADER = "Subtopic-Ignored-Parameters"


class Carrot2Cluster(BaseModel):
    labels: list[str]
    documents: list[int]
    clusters: list["Carrot2Cluster"]
    score: float


class Carrot2Result(BaseModel):
    clusters: list[Carrot2Cluster]
    serviceInfo: dict[str, int] | None = Field(None, description="clusteringTimeMillis and requestHandlingTimeMillis.")


class Carrot2List(BaseModel):
    algorithms: dict[str, list[str]] = Field(description="Each one's languages.")
    templates: dict[str, dict[str, str | None]] = Field(description="Each one's language and algorithm.")


class Carrot2Error(BaseModel):
    type: str
    message: str
    exception: str | None = Field(None, description="The cause, where the message lacks it.")


def encoded(data: Any, *, indent: bool) -> bytes:
    return json.dumps(data, indent=2 if indent else None).encode()


def error_body(refusal: Refusal) -> bytes:
    """The cause stands where Carrot2 names a Java exception."""
    kind = "BAD_REQUEST" if refusal.status < 500 else "UNHANDLED_ERROR"
    error = Carrot2Error(type=kind, message=refusal.message, exception=refusal.cause)
    return encoded(error.model_dump(exclude_none=True), indent=True)
