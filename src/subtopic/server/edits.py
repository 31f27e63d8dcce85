"""An edit as plain data."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field

from subtopic.base.errors import SubtopicError
from subtopic.server.shapes import Shape

if TYPE_CHECKING:
    from subtopic.api.result import Result

Named = str | list[str]
# What each action needs, and what else it takes. They are the arguments of the method of that name.
_KEYS = {
    "rename": ({"topic", "label"}, set()),
    "merge": ({"topics"}, {"label"}),
    "split": ({"topic"}, {"n"}),
    "move": ({"positions", "topic"}, {"source"}),
    "remove": ({"topic"}, set[str]()),
}


class Edit(Shape):
    """One edit. A topic is given as its label, or as the list of labels on the way to it."""

    action: Literal["rename", "merge", "split", "move", "remove"]
    topic: Named | None = Field(None, description="For all but merge. Moving to null leaves documents unclustered.")
    topics: list[Named] | None = Field(None, description="For merge.")
    label: str | None = Field(None, description="For rename, and optionally for merge.")
    n: int | None = Field(None, description="For split: the number of parts. Unset, the sub-topics, or else two.")
    positions: list[int] | None = Field(None, description="For move: the documents, counted from 0.")
    source: Named | None = Field(None, description="For move: only what this topic holds is moved.")

    def applied(self, result: "Result") -> "Result":
        needed, optional = _KEYS[self.action]
        given: dict[str, Any] = self.model_dump(exclude_unset=True, exclude={"action"})
        if missing := needed - given.keys():
            raise SubtopicError(f"{self.action} needs {min(missing)}")
        if needless := given.keys() - needed - optional:
            raise SubtopicError(f"{self.action} takes no {min(needless)}")
        edited: Result = getattr(result, self.action)(**given)
        return edited


def edited(result: "Result", edits: Sequence[Edit]) -> "Result":
    for number, edit in enumerate(edits, 1):
        try:
            result = edit.applied(result)
        except SubtopicError as error:
            raise type(error)(f"edit {number}: {error}" if len(edits) > 1 else str(error)) from None
    return result
