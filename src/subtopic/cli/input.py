"""Reading the file that a command is given."""

import sys

from subtopic.base.documents import Documents
from subtopic.base.limits import MAX_INPUT_BYTES

STANDARD_STREAM = "-"


def read_input(file: str, sheet: str | None = None) -> Documents:
    """The documents in a file, in a folder or, for "-", on standard input."""
    from subtopic.readers import read, read_stream

    if file == STANDARD_STREAM:
        return read_stream(sys.stdin.buffer, "standard input", limit=MAX_INPUT_BYTES, sheet=sheet)
    return read(file, sheet=sheet)
