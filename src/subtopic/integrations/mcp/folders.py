"""The folders that an agent may read, and nothing beyond them."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from subtopic.base.errors import SubtopicError


class Folders:
    def __init__(self, names: Sequence[str]) -> None:
        self.roots = [_real(Path(name).expanduser()) for name in names]
        for name, root in zip(names, self.roots, strict=True):
            if not name or not os.path.isdir(root):  # noqa: PTH112 (Path.is_dir raises on a name that is too long.)
                raise SubtopicError(f"there is no folder {name!r:.200}")

    def find(self, name: str) -> Path:
        """The file or folder that a path names. A relative one is looked for in each of the folders."""
        if not self.roots:
            raise SubtopicError("no files can be read; the user allows some by starting: subtopic mcp FOLDER")
        paths = (_real(root / name) for root in self.roots if "\0" not in name)
        # One message for what is missing and what is forbidden, so that it tells nothing of the rest of the disk.
        if (path := next(filter(self._allows, paths), None)) is None:
            raise SubtopicError(f"there is no file or folder {name!r:.200} in the user's folders; see list_sources")
        if link := next((each for each in _below(path) if each.is_file() and not self._allows(_real(each))), None):
            raise SubtopicError(f"{link} is a link to a hidden file or out of the user's folders, so {path} isn't read")
        return path

    def files(self) -> list[Path]:
        return [path for root in self.roots for path in _below(root) if path.is_file() and self._allows(_real(path))]

    def _allows(self, real: Path) -> bool:
        """Hidden files, such as .env, hold secrets more often than texts. A pipe or a device might never end."""
        inside = (real.relative_to(root) for root in self.roots if real.is_relative_to(root))
        visible = any(not any(part.startswith(".") for part in path.parts) for path in inside)
        return visible and (os.path.isfile(real) or os.path.isdir(real))  # noqa: PTH112, PTH113 (As above.)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _below(folder: Path) -> Iterator[Path]:
    """What isn't hidden in it and below it. As in reading a folder, links to other folders are not followed."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(parent, name) for name in sorted(files) if not name.startswith("."))
