"""How an option is declared, checked and described, and the options that every algorithm has."""

import dataclasses
import json
import numbers
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self, TypeVar

from subtopic.base.errors import SubtopicError, unknown

T = TypeVar("T")
Kind = Literal["integer", "number", "boolean", "string", "array"]

MAX_ENTRIES = 10_000
MAX_ENTRY_LENGTH = 1000
_TRUTH = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


@dataclass(frozen=True)
class Option:
    """One option's default, range and meaning. Command-line help, the API schema and web controls derive from it."""

    kind: Kind
    default: Any
    meaning: str
    minimum: float | None = None
    maximum: float | None = None
    choices: tuple[str, ...] = ()
    operator_only: bool = False  # It names a model or a path, so a request to the server may not set it.

    def checked(self, name: str, value: Any) -> Any:
        if value is None and self.default is None:
            return None
        if self.kind == "array":
            return _entries(name, value)
        if not self._admits(value):
            raise SubtopicError(f"{name} must be {self.range}, not {value!r:.60}")
        return int(value) if self.kind == "integer" else float(value) if self.kind == "number" else value

    def _admits(self, value: Any) -> bool:
        if self.kind == "boolean":
            return isinstance(value, bool)
        if self.kind == "string":
            if isinstance(value, str):
                return not self.choices or value in self.choices
            return self.operator_only and (callable(value) or hasattr(value, "__fspath__"))
        if isinstance(value, bool) or not isinstance(value, numbers.Real):
            return False
        return bool(self.minimum <= value <= self.maximum and (self.kind == "number" or value % 1 == 0))  # type: ignore[operator]

    @property
    def range(self) -> str:
        """The values it takes, in words."""
        if self.choices:
            return f"one of {', '.join(self.choices)}"
        if self.kind in ("integer", "number"):
            return f"a {'whole ' * (self.kind == 'integer')}number from {self.minimum} to {self.maximum}"
        return {"boolean": "true or false", "string": "text", "array": "a list of texts"}[self.kind]

    def parsed(self, text: str) -> Any:
        """The value as typed on a command line. Text that fits no value is left for `checked` to refuse."""
        if self.default is None and text.lower() in ("", "none", "auto"):
            return None
        if self.kind == "boolean":
            return _TRUTH.get(text.lower(), text)
        if self.kind == "array" and not text.startswith("["):
            return [text] if text.startswith("re:") else text.split(",")
        try:
            return (
                text if self.kind == "string" else float(text) if "." in text and text[0] != "[" else json.loads(text)
            )
        except (ValueError, RecursionError):
            return text

    def schema(self) -> dict[str, Any]:
        """Its JSON Schema."""
        schema: dict[str, Any] = {
            "type": [self.kind, "null"] if self.default is None else self.kind,
            "default": list(self.default) if self.kind == "array" else self.default,
            "description": self.meaning,
        }
        if self.minimum is not None:
            schema |= {"minimum": self.minimum, "maximum": self.maximum}
        if self.choices:
            schema["enum"] = list(self.choices)
        if self.kind == "array":
            schema |= {"items": {"type": "string", "maxLength": MAX_ENTRY_LENGTH}, "maxItems": MAX_ENTRIES}
        return schema


def _entries(name: str, value: Any) -> tuple[str, ...]:
    listed = isinstance(value, Iterable) and not isinstance(value, str | Mapping)
    entries: list[Any] = list(value) if listed else [None]
    if not all(isinstance(entry, str) for entry in entries):
        raise SubtopicError(f"{name} must be a list of texts, not {value!r:.60}")
    if len(entries) > MAX_ENTRIES or any(len(entry) > MAX_ENTRY_LENGTH for entry in entries):
        raise SubtopicError(f"{name} is past the limit of {MAX_ENTRIES:,} entries of {MAX_ENTRY_LENGTH:,} characters")
    entries = [entry.encode(errors="replace").decode() for entry in entries]  # JSON can hold half a character.
    return tuple(filter(str.strip, sorted(entries) if isinstance(value, set | frozenset) else entries))


