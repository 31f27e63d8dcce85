"""A Carrot2 request's body, or a template, which is one without documents."""

import re
from typing import Any, ClassVar, Self

from pydantic import Field

from subtopic.base.errors import LimitError, SubtopicError
from subtopic.readers import parse_json
from subtopic.server.bodies import EXAMPLE_TITLES
from subtopic.server.shapes import Shape

_PIECE = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|/\*.*?(?:\*/|\Z)|//[^\n]*|[{}]', re.DOTALL)


class Carrot2Request(Shape):
    example: ClassVar = {
        "algorithm": "Lingo",
        "language": "English",
        "parameters": {"queryHint": "jaguar"},
        "documents": [{"title": title} for title in EXAMPLE_TITLES],
    }
    algorithm: str | None = Field(None, description="A name from /service/list. Needed unless the template has one.")
    language: str | None = Field(None, description="A name from /service/list. Needed unless the template has one.")
    parameters: dict[str, Any] | None = Field(None, description="Carrot2's parameters for the algorithm.")
    documents: list[Any] = Field(
        [],
        description="Every field is clustered.",
        json_schema_extra={
            "items": {
                "type": "object",
                "additionalProperties": {"type": ["string", "array"], "items": {"type": "string"}},
            }
        },
    )

    def over(self, template: Self) -> Self:
        """Carrot2's merge is shallow: a nested object replaces the template's whole."""
        return self.model_copy(
            update={
                "algorithm": self.algorithm or template.algorithm,
                "language": self.language or template.language,
                "parameters": (template.parameters or {}) | (self.parameters or {}),
            }
        )


def parse_lenient_json(data: bytes, place: str) -> Any:
    """Carrot2 allows comments, and text after the object."""
    try:
        return parse_json(data, place)
    except LimitError:
        raise
    except SubtopicError:
        return parse_json(_first_object(data), place)


def _first_object(data: bytes) -> bytes:
    kept, depth = bytearray(data), 0
    for piece in _PIECE.finditer(data):
        if piece[0].startswith(b"/"):  # Blanked, so that an error still names the right line.
            kept[piece.start() : piece.end()] = re.sub(rb"[^\n]", b" ", piece[0])
        depth += (piece[0] == b"{") - (piece[0] == b"}")
        if piece[0] == b"}" and not depth:
            return bytes(kept[: piece.end()])
    return bytes(kept)


def document_texts(document: Any, position: int) -> dict[str, str]:
    if not isinstance(document, dict):
        raise SubtopicError(f"document {position} must be an object")
    texts = {}
    for name, value in document.items():
        values = value if isinstance(value, list) else [value]
        if not all(isinstance(each, str) for each in values):
            raise SubtopicError(f"the field {name!r:.60} of document {position} must be a string or a list of strings")
        texts[name] = "\n\n".join(values)
    return texts
