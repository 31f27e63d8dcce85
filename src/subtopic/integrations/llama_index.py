"""A node postprocessor for LlamaIndex."""

from typing import Any

from llama_index.core.postprocessor.types import BaseNodePostprocessor
from llama_index.core.schema import NodeWithScore, QueryBundle
from pydantic import ConfigDict, Field, PositiveInt

from subtopic.integrations.retrieval import diverse


class SubtopicPostprocessor(BaseNodePostprocessor):
    """Keeps retrieved nodes that show different topics, as copies with their topic's label in their metadata."""

    model_config = ConfigDict(extra="forbid")

    k: PositiveInt | None = None
    """How many to keep. Unset, all are kept, in their new order."""
    metadata_key: str = "topic"
    """Where the label goes. It is None for a node that is in no topic."""
    settings: dict[str, Any] = Field(default_factory=dict)
    """Arguments of `subtopic.cluster`, such as `language` or `options`."""

    @classmethod
    def class_name(cls) -> str:
        return "SubtopicPostprocessor"

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        query = query_bundle.query_str if query_bundle else None
        return [self._labelled(nodes[place], label) for place, label in diverse(nodes, query, self.k, self.settings)]

    def _labelled(self, hit: NodeWithScore, label: str | None) -> NodeWithScore:
        node = hit.node.model_copy(update={"metadata": hit.node.metadata | {self.metadata_key: label}})
        return NodeWithScore(node=node, score=hit.score)
