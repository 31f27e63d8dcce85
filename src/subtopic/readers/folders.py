"""A folder of text files, each one a document."""

from pathlib import Path

from subtopic.base.documents import Documents, check_count
from subtopic.base.errors import SubtopicError
from subtopic.base.layout import PLAIN_TEXT, Layout
from subtopic.base.limits import MAX_DOCUMENT_BYTES, MAX_INPUT_BYTES
from subtopic.readers.decoding import Content
from subtopic.readers.streams import all_bytes, check_size, reading

_EXTENSIONS = (".txt", ".text", ".md", ".markdown", ".rst", ".html", ".htm")


def read_folder(folder: Path) -> Documents:
    """The text files in it and below it, in order of their paths. Hidden files and folders are passed over."""
    inside = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    files = sorted(path for path in inside if not any(part.startswith(".") for part in path.parts))
    texts = [path for path in files if Content(b"", path.name).extension in ("", *_EXTENSIONS)]
    if not texts:
        raise SubtopicError(
            f"{folder} holds no text files ({', '.join(_EXTENSIONS)}); name a file to read other formats"
        )
    check_count(len(texts))
    records, total = [], 0
    for path in texts:
        name = str(folder / path)
        with reading(name), (folder / path).open("rb") as stream:
            content = Content(all_bytes(stream, name, MAX_DOCUMENT_BYTES), name)
        total += len(content.data)
        check_size(total, total, str(folder), MAX_INPUT_BYTES)
        parent = path.parent.as_posix() if path.parent.name else ""
        records.append({"file": path.as_posix(), "folder": parent, PLAIN_TEXT: content.text().strip()})
    skipped = sorted(set(files) - set(texts))
    warnings = [f"{folder}: skipped {len(skipped):,} not named as text, such as {path}" for path in skipped[:1]]
    return Documents(records, layout=Layout((PLAIN_TEXT,)), warnings=tuple(warnings))
