"""Getting bytes from a file or a stream, gzipped or not, within a size limit."""

import gzip
import io
import json
import os
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import count
from pathlib import Path
from typing import IO, Any

from subtopic.base.errors import LimitError, SubtopicError
from subtopic.base.limits import MAX_INPUT_BYTES

_CHUNK = 1 << 20
# Text shrinks 3 to 20 times, and a log of repeated lines rarely 100. Only a bomb comes near deflate's best, 1,030.
_MAX_EXPANSION = 200
_HARMLESS_BYTES = 50_000_000


def check_size(size: int, packed: int, name: str, limit: int) -> None:
    """Refuses `size` bytes, unpacked from `packed` bytes, if they pass the limit or are a compression bomb."""
    if size > limit:
        unit, scale = ("GB", 1e9) if limit >= 1e9 else ("MB", 1e6) if limit >= 1e6 else ("bytes", 1)
        raise LimitError(f"{name} is past the limit of {limit / scale:g} {unit}{' once unpacked' * (packed < size)}")
    if size > max(_HARMLESS_BYTES, _MAX_EXPANSION * packed):
        raise LimitError(f"{name} unpacks past the limit of {_MAX_EXPANSION} times its size, as compression bombs do")


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Turns a failure to read into an error that names the file."""
    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise SubtopicError(f"{name}: the gzip data is damaged or cut short") from error
    except UnicodeDecodeError as error:
        raise SubtopicError(f"{name} is not valid {error.encoding.upper()}") from error
    except OSError as error:
        raise SubtopicError(f"cannot read {name}: {(error.strerror or str(error)).lower()}") from error


class _Counted(io.RawIOBase):
    """A stream that knows how much was taken from it, which a pipe can't tell."""

    def __init__(self, stream: IO[bytes]) -> None:
        self.stream = stream
        self.taken = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self.stream.read(len(buffer))
        buffer[: len(data)] = data
        self.taken += len(data)
        return len(data)


def _unpacked(source: _Counted) -> "io.BufferedReader[_Counted] | gzip.GzipFile":
    buffered = io.BufferedReader(source)
    return gzip.GzipFile(fileobj=buffered) if buffered.peek(2).startswith(b"\x1f\x8b") else buffered


def all_bytes(stream: IO[bytes], name: str, limit: int) -> bytes:
    source, kept = _Counted(stream), io.BytesIO()
    with reading(name):
        unpacked = _unpacked(source)
        while chunk := unpacked.read(_CHUNK):
            kept.write(chunk)
            check_size(kept.tell(), source.taken, name, limit)
    return kept.getvalue()


def file_bytes(file: Path) -> bytes:
    with reading(str(file)), file.open("rb") as stream:
        return all_bytes(stream, str(file), MAX_INPUT_BYTES)


def check_total(files: Iterable[Path], name: str) -> None:
    """Refuses, unread, files that together pass the limit."""
    size = 0
    for file in files:
        with reading(str(file)):
            size += file.stat().st_size
    check_size(size, size, name, MAX_INPUT_BYTES)


def numbered_lines(path: str | os.PathLike[str]) -> Iterator[tuple[int, bytes]]:
    """Each line of a JSON Lines file that isn't blank, in UTF-8, with its number from 1. It may be gzipped, or "-".

    One line is held at a time, so the size limit applies to each line and not to the file.
    """
    name = "standard input" if path == "-" else os.fspath(path)
    with reading(name), nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as stream:
        source = _Counted(stream)
        unpacked = _unpacked(source)
        # A stray byte passes through, to fail its own line only.
        text = io.TextIOWrapper(unpacked, json.detect_encoding(unpacked.peek(4)), "surrogateescape", newline="\n")
        total = 0
        for number in count(1):
            line = bytearray()
            while not line.endswith(b"\n") and (piece := text.readline(_CHUNK)):
                line += piece.encode(errors="surrogateescape")
                total += len(piece)
                check_size(total, source.taken, name, sys.maxsize)
                check_size(len(line), len(line), f"{name}, line {number}", MAX_INPUT_BYTES)
            if not line:
                return
            if content := bytes(line.strip()):
                yield number, content