def option(
    default: T,
    meaning: str,
    *,
    within: tuple[float, float] | None = None,
    choices: tuple[str, ...] = (),
    operator_only: bool = False,
) -> T:
    """Declares a field of an algorithm. Numbers need `within`; a default of None makes a whole number optional."""
    kinds: dict[type, Kind] = {bool: "boolean", float: "number", str: "string", tuple: "array"}
    minimum, maximum = within or (None, None)
    declared = Option(kinds.get(type(default), "integer"), default, meaning, minimum, maximum, choices, operator_only)
    return dataclasses.field(default=default, metadata={"option": declared})


@dataclass(frozen=True, kw_only=True)
class Algorithm:
    """An algorithm's settings. The first line of a subclass's docstring describes it to users."""

    name: ClassVar[str]
    max_documents: ClassVar[int | None] = None  # Distinct texts; set by algorithms whose cost is more than linear.

    # Past either bound the topics are found in a sample, and the other texts are then assigned to them.
    sample_texts: ClassVar[int | None] = None
    sample_characters: ClassVar[int | None] = None

    n_clusters: int | None = option(
        None, "Number of top-level topics, where the texts allow. Unset, the algorithm chooses.", within=(1, 1000)
    )
    assign_all: bool = option(False, "Put each document that isn't blank in a topic, however poorly it fits.")
    passages: bool = option(
        False, "Cluster sentences and clauses, and put a document in every topic that one of its passages is in."
    )
    keep_wrapping: bool = option(
        False, "Cluster greetings, signatures, quoted replies, templates and answers such as n/a too."
    )
    min_cluster_size: int = option(2, "Fewest documents in a topic.", within=(1, 100_000))
    stop_words: tuple[str, ...] = option((), "Further words to ignore: exact, glob:PATTERN or re:PATTERN.")
    banned_labels: tuple[str, ...] = option((), "Labels never to use: exact, glob:PATTERN or re:PATTERN.")
    preferred_labels: tuple[str, ...] = option((), "Labels to use wherever they describe a topic.")
    synonyms: tuple[str, ...] = option((), "Words or phrases that mean the same, each entry like car=automobile.")

    def __post_init__(self) -> None:
        for name, declared in self.options().items():
            value = getattr(self, name)
            if value is not declared.default:
                object.__setattr__(self, name, declared.checked(name, value))

    @classmethod
    def options(cls) -> dict[str, Option]:
        return {field.name: field.metadata["option"] for field in dataclasses.fields(cls)}

    @classmethod
    def summary(cls) -> str:
        return (cls.__doc__ or "").partition("\n")[0]

    @classmethod
    def schema(cls) -> dict[str, Any]:
        """The JSON Schema of the options that anyone may set."""
        properties = {name: each.schema() for name, each in cls.options().items() if not each.operator_only}
        return {"type": "object", "description": cls.summary(), "properties": properties, "additionalProperties": False}

    @classmethod
    def declared(cls, name: str) -> Option:
        options = cls.options()
        if name not in options:
            raise unknown(f"{cls.name} option", name, options)
        return options[name]

    def with_options(self, values: Mapping[str, Any]) -> Self:
        """A copy with some options changed."""
        for name in values:
            self.declared(name)
        return dataclasses.replace(self, **values) if values else self

    def with_settings(self, settings: Iterable[str]) -> Self:
        """A copy changed by NAME=VALUE texts. Setting a list again adds to it."""
        values: dict[str, Any] = {}
        for setting in settings:
            name, equals, text = setting.partition("=")
            if not equals:
                raise SubtopicError(f"a setting is written NAME=VALUE, not {setting!r:.60}")
            name = name.strip().replace("-", "_")
            declared = self.declared(name)
            value = declared.checked(name, declared.parsed(text))
            values[name] = values.get(name, ()) + value if declared.kind == "array" else value
        return self.with_options(values)
