"""Checking a request's parameters against the table, and turning them into our options."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from subtopic.base.options import Algorithm
from subtopic.server.carrot2 import table
from subtopic.server.carrot2.dictionaries import entries
from subtopic.server.carrot2.table import Parameter
from subtopic.server.policy import Policy
from subtopic.server.replies import Refusal

_TYPES: dict[str, tuple[tuple[type, ...], str]] = {
    "int": ((int, float), "Number"),
    "float": ((int, float), "Number"),
    "bool": ((bool,), "Boolean"),
    "string": ((str,), "String"),
    "strings": ((list,), "List"),
    "dictionaries": ((list,), "List"),
    "object": ((dict,), "Map"),
}
_CLASSES = {int: "Integer", float: "Double", bool: "Boolean", str: "String", list: "List", dict: "Map"}


@dataclass(frozen=True)
class Translation:
    algorithm: Algorithm
    query: str | None
    sort_weight: float
    boosts_nothing: bool  # To Carrot2 an empty list of fields means none, and to us the title.
    ignored: tuple[str, ...]


def translate(policy: Policy, name: str, parameters: Mapping[str, Any]) -> Translation:
    known, defaults = table.PARAMETERS[name], policy.algorithms[name]
    given = dict(_checked(parameters, known))
    if given.get(table.FACTORIZATION) == table.SVD and table.QUALITY in given:
        raise _unrecognized([table.QUALITY.rpartition(".")[2]], table.SVD)
    options: dict[str, Any] = {}
    # Dictionaries come last, as they add to the lists that the operator or the other parameters set.
    for path, value in sorted(given.items(), key=lambda item: known[item[0]].kind == "dictionaries"):
        parameter = known[path]
        if (option := parameter.sets) is None:
            continue
        if parameter.kind == "dictionaries":
            so_far = defaults.declared(option).checked(option, options.get(option, getattr(defaults, option)))
            value = (*so_far, *entries(value, for_labels=option == "banned_labels"))
        elif parameter.choices:
            value = parameter.choices[value]
        elif parameter.kind in ("int", "float") and option != table.SORT_WEIGHT:
            value = min(value, defaults.declared(option).maximum or math.inf)  # Carrot2's ranges are wider.
        options[option] = value
    query, sort_weight = options.pop(table.QUERY, None), options.pop(table.SORT_WEIGHT, 0)
    options.pop(table.NOTHING_TO_SET, None)
    ignored = tuple(path for path in given if known[path].sets is None)
    return Translation(
        policy.algorithm(name, options), query, sort_weight, options.get("boosted_fields") == [], ignored
    )


def _checked(values: Mapping[str, Any], known: Mapping[str, Parameter], above: str = "") -> Iterator[tuple[str, Any]]:
    """Each value, by its dotted path."""
    keys = {path.removeprefix(above).partition(".")[0] for path in known if path.startswith(above)}
    if extra := [key for key in values if key not in keys]:
        raise _unrecognized(extra, above.rstrip(".") or "this object")
    for key, value in values.items():
        path = above + key
        if path in known:
            _check_value(path, value, known[path])
            yield path, value
        else:
            _check_type(path, value, "object")
            yield from _checked(value, known, f"{path}.")


def _check_value(path: str, value: Any, parameter: Parameter) -> None:
    if parameter.kind == "own" or (value is None and parameter.sets == table.QUERY):
        return
    _check_type(path, value, parameter.kind)
    if parameter.choices and value not in parameter.choices:
        raise _should_be(path, f"one of [{', '.join(parameter.choices)}], but encountered: '{value:.100}'")
    if parameter.kind in ("int", "float"):
        _check_number(path, value, parameter)
    for item in value if parameter.kind == "strings" else ():
        _check_type(path, item, "string")
    for item in value if parameter.kind == "dictionaries" else ():
        _check_type(path, item, "object")
        dict(_checked(item, table.DICTIONARY))


def _check_type(path: str, value: Any, kind: str) -> None:
    types, name = _TYPES[kind]
    if type(value) not in types:
        found = "null" if value is None else f"class '{_CLASSES.get(type(value), 'Object')}': '{value!s:.100}'"
        raise _should_be(path, f"an instance of '{name}', but encountered {found}")


def _check_number(path: str, value: float, parameter: Parameter) -> None:
    whole = parameter.kind == "int"
    if isinstance(value, float) and not math.isfinite(value):
        raise _should_be(path, f"a finite number, but encountered: '{value}'")
    if whole and value % 1:
        raise _should_be(path, f"an integer but encountered floating point value: '{value}'")
    if not parameter.minimum <= value <= parameter.maximum:
        sign, bound = (">=", parameter.minimum) if value < parameter.minimum else ("<=", parameter.maximum)
        limit, given = (int(each) if whole or abs(each) > 1e15 else float(each) for each in (bound, value))
        raise Refusal(400, f"Value must be {sign} {limit}: {given}", f"{path} is out of range")


def _should_be(path: str, expected: str) -> Refusal:
    return Refusal(400, f"Value at key '{path.rpartition('.')[2]}' should be {expected}", f"{path} has a wrong value")


def _unrecognized(keys: list[str], place: str) -> Refusal:
    message = f"Unrecognized extra attributes with keys: {', '.join(keys):.500}"
    return Refusal(400, message, f"{place} takes no such parameter with this algorithm")
