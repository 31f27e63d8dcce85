"""The OpenAPI description. Workers parse the bodies, so FastAPI can't derive their schemas from the routes."""

from typing import Any

from fastapi import FastAPI

from subtopic.base.options import ALGORITHMS
from subtopic.base.topics import FORMAT
from subtopic.server.bodies import ClusterRequest, SearchRequest
from subtopic.server.carrot2_bodies import Carrot2Request
from subtopic.server.replies import JSON

Schema = dict[str, Any]


def _ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def _of(kind: str | list[str], meaning: str = "") -> Schema:
    return {"type": kind} | ({"description": meaning} if meaning else {})


def _list(items: Schema, meaning: str = "") -> Schema:
    return _of("array", meaning) | {"items": items}


def _object(optional: tuple[str, ...] = (), **properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "required": [key for key in properties if key not in optional]}


_TEXT, _WHOLE = _of("string"), _of("integer")
_RESULT = {
    "format": _of("integer", f"The version of this shape, now {FORMAT}."),
    "algorithm": _TEXT,
    "query": _TEXT,
    "language": _of("string", "The code of the language given, or of the main one detected."),
    "clusters": _list(_ref("Topic"), "The top-level topics, best first."),
    "unclustered": _list(_WHOLE, "The positions that are in no topic."),
    "view": _of("object", "Only with view=true. Its shape follows the web page's needs."),
}
_SCHEMAS = {
    "Result": _object(("view",), **_RESULT),
    "ResultWithDocuments": _object(
        ("view",),
        **_RESULT,
        documents=_list(_of("object"), "The records that the positions refer to."),
        layout=_object(fields=_list(_TEXT), title=_of(["string", "null"]), link=_of(["string", "null"]))
        | {"description": "The fields that were clustered, and those that hold the title and the link."},
        warnings=_list(_TEXT, "What the file's reader or the source warned of."),
    ),
    "Topic": _object(
        labels=_list(_TEXT, "The label, then up to two alternatives."),
        documents=_list(_WHOLE, "Input positions from 0, the most typical first, including those of the sub-topics."),
        memberships=_list(_of("number"), "How well each of the documents belongs, from 0 to 1."),
        core=_list(_WHOLE, "The documents that surely belong."),
        score=_of("number", "From 0 to 1. It ranks siblings, and means nothing across results."),
        clusters=_list(_ref("Topic"), "Sub-topics."),
    ),
    "Algorithms": _object(
        default=_of("string", "The algorithm of a request that names none."),
        algorithms=_list(_object(name=_TEXT, description=_TEXT, schema=_of("object"))),
        languages=_list(_object(code=_TEXT, name=_TEXT)),
    ),
    "Sources": _object(sources=_list(_object(name=_TEXT))),
    "Health": _object(workers=_of("integer", "Worker processes that are warm.")),
    "Error": _object(error=_of("string", "One line that names the cause.")),
    "Carrot2Result": _object(
        ("serviceInfo",),
        clusters=_list(_ref("Carrot2Cluster")),
        serviceInfo=_object(clusteringTimeMillis=_WHOLE, requestHandlingTimeMillis=_WHOLE),
    ),
    "Carrot2Cluster": _object(
        labels=_list(_TEXT), documents=_list(_WHOLE), clusters=_list(_ref("Carrot2Cluster")), score=_of("number")
    ),
    "Carrot2List": _object(
        algorithms=_of("object", "Each one's languages."), templates=_of("object", "Each one's language and algorithm.")
    ),
    "Carrot2Error": _object(
        ("exception",), type=_TEXT, message=_TEXT, exception=_of("string", "The cause, where the message lacks it.")
    ),
}
_TITLES = ["Jaguar sports cars", "Used sports cars", "The jaguar, a big cat", "Big cat rescue"]
_EXAMPLES = {
    "ClusterRequest": {"query": "jaguar", "documents": _TITLES},
    "SearchRequest": {"source": "wikipedia", "query": "jaguar", "limit": 100},
    "Carrot2Request": {
        "algorithm": "Lingo",
        "language": "English",
        "parameters": {"queryHint": "jaguar"},
        "documents": [{"title": title} for title in _TITLES],
    },
}
_ERRORS = {
    400: "Bad input.",
    401: "The token is missing or wrong.",
    403: "The request came from a page of another origin.",
}
_ERRORS_OF_WORK = {
    408: "The body came too slowly.",
    413: "Past the limit on the body or on documents.",
    500: "The worker failed.",
    503: "The queue is full. Retry-After says when to try again.",
    504: "Past the limit on time.",
}


def operation(answer: str, *, body: str | None = None) -> Schema:
    """A route's body and responses, by the names of their schemas."""
    ours = not answer.startswith("Carrot2")
    errors = _ERRORS | (_ERRORS_OF_WORK if body else {})
    errors |= {502: "The source failed."} if body == "SearchRequest" else {}
    responses = {
        str(status): {"description": meaning, "content": {JSON: {"schema": _ref("Error" if ours else "Carrot2Error")}}}
        for status, meaning in sorted(errors.items())
    }
    files = {kind: {"schema": _TEXT} for kind in ("text/csv", "text/html")}
    answers = {JSON: {"schema": _ref(answer)}} | (files if body and ours else {})
    described: Schema = {"responses": {"200": {"description": "Done.", "content": answers}} | responses}
    if body == "File":
        content = {"application/octet-stream": {"schema": _TEXT | {"format": "binary"}}}
        described["requestBody"] = {"required": True, "content": content}
    elif body:
        described["requestBody"] = {
            "required": True,
            "content": {JSON: {"schema": _ref(body), "example": _EXAMPLES[body]}},
        }
    return described


def describe(app: FastAPI) -> Schema:
    description = app.openapi()
    for methods in description["paths"].values():
        for each in methods.values():
            each["responses"].pop("422", None)  # Bad input always gets a 400.
    requests = {model.__name__: model.model_json_schema() for model in (ClusterRequest, SearchRequest)}
    for request in requests.values():
        request["properties"]["options"]["anyOf"] = [*map(_ref, ALGORITHMS), _of("null")]
    requests["Carrot2Request"] = Carrot2Request.model_json_schema()
    options = {name: algorithm.schema() for name, algorithm in ALGORITHMS.items()}
    description.setdefault("components", {})["schemas"] = requests | _SCHEMAS | options
    return description
