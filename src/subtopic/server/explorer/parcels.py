"""A line of JSON, followed by the files that its `sizes` name. The page and the server send each other these.

The user's file travels as the bytes that were opened, so it never grows on the way, and no cell of it changes.
"""

from collections.abc import Mapping
from typing import Any

from subtopic.base.errors import SubtopicError
from subtopic.readers import parse_json
from subtopic.server.bodies import BODY
from subtopic.server.replies import Reply
from subtopic.writers.json_file import json_line


def packed(data: Mapping[str, Any], **files: bytes) -> Reply:
    sizes = {name: len(content) for name, content in files.items()}
    return Reply(b"".join([json_line({**data, "sizes": sizes}), *files.values()]), "application/octet-stream")


def unpacked(body: bytes) -> tuple[dict[str, Any], dict[str, bytes]]:
    line, _, rest = body.partition(b"\n")
    data = parse_json(line, BODY)
    sizes = data.pop("sizes", None) if isinstance(data, dict) else None
    if not isinstance(sizes, dict) or any(type(size) is not int for size in sizes.values()):
        raise SubtopicError(f"{BODY} doesn't give the sizes of its files")
    files = {}
    for name, size in sizes.items():
        files[name], rest = rest[:size], rest[size:]
    return data, files
