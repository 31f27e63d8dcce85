"""What the page's requests hold."""

from typing import Literal

from pydantic import Field

from subtopic.server.bodies import Settings, SummaryColumns
from subtopic.server.edits import Edit
from subtopic.server.shapes import Shape
from subtopic.writers.summary.data import Asked


class Reading(Shape):
    """What the user said about a file. The rest is found from its content."""

    sheet: str | None = None
    header: bool | int | None = None
    encoding: str | None = None


class HitLayout(Shape):
    fields: list[str]
    title: str | None
    link: str | None


class Input(Shape):
    """How the documents are had from the file that comes with the request."""

    name: str = ""
    reading: Reading = Reading()
    layout: HitLayout | None = None  # Set if the file holds a search's hits.
    rows: list[int] | None = None  # The positions of a selection.


class PageRequest(Shape):
    input: Input = Input()
    settings: Settings = Field(default_factory=lambda: Settings.model_validate({}))
    with_texts: bool = True  # The page keeps the texts for as long as their columns stay the same.
    guide: str = ""  # The name of the file of saved topics or of categories.
    edit: Edit | None = None
    summary: SummaryColumns | None = None
    format: Literal["json", "csv", "html", "xlsx", "svg", "pdf", "png", "categories"] = "json"
    figure: str = "map"

    def asked(self) -> Asked | None:
        return None if self.summary is None else Asked(**self.summary.model_dump())
