"""Writes an ONNX graph with one input and one output.

The `onnx` package would do it, but takes longer to import than a search request takes to encode. The field numbers
are those of onnx.proto.
"""

import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

_IR_VERSION = 8
_OPERATOR_SETS = {"": 17, "com.microsoft": 1}
_ELEMENT_TYPES = {"float32": 1, "uint8": 2, "int8": 3}
_FLOAT, _INTEGER, _INTEGERS = 1, 2, 7  # An attribute's types.

Value = str  # The name of the input, or of a node's output.


class Graph:
    INPUT: Value = "input"

    def __init__(self) -> None:
        self._nodes: list[bytes] = []
        self._constants: list[bytes] = []

    def apply(self, operator: str, *inputs: Value | NDArray[Any], **attributes: float | list[int]) -> Value:
        """Adds a node, such as "Add" or "com.microsoft.BiasGelu", and gives its output."""
        domain, _, kind = operator.rpartition(".")
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"value{len(self._nodes)}"
        settings = [_attribute(name, value) for name, value in attributes.items()]
        self._nodes.append(_message({1: names, 2: output, 4: kind, 5: settings, 7: domain}))
        return output

    def model(self, output: Value) -> bytes:
        floats = _message({1: _message({1: _ELEMENT_TYPES["float32"]})})
        first, last = (_message({1: name, 2: floats}) for name in (self.INPUT, output))
        graph = _message({1: self._nodes, 2: "graph", 5: self._constants, 11: first, 12: last})
        operator_sets = [_message({1: domain, 2: version}) for domain, version in _OPERATOR_SETS.items()]
        return _message({1: _IR_VERSION, 7: graph, 8: operator_sets})

    def _constant(self, array: NDArray[Any]) -> Value:
        name = f"constant{len(self._constants)}"
        content = np.ascontiguousarray(array).tobytes()
        self._constants.append(
            _message({1: list(array.shape), 2: _ELEMENT_TYPES[array.dtype.name], 8: name, 9: content})
        )
        return name


def _attribute(name: str, value: float | list[int]) -> bytes:
    if isinstance(value, list):
        return _message({1: name, 8: value, 20: _INTEGERS})
    return _message({1: name, 3: value, 20: _INTEGER} if isinstance(value, int) else {1: name, 2: value, 20: _FLOAT})


def _message(fields: dict[int, Any]) -> bytes:
    """A protocol buffer. A list is a repeated field, and no whole number is negative."""
    return b"".join(
        _field(number, each)
        for number, value in fields.items()
        for each in (value if isinstance(value, list) else [value])
    )


def _field(number: int, value: float | str | bytes) -> bytes:
    if isinstance(value, int):
        return _varint(number << 3) + _varint(value)
    if isinstance(value, float):
        return _varint(number << 3 | 5) + struct.pack("<f", value)
    content = value.encode() if isinstance(value, str) else value
    return _varint(number << 3 | 2) + _varint(len(content)) + content


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)
