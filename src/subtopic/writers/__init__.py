"""A result as text, JSON, CSV, HTML or a data frame."""

from dataclasses import dataclass

from subtopic.base.clustering import Explain

# Each format's module, which has a function `write(result, stream, view)` that writes bytes.
FORMATS = {
    "text": "tree",
    "json": "json_file",
    "csv": "csv_file",
    "html": "html_file",
}


@dataclass(frozen=True)
class View:
    """What is written besides the topics."""

    by: str | None = None  # The column to count each topic's documents by.
    with_documents: bool = False  # The reader doesn't hold the input, so positions alone would say nothing.
    explain: Explain = lambda topic, position: ()  # The words that a page highlights.
