"""The OpenAPI description. Workers parse the bodies, so FastAPI can't derive their schemas from the routes."""

from typing import Any

from fastapi import FastAPI
from pydantic import BaseModel

from subtopic.base.options import ALGORITHMS
from subtopic.server.answers import Error, Result
from subtopic.server.bodies import SearchRequest
from subtopic.server.replies import FILE_TYPES, JSON
from subtopic.server.shapes import Shape

Schema = dict[str, Any]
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


def _ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def operation(answer: type[BaseModel], body: type | None = None, error: type[BaseModel] = Error) -> dict[str, Any]:
    """The arguments that describe a route to FastAPI. `body` is a `Shape` with an example, or `bytes` for a file."""
    errors = _ERRORS | (_ERRORS_OF_WORK if body else {})
    errors |= {502: "The source failed."} if body is SearchRequest else {}
    files = {kind: {"schema": {"type": "string"}} for kind in FILE_TYPES.values() if issubclass(answer, Result)}
    responses = {status: {"description": meaning, "model": error} for status, meaning in sorted(errors.items())}
    content: Schema = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
    if body and issubclass(body, Shape):
        content = {JSON: {"schema": _ref(body.__name__), "example": body.example}}
    return {
        "response_model": None,
        "responses": {200: {"description": "Done.", "model": answer, "content": files}, **responses},
        "openapi_extra": body and {"requestBody": {"required": True, "content": content}},
    }


def describe(app: FastAPI, *bodies: type[Shape]) -> Schema:
    description = app.openapi()
    for methods in description["paths"].values():
        for each in methods.values():
            each["responses"].pop("422", None)  # Bad input always gets a 400.
    answers = {name: each for name, each in description["components"]["schemas"].items() if "Validation" not in name}
    requests = {body.__name__: body.model_json_schema(ref_template=_ref("{model}")["$ref"]) for body in bodies}
    for request in list(requests.values()):
        requests |= request.pop("$defs", {})
        if options := request["properties"].get("options"):
            options["anyOf"] = [*map(_ref, ALGORITHMS), {"type": "null"}]
    settings = {name: algorithm.schema() for name, algorithm in ALGORITHMS.items()}
    description["components"]["schemas"] = requests | answers | settings
    return description
