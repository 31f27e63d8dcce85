"""The categories that a user brings."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from subtopic.base.errors import LimitError, SubtopicError
from subtopic.base.names import checked_name, name_key
from subtopic.base.records import is_missing

# Names, or a mapping from each name to its descriptions and examples. A mapping among those gives sub-categories.
Categories: TypeAlias = Iterable[Any] | Mapping[str, Any]

MOST_CATEGORIES = 1000
MOST_LEVELS = 5
_MOST_EXAMPLES = 30_000
_MOST_CHARACTERS = 12_000_000


@dataclass(frozen=True)
class Category:
    name: str
    examples: tuple[str, ...] = ()  # A description counts as one.
    children: tuple["Category", ...] = ()

    def family(self) -> Iterator["Category"]:
        """Itself, and all below it."""
        yield self
        for child in self.children:
            yield from child.family()


def checked_categories(given: Categories) -> tuple[Category, ...]:
    if hasattr(type(given), "columns") or not _is_collection(given):
        raise SubtopicError(
            f"categories must be a list of names, or a mapping from names to examples, not {type(given).__name__}; "
            "subtopic.read_categories opens a file"
        )
    categories = _siblings([given] if hasattr(given, "items") and not _holds_names(given) else given, 1)
    if not categories:
        raise SubtopicError("there are no categories; give one or more")
    everyone = [each for category in categories for each in category.family()]
    examples = [example for category in everyone for example in category.examples]
    for count, most, what in (
        (len(everyone), MOST_CATEGORIES, "categories"),
        (len(examples), _MOST_EXAMPLES, "examples of categories"),
        (sum(map(len, examples)), _MOST_CHARACTERS, "characters of examples"),
    ):
        if count > most:
            raise LimitError(f"{count:,} {what} are past the limit of {most:,}")
    return categories


def _is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _holds_names(given: Any) -> bool:
    """A pandas Series has items as a mapping does. Where their keys are row numbers, it is a list."""
    return not isinstance(given, Mapping) and not any(isinstance(key, str) for key, _ in given.items())


def _siblings(entries: Iterable[Any], level: int) -> tuple[Category, ...]:
    """Each entry is a name, or a mapping of several."""
    found: dict[str, Category] = {}
    for entry in entries:
        for name, content in entry.items() if hasattr(entry, "items") else [(entry, None)]:
            category = _category(name, content, level)
            if found.setdefault(name_key(category.name), category) is not category:
                raise SubtopicError(f"the category {category.name!r} is given twice")
    return tuple(found.values())


def _category(name: object, content: Any, level: int) -> Category:
    checked = checked_name("" if is_missing(name) else name, "category's name")
    if level > MOST_LEVELS:
        raise LimitError(f"the category {checked!r} is nested past the limit of {MOST_LEVELS} levels")
    items = list(content) if _is_collection(content) and not isinstance(content, Mapping) else [content]
    for item in items:
        if not isinstance(item, str | Mapping) and not is_missing(item):
            raise SubtopicError(f"an example of {checked!r} must be text, not {item!r:.60}")
    examples = dict.fromkeys(item.strip() for item in items if isinstance(item, str) and item.strip())
    return Category(
        checked, tuple(examples), _siblings((item for item in items if isinstance(item, Mapping)), level + 1)
    )
