"""Checking the shape of a request or a configuration file."""

from collections.abc import Sequence
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from subtopic.base.errors import SubtopicError, unknown


class Shape(BaseModel):
    """An object with known keys, whose values are not converted from other types."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)
    example: ClassVar[dict[str, Any]]  # For the reference page, if this is a request.

    @classmethod
    def of(cls, data: Any, place: str) -> Self:
        if not isinstance(data, dict):
            raise SubtopicError(f"{place} must be an object, with the keys {', '.join(cls.model_fields)}")
        for key in data:
            if key not in cls.model_fields:
                raise SubtopicError(f"{place}: {unknown('key', key, cls.model_fields)}")
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise SubtopicError(f"{place}: {first_fault(error.errors())}") from None


def first_fault(faults: Sequence[Any]) -> str:
    """The first of pydantic's complaints, as one line."""
    path, message = ".".join(map(str, faults[0]["loc"])), faults[0]["msg"]
    if faults[0]["type"] == "missing":
        return f"{path} is missing"
    if faults[0]["type"] == "extra_forbidden":
        return f"{path:.100} is unknown here"
    if message.startswith(("Input ", "String ")):
        return f"{path:.100} {message.partition(' ')[2]}"
    return f"{path:.100}: {message[0].lower()}{message[1:]}"
