"""A document compressor for LangChain."""

from collections.abc import Sequence
from typing import Any

from langchain_core.callbacks import Callbacks
from langchain_core.documents import BaseDocumentCompressor, Document
from pydantic import ConfigDict, Field, PositiveInt

from subtopic.integrations.retrieval import diverse


class SubtopicCompressor(BaseDocumentCompressor):
    """Keeps retrieved documents that show different topics, as copies with their topic's label in their metadata."""

    model_config = ConfigDict(extra="forbid")

    k: PositiveInt | None = None
    """How many to keep. Unset, all are kept, in their new order."""
    metadata_key: str = "topic"
    """Where the label goes. It is None for a document that is in no topic."""
    settings: dict[str, Any] = Field(default_factory=dict)
    """Arguments of `subtopic.cluster`, such as `language` or `options`."""

    def compress_documents(
        self, documents: Sequence[Document], query: str, callbacks: Callbacks | None = None
    ) -> list[Document]:
        return [
            documents[position].model_copy(
                update={"metadata": documents[position].metadata | {self.metadata_key: label}}
            )
            for position, label in diverse(documents, query, self.k, self.settings)
        ]
