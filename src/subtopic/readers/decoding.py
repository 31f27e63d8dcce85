"""Bytes as text."""

import codecs
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePath
from typing import TYPE_CHECKING

from subtopic.base.errors import SubtopicError

if TYPE_CHECKING:
    from chardet import DetectionDict

_HEAD = 200_000
# Below this, chardet's best guess reads like no language. Its right guesses score 0.02 on one line, and 0.3 on prose.
_LEAST_CONFIDENCE = 0.02
# One stray byte in what chardet sees rules out UTF-8, so it sees only this much past the first byte that isn't ASCII.
_EVIDENCE = 4096
_NOT_ASCII = re.compile(rb"[\x80-\xff]")
# Each is so like a far commoner encoding that it would be chosen for that one's files.
_LOOKALIKES = ("shift_jis_2004", "johab", *(f"iso8859-{part}" for part in (1, 3, 4, 9, 10, 13, 14, 15, 16)))


@dataclass(frozen=True)
class Hints:
    """What the user says about a file. What is None is found from its content."""

    sheet: str | None = None
    header: bool | int | None = None  # Whether a table has one, or the number of its row.
    encoding: str | None = None

    def __post_init__(self) -> None:
        if not (isinstance(self.header, bool | None) or (isinstance(self.header, int) and self.header > 0)):
            raise SubtopicError(f"header must be True, False or a row's number from 1, not {self.header!r:.60}")
        try:
            "a".encode("utf-8" if self.encoding is None else self.encoding)
        except (LookupError, TypeError, ValueError):
            raise SubtopicError(
                f"unknown encoding {self.encoding!r:.60}; usual ones are utf-8, utf-16, windows-1252 and shift_jis"
            ) from None


@dataclass(frozen=True)
class Content:
    """A file's bytes, and its name for messages."""

    data: bytes
    name: str
    hints: Hints = field(default_factory=Hints)

    @property
    def extension(self) -> str:
        return PurePath(self.name.lower().removesuffix(".gz")).suffix

    @cached_property
    def _detected(self) -> "DetectionDict":
        from chardet import EncodingEra, detect

        is_xml = b"<?xml" in self.data[:50]  # It may declare any encoding.
        first = None if self.data.isascii() else _NOT_ASCII.search(self.data)
        return detect(
            self.data,
            encoding_era=EncodingEra.ALL if is_xml else EncodingEra.MODERN_WEB | EncodingEra.LEGACY_ISO,
            exclude_encodings=None if is_xml else _LOOKALIKES,
            max_bytes=(first.start() if first else len(self.data)) + _EVIDENCE,
            prefer_superset=True,
            compat_names=False,
        )

    @property
    def media_type(self) -> str:
        return self._detected["mime_type"] or ""

    @property
    def is_text(self) -> bool:
        return bool(self.hints.encoding or self._detected["encoding"])

    @cached_property
    def encoding(self) -> str:
        if not (name := self.hints.encoding or self._detected["encoding"]):
            raise SubtopicError(f"{self.name} is not text; it looks like {self.media_type}")
        if not self.hints.encoding and self._detected["confidence"] < _LEAST_CONFIDENCE:
            lines = Content(self.data, self.name, Hints(encoding="utf-8"))._damaged_lines()
            raise SubtopicError(
                f"{self.name}, {first_of(lines or [1], 'line')}: this is not UTF-8, and no other encoding fits the "
                "file; name one with --encoding (encoding=). With utf-8, only the stray characters are lost"
            )
        return codecs.lookup(name).name

    @property
    def unusual_encoding(self) -> str | None:
        """The encoding, unless the text reads the same in UTF-8."""
        return (
            None
            if self.encoding.startswith("utf-8") or (self.data.isascii() and b"\0" not in self.data)
            else self.encoding
        )

    def lines(self) -> Iterator[str]:
        """Each with its own ending. They are decoded one by one, so that a large file isn't held twice."""
        try:
            for line in io.TextIOWrapper(io.BytesIO(self.data), self.encoding, "replace", newline=""):
                yield line.removeprefix("\ufeff")  # Exports joined end to end have a byte order mark at each seam.
        except UnicodeError:
            raise SubtopicError(f"{self.name} is not in the encoding {self.encoding}") from None

    def numbered_lines(self) -> Iterator[tuple[int, str]]:
        """Each line that isn't blank, with its number from 1."""
        return ((number, line) for number, line in enumerate(self.lines(), 1) if line.strip())

    def text(self) -> str:
        return "".join(self.lines())

    @cached_property
    def head(self) -> str:
        """Enough of the text to recognise its format by, with all line endings alike."""
        start = Content(self.data[:_HEAD], self.name, Hints(encoding=self.encoding))
        return re.sub(r"\r\n?", "\n", start.text()).lstrip()

    def damage(self) -> tuple[str, ...]:
        """A warning, if any character could not be decoded."""
        if self.data.isascii() or not (damaged := self._damaged_lines()):
            return ()
        place, encoding = f"{self.name}, {first_of(damaged, 'line')}", self.encoding.removesuffix("-sig")
        return (f"{place}: a character is damaged or not in {encoding}, and reads as \ufffd",)

    def _damaged_lines(self) -> list[int]:
        return [number for number, line in enumerate(self.lines(), 1) if "\ufffd" in line]


def first_of(numbers: list[int], unit: str) -> str:
    """Such as "line 7 and 2 more"."""
    return f"{unit} {numbers[0]}" + f" and {len(numbers) - 1:,} more" * (len(numbers) > 1)
