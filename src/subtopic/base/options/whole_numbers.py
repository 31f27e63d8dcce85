"""Whole-number arguments of functions, checked and refused in the same words as options are."""

from typing import Any

from subtopic.base.limits import MAX_DOCUMENTS
from subtopic.base.options.base import Option


def whole_number(name: str, value: Any, least: int, most: int = MAX_DOCUMENTS) -> int:
    checked: int = Option("integer", least, name, least, most).checked(name, value)
    return checked
