"""Bytes as text."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

from subtopic.base.errors import SubtopicError

_HEAD = 200_000


@dataclass(frozen=True)
class Content:
    """A file's bytes, and its name for messages."""

    data: bytes
    name: str

    @property
    def extension(self) -> str:
        return PurePath(self.name.lower().removesuffix(".gz")).suffix

    @cached_property
    def encoding(self) -> str:
        import chardet

        found = chardet.detect(
            self.data,
            encoding_era=chardet.EncodingEra.MODERN_WEB,
            max_bytes=len(self.data) + 1,
            prefer_superset=True,
            compat_names=False,
        )
        if found["encoding"] is None:
            raise SubtopicError(f"{self.name} is not text or a spreadsheet; it looks like {found['mime_type']}")
        return found["encoding"]

    def _stream(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BytesIO(self.data), self.encoding, "replace")

    def text(self) -> str:
        return self._stream().read()

    def lines(self) -> Iterator[str]:
        """Decoded one by one, so that a large file isn't held twice."""
        # Exports joined end to end have a byte order mark at each seam.
        return (line.removeprefix("\ufeff") for line in self._stream())

    def numbered_lines(self) -> Iterator[tuple[int, str]]:
        """Each line that isn't blank, with its number from 1."""
        return ((number, line) for number, line in enumerate(self.lines(), 1) if line.strip())

    @cached_property
    def head(self) -> str:
        """Enough of the text to recognise its format by."""
        return self._stream().read(_HEAD).lstrip()
