"""A result as text, JSON, CSV, HTML, a workbook, a figure or a data frame."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType
from typing import Any

from subtopic.base.clustering import Explain
from subtopic.writers.summary.data import Asked

# Each format's module, which has a function `write(result, stream, view)` that writes bytes.
# One that can hold several questions' results also has `write_questions(results, stream, view)`.
FORMATS = {
    "text": "tree",
    "json": "json_file",
    "csv": "csv_file",
    "html": "html_file",
    "md": "markdown",
    "categories": "categories",
    "xlsx": "workbook.book",
    "svg": "figures.files",
    "pdf": "figures.files",
    "png": "figures.files",
}
BINARY_FORMATS = ("xlsx", "pdf", "png")
FIGURE_FORMATS = ("svg", "pdf", "png")
FIGURES = ("map", "sizes", "trend")
DIVERSIFIED_FORMATS = ("text", "json", "csv")
BUDGET, LEAST_BUDGET = 4000, 300  # The characters of a digest in Markdown.


@dataclass(frozen=True)
class View:
    """What is written besides the topics."""

    asked: Asked | None = None  # Set if a summary is wanted.
    with_documents: bool = False  # The reader doesn't hold the input, so positions alone would say nothing.
    explain: Explain = lambda topic, position: ()  # The words that a page highlights.
    coordinates: Callable[[], Any] | None = None  # Gives an array of documents × 2. It is slow, so only a map calls it.
    figure: str = "map"
    format: str = "svg"  # The figure's.
    budget: int = BUDGET
    diversified: tuple[int, ...] | None = None  # Positions, if the top results are wanted.


def writer_of(format: str) -> ModuleType:
    return import_module(f"subtopic.writers.{FORMATS[format]}")
