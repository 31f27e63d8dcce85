"""What the URLs of our own API may ask for."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from subtopic.readers import Hints, parse_json
from subtopic.server.bodies import BODY, Format, Settings


class AnswerParameters(BaseModel):
    model_config = ConfigDict(extra="forbid")  # A misspelt setting would otherwise change the result unnoticed.

    format: Format = Field("json", description="csv gives a table; xlsx, a workbook; html, the explorer as one file.")


def _setting(name: str) -> Any:
    return Field(None, description=Settings.model_fields[name].description)


class UploadParameters(AnswerParameters):
    """The body is the file, so the settings come here."""

    filename: str = Field("the upload", description="Its extension settles doubts about the format.")
    sheet: str | None = Field(None, description="A workbook's sheet. Unset, the one with most text.")
    header: bool | None = Field(None, description="Whether a table's first row names its columns. Unset, it is found.")
    header_row: int | None = Field(None, ge=1, description="The row that names a table's columns, counted from 1.")
    encoding: str | None = Field(None, description="A text file's encoding. Unset, it is detected.")
    query: str | None = _setting("query")
    algorithm: str | None = _setting("algorithm")
    language: str | None = _setting("language")
    fields: list[str] | None = _setting("fields")
    options: str | None = Field(None, description="The algorithm's options, as a JSON object.")
    summary: str | None = Field(None, description="What to summarise the topics by, as a JSON object.")
    categories: str | None = Field(None, description="Your own top-level topics, as a JSON list or object.")
    diversify: int | None = _setting("diversify")
    save: bool = Field(False, description=Settings.model_fields["save"].description)
    vectors: str | None = Field(None, description="The column that holds each document's embedding.")

    def hints(self) -> Hints:
        return Hints(self.sheet, self.header_row or self.header, self.encoding)

    def settings(self) -> Settings:
        texts = {"options": self.options, "summary": self.summary, "categories": self.categories}
        objects = {name: parse_json(text, name) if text else None for name, text in texts.items()}
        return Settings.of(self.model_dump(include=set(Settings.model_fields)) | objects, BODY)
