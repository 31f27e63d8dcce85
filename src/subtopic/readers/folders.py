"""A folder of text files, each one a document, or of exports, each with many."""

from dataclasses import replace
from pathlib import Path

from subtopic.base.documents import Documents, check_count
from subtopic.base.errors import SubtopicError
from subtopic.base.field_names import is_by_others, is_usual_name, suggests_text
from subtopic.base.layout import PLAIN_TEXT, Layout
from subtopic.base.limits import MAX_DOCUMENT_BYTES, MAX_INPUT_BYTES
from subtopic.readers.decoding import Content, Hints
from subtopic.readers.formats import EXPORT_EXTENSIONS, is_export, read_content
from subtopic.readers.joining import joined, layout_of, listed_once
from subtopic.readers.streams import check_size, check_total, file_bytes

_PLAIN_EXTENSIONS = ("", ".txt", ".text")  # Exports have these too.
_TEXT_EXTENSIONS = (*_PLAIN_EXTENSIONS, ".md", ".markdown", ".rst", ".html", ".htm")


def read_folder(folder: Path, hints: Hints) -> Documents:
    """The files in it and below it, in order of their paths. Hidden ones and Office's locks are passed over."""
    inside = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    files = sorted(path for path in inside if not any(part.startswith((".", "~$")) for part in path.parts))
    known = [path for path in files if Content(b"", path.name).extension in (*_TEXT_EXTENSIONS, *EXPORT_EXTENSIONS)]
    if not known:
        raise SubtopicError(f"{folder} holds no text files, tables, JSON, XML or bibliographies")
    check_count(len(known))
    check_total((folder / path for path in known), str(folder))
    texts: dict[Path, Content] = {}
    exports: dict[Path, Content] = {}
    total = 0
    for path in known:
        content = Content(file_bytes(folder / path), str(folder / path), hints)
        total += len(content.data)
        check_size(total, total, str(folder), MAX_INPUT_BYTES)
        many = content.extension in EXPORT_EXTENSIONS or (content.extension in _PLAIN_EXTENSIONS and is_export(content))
        (exports if many else texts)[path] = content
    # The lesser kind is a note beside exports, or an index beside texts.
    if _size(exports) > _size(texts) or not texts:
        parts = _alike({path.as_posix(): read_content(content, MAX_INPUT_BYTES) for path, content in exports.items()})
        documents, read = joined(parts, "file"), set(map(Path, parts))
    else:
        documents, read = _read_texts(texts), set(texts)
    if skipped := [path.as_posix() for path in files if path not in read]:
        note = f"{folder}: skipped {len(skipped):,} of {len(files):,} files, being of another kind: "
        return replace(documents, warnings=(f"{note}{', '.join(skipped):.200}", *documents.warnings))
    return documents


def _size(contents: dict[Path, Content]) -> int:
    return sum(len(content.data) for content in contents.values())


def _read_texts(contents: dict[Path, Content]) -> Documents:
    records = []
    for path, content in contents.items():
        check_size(len(content.data), len(content.data), content.name, MAX_DOCUMENT_BYTES)
        parent = path.parent.as_posix() if path.parent.name else ""
        text = content.text().strip().replace("\r\n", "\n")
        records.append({"file": path.as_posix(), "folder": parent, PLAIN_TEXT: text})
    damage = tuple(warning for content in contents.values() for warning in content.damage())
    encoding = listed_once(content.unusual_encoding for content in contents.values())
    return Documents(records, layout=Layout((PLAIN_TEXT,)), warnings=damage, encoding=encoding)


def _alike(parts: dict[str, Documents]) -> dict[str, Documents]:
    """Without the lists of users or settings that come with an export, if the files that hold text can be told."""
    fields = {name: layout.fields if (layout := layout_of(part)) else () for name, part in parts.items()}
    named = {
        field
        for each in fields.values()
        for field in each
        if (is_usual_name(field) or suggests_text(field)) and not is_by_others(field)
    }
    return {name: part for name, part in parts.items() if not part or not named or named.intersection(fields[name])}
